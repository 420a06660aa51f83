"""The lessons that a teacher's page offers: ours, those in files, and the teacher's own copies."""

from collections.abc import Sequence
from contextlib import suppress

from tabletop.engine.pieces import Row
from tabletop.lessons import copies, examples, files, find, names
from tabletop.lessons.lesson import Lesson
from tabletop.support.errors import TabletopError

from ..kit.records import Record, Records

PREFIX = "copy-"


class OwnLessons:
    """Each copy is a record, named as its lesson is."""

    def __init__(self, records: Records, given: Sequence[Lesson]) -> None:
        self.records, self.given = records, list(given)
        self.base = files.finder(self.given)
        self._ours = [
            *sorted(map(find, names()), key=lambda one: one.number),
            *map(find, examples()),
        ]

    def titles(self) -> dict[str, str]:
        """By name. No two are the same."""
        kept = [one for one in self.records.all() if one.name.startswith(PREFIX)]
        found = [(one.name, one.title) for one in (*self.given, *self._ours)]
        found += sorted(
            [(one.name, str(one.about.get("title"))) for one in kept], key=lambda p: p[::-1]
        )
        titles: dict[str, str] = {}
        for name, title in found:
            while title in titles.values() and titles.get(name) != title:
                title += " *"
            titles.setdefault(name, title)
        return titles

    def data(self, name: str) -> Row | None:
        record = self.records.read(name) if name.startswith(PREFIX) else None
        return record and copies.loads(record.text) | {"id": name.removeprefix(PREFIX)}

    def find(self, name: str) -> Lesson:
        data = self.data(name)
        return copies.lesson_from(data, self.base) if data else self.base(name)

    def put(self, data: Row) -> str:
        text = copies.dumps(data)
        copies.loads(text)  # what is too large to be read again is not kept
        name = f"{PREFIX}{data['id']}"
        self.records.put(name, text, {"title": data["title"].strip() or "My lesson"})
        return name

    def take_in(self, data: Row) -> str:
        """From a file. It replaces no lesson that is here already."""
        there = self.data(PREFIX + data["id"])
        return self.put(data if there in (None, data) else data | {"id": copies.new_key()})

    def keep_beside(self, mine: Record) -> str:
        """Another tab has edited that lesson since, so this tab's becomes a copy."""
        with suppress(TabletopError):
            data = copies.loads(mine.text)
            return self.put(
                data | {"id": copies.new_key(), "title": f"{data['title']} (other tab)"}
            )
        return mine.name
