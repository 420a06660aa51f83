"""Keeps a pupil's work in step with its record, which another tab or device may also write."""

import json
from typing import Any

from ..engine.pieces import Row
from ..lessons.variant import Variant
from ..support.errors import TabletopError
from .classes import MAX_ATTEMPTS, Attempt, Classes
from .codes import IDENTIFIERS
from .progress import Progress
from .work import MAX_WORDS, Work

# These make sense only together: the rounds follow from the luck.
PLAY = ("luck", "identifier", "choice", "guess", "committed", "played", "round")
MAX_CLASHES = 5


class Keeper:
    """Each attempt has its own record, and the one with the highest number is the pupil's."""

    def __init__(self, lesson: Variant) -> None:
        self.lesson = lesson
        self.number = 0
        self.work = self.blank()
        self.base: Row = {}  # as this page last read or wrote it

    def latest(self) -> Attempt | None:
        raise NotImplementedError

    def write(self, attempt: Attempt) -> bool:
        """False if the record is no longer at the attempt's revision."""
        raise NotImplementedError

    def blank(self) -> Work:
        return Work(self.lesson)

    def again(self, same_pupil: bool = True) -> None:
        """The same pupil keeps their identifier, so that the teacher counts them once."""
        earlier, self.work = self.work, self.blank()
        if same_pupil:
            self.work.identifier = earlier.identifier
        self.number, self.base = self.number + 1, {}

    def sync(self) -> None:
        """Take in what was done elsewhere, and store what was done here. `work` may be replaced."""
        for _ in range(MAX_CLASHES):
            found = self.latest()
            if found and found.number >= self.number and found.work != self.base:
                self._take(found)
            self.number, mine = self.number or 1, _plain(self.work)
            revision = found.revision if found and found.number == self.number else 0
            if (revision and mine == self.base) or self.write(Attempt(self.number, revision, mine)):
                self.base = mine
                return
        raise TabletopError("This work is being changed somewhere else. Close the other page.")

    def _take(self, found: Attempt) -> None:
        mine, same = _plain(self.work), found.number == self.number
        self.number = found.number
        try:
            work = Work.from_json(self.lesson, found.work)
        except TabletopError:
            self.again(same_pupil=False)  # which leaves that record as it is
            raise
        if same and mine != self.base:
            work = Work.from_json(self.lesson, merged(self.base, mine, _plain(work)))
        self.work, self.base = work, found.work


class ClassKeeper(Keeper):
    def __init__(self, lesson: Variant, classes: Classes, pupil_id: int) -> None:
        self.classes, self.pupil_id = classes, pupil_id
        super().__init__(lesson)

    def blank(self) -> Work:
        work = Work(self.lesson)
        work.identifier = self.pupil_id % IDENTIFIERS
        return work

    def again(self, same_pupil: bool = True) -> None:
        if self.number >= MAX_ATTEMPTS:
            raise TabletopError(f"A class keeps {MAX_ATTEMPTS} attempts of yours. Go on with this.")
        super().again(same_pupil)

    def latest(self) -> Attempt | None:
        return self.classes.latest(self.pupil_id)

    def write(self, attempt: Attempt) -> bool:
        return self.classes.save(self.pupil_id, attempt, Progress.of(self.work))


def merged(base: Row, mine: Row, theirs: Row) -> Row:
    """Both sides' changes since `base`. Where both changed one thing, the stored side's stands."""
    both: Row = _merge(base, mine, theirs)
    further = max(theirs, mine, key=lambda w: (w["committed"], len(w["played"]), len(w["round"])))
    if further["committed"] or further["played"] or further["round"]:
        both |= {field: further[field] for field in PLAY}
    both["tried"] = list(dict.fromkeys(theirs["tried"] + mine["tried"]))
    ours, stored = mine["words"], theirs["words"]
    if base.get("words", "") not in (ours, stored) and ours not in stored:
        both["words"] = ours if stored in ours else f"{stored}\n{ours}"[:MAX_WORDS]
    return both


def _merge(base: Any, mine: Any, theirs: Any) -> Any:
    if isinstance(mine, dict) and isinstance(theirs, dict):
        base = base or {}
        return {k: _merge(base.get(k), mine.get(k), theirs.get(k)) for k in mine | theirs}
    return mine if theirs == base and mine is not None else theirs


def _plain(work: Work) -> Row:
    """A copy, as it would come back from storage."""
    copy: Row = json.loads(json.dumps(work.to_json()))
    return copy
