"""A pupil's attempts in the browser's storage, for a lesson that is taken outside a class."""

import json

from tabletop.classroom.classes import Attempt
from tabletop.classroom.keeping import Keeper
from tabletop.engine.pieces import Row
from tabletop.lessons.variant import Variant

from ..kit.records import Record, Records
from .earlier import unpack


class BrowserKeeper(Keeper):
    def __init__(self, lesson: Variant, records: Records) -> None:
        super().__init__(lesson)
        self.records = records
        self.opened: Row = {}
        self.seed = prefix(lesson) + str(lesson.seed)

    def record(self) -> Record | None:
        return by_seed(self.records).get(self.seed)

    def latest(self) -> Attempt | None:
        if not (record := self.record()):
            return None
        self.records.read(record.name)
        work = work_in(record)
        self.opened = self.opened or work
        return Attempt(record.about["attempt"], record.revision, work)

    def write(self, attempt: Attempt) -> bool:
        """The browser answers later. If it refuses, the page calls `refused`."""
        self.opened = self.opened or attempt.work
        self.records.open = put(self.records, self.seed, attempt.number, attempt.work)
        return True

    def refused(self) -> None:
        """The last write never happened, so the next `sync` must merge it with the other tab's."""
        self.base = self.opened


def prefix(lesson: Variant) -> str:
    """Other lessons share a shelf, as a page may learn only from its address which it shows."""
    return "" if lesson.released else f"{lesson.name}:"


def shelf_for(lesson: Variant) -> Records:
    if not lesson.released:
        return Records("tabletop:lesson:others")
    return Records(f"tabletop:lesson:{lesson.number}", earlier=f"tabletop lesson {lesson.number}")


def keep_earlier(records: Records, kept: str) -> None:
    content = unpack(kept, seed=str, work=dict)
    for seed in content["work"].keys() - by_seed(records).keys():
        put(records, seed, 1, content["work"][seed])
    if last := by_seed(records).get(content["seed"]):
        records.open = records.open or last.name


def seed_in_hand(records: Records, lesson: Variant) -> object:
    """That of this tab's attempt or, in a new tab, of the last one that was worked on."""
    attempts = sorted(records.all(), key=lambda record: record.name != records.open)
    seeds = [str(record.about.get("seed", "")).rpartition(":") for record in attempts]
    return next((seed for name, colon, seed in seeds if name + colon == prefix(lesson)), None)


def name_of(seed: object, number: int) -> str:
    """The same in every tab, so that two tabs meet in one record."""
    return f"{seed} {number}"


def put(records: Records, seed: str, number: int, work: object) -> str:
    name = name_of(seed, number)
    records.put(name, json.dumps(work), {"seed": seed, "attempt": number})
    return name


def by_seed(records: Records) -> dict[str, Record]:
    """The last attempt with each seed."""
    sound = [record for record in records.all() if isinstance(record.about.get("attempt"), int)]
    # An import may have put an older copy beside one, under another name.
    sound = [
        one for one in sound if one.name == name_of(one.about.get("seed"), one.about["attempt"])
    ]
    sound.sort(key=lambda record: record.about["attempt"])
    return {str(record.about.get("seed")): record for record in sound}


def work_in(record: Record) -> Row:
    try:
        work = json.loads(record.text)
    except (ValueError, RecursionError):
        work = None
    return work if isinstance(work, dict) and work else {"damaged": True}
