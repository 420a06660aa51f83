"""A classroom server's classes: who is in each, their work, and how the teacher paces them."""

import json
import os
import time
from typing import Any, NamedTuple

from ..engine.pieces import Row
from ..hosting.codes import new_code, plain
from ..hosting.visitor import Visitor
from ..lessons import files, find
from ..lessons.lesson import Lesson
from ..support.errors import TabletopError
from .nicknames import nickname
from .progress import Progress
from .schema import FILE, results_file
from .work import is_begun

CODE_LENGTH = 6
MAX_CLASSES = 500
MAX_PUPILS = 300  # in one class
MAX_ATTEMPTS = 50  # of each pupil
MAX_LABEL = 40
RUNNING = 3 * 3600  # seconds after the teacher's last touch for which a class draws pupils in
STEERING = {"ended", "paused", "hold", "revealed", "solutions", "showing", "names_hidden"}
# Doubts about who is at a device: it has been given the class's code again, it has been in another
# class since, or its pupil has been removed.
CODE_AGAIN, MOVED_ON, REMOVED = "code again", "moved on", "removed"


class Class(NamedTuple):
    id: int
    code: str
    lesson: str
    seed: int
    label: str
    rehearsal: bool
    started: float
    steered: float
    ended: bool
    paused: bool
    hold: str  # the furthest step that is open, if there is one
    revealed: bool
    solutions: bool  # whether worked solutions open after a try
    showing: str  # on the projector
    self_paced: bool  # so that no answer waits for Reveal
    title: str  # of a teacher's own lesson
    names_hidden: bool


class Pupil(NamedTuple):
    id: int
    class_id: int
    name: str
    code: str
    simulated: bool
    asking: bool  # for help
    projected: str  # their explanation, as it stood when the teacher picked it
    comment: str  # from the teacher


class Attempt(NamedTuple):
    number: int
    revision: int | str
    work: Row


class Standing(NamedTuple):
    pupil: Pupil
    saved: float
    progress: Progress
    attempts: int = 1


class Classes:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.file = results_file(path)

    @classmethod
    def current(cls) -> "Classes | None":
        """Those of the classroom server that runs this page, if one does."""
        visitor = Visitor.current()
        return cls(visitor.file(FILE)) if visitor else None

    # Classes.

    def start(
        self,
        lesson: Lesson | str,
        seed: int,
        label: str = "",
        rehearsal: bool = False,
        self_paced: bool = False,
    ) -> Class:
        """It keeps the lesson as it is now, whatever is edited later."""
        written = find(lesson) if isinstance(lesson, str) else lesson
        # A copy goes by its base's name, so that its pupils cannot open that outside the class.
        name = (written.data or {}).get("base") or written.name
        source = files.keep(written, self.file.path.parent)
        with self.file.transaction():
            if len(self.all()) >= MAX_CLASSES:
                raise TabletopError(f"The server keeps {MAX_CLASSES} classes. Delete an old one.")
            code, now = self._unused_code(), time.time()
            self.file.write(
                "INSERT INTO classes (code, lesson, seed, label, rehearsal, self_paced, started, "
                "steered, title, source) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(code, name, seed, label.strip()[:MAX_LABEL], rehearsal, self_paced),
                *(now, now, written.title if source else "", source),
            )
            return self._classes("code = ?", code)[0]

    def lesson_of(self, one: Class) -> Lesson:
        found = self.file.read("SELECT source FROM classes WHERE id = ?", one.id)
        return files.kept_lesson(one.lesson, found[0][0] if found else "", self.file.path.parent)

    def all(self) -> list[Class]:
        """Newest first."""
        return self._classes("1")

    def get(self, class_id: int) -> Class | None:
        return next(iter(self._classes("id = ?", class_id)), None)

    def with_code(self, code: str) -> Class | None:
        return next(iter(self._classes("code = ?", plain(code))), None)

    def running(self) -> list[Class]:
        """The real classes that a teacher is taking now, newest first."""
        where = "NOT ended AND NOT rehearsal AND (self_paced OR steered > ?)"
        return self._classes(where, time.time() - RUNNING)

    def steer(self, class_id: int, **changes: object) -> None:
        """Writes only what is named, so that a teacher's second tab undoes nothing else."""
        assert changes.keys() <= STEERING
        columns = "".join(f"{name} = ?, " for name in changes)
        update = f"UPDATE classes SET {columns}steered = ? WHERE id = ?"
        self.file.write(update, *changes.values(), time.time(), class_id)

    def delete(self, class_id: int) -> None:
        self.file.write("DELETE FROM classes WHERE id = ?", class_id)
        self.file.erase_deleted()

    def change_codes(self) -> None:
        with self.file.transaction():
            for table in ("classes", "pupils"):
                for (row,) in self.file.read(f"SELECT id FROM {table}"):
                    update = f"UPDATE {table} SET code = ? WHERE id = ?"
                    self.file.write(update, self._unused_code(), row)

    def sizes(self) -> dict[int, int]:
        everyone = "SELECT class_id FROM pupils UNION ALL SELECT class_id FROM codes"
        return dict(self.file.read(f"SELECT class_id, count(*) FROM ({everyone}) GROUP BY 1"))

    def codes(self, class_id: int) -> list[str]:
        """The results that were sent to a server with no class, before format 3."""
        query = "SELECT code FROM codes WHERE class_id = ? ORDER BY rowid"
        return [code for (code,) in self.file.read(query, class_id)]

    # Pupils.

    def join(self, class_id: int, visitor: str, simulated: bool = False) -> Pupil:
        """The pupil that this browser is in the class: a new one, the first time."""
        with self.file.transaction():
            if known := self.at_device(class_id, visitor):
                return known
            if not simulated and self._classes("id = ? AND ended", class_id):
                raise TabletopError("That class has ended. Ask your teacher for today's code.")
            names = {pupil.name for pupil in self._pupils("class_id = ?", class_id)}
            if len(names) >= MAX_PUPILS:
                raise TabletopError(f"This class is full: it holds {MAX_PUPILS} pupils.")
            code = self._unused_code()
            insert = "INSERT INTO pupils (class_id, name, code, simulated) VALUES (?, ?, ?, ?)"
            self.file.write(insert, class_id, nickname(names), code, simulated)
            [pupil] = self._pupils("code = ?", code)
            self._seat(pupil, visitor, forget_others=not simulated)
            return pupil

    def _seat(self, pupil: Pupil, visitor: str, forget_others: bool = True) -> None:
        """A device may have changed hands between classes, so it is one pupil's at a time."""
        if forget_others:
            others = "FROM devices WHERE visitor = ? AND class_id != ?"
            doubting = f"REPLACE INTO doubts SELECT visitor, class_id, ? {others}"
            self.file.write(doubting, MOVED_ON, visitor, pupil.class_id)
            self.file.write(f"DELETE {others}", visitor, pupil.class_id)
        self.file.write("REPLACE INTO devices VALUES (?, ?, ?)", visitor, pupil.class_id, pupil.id)
        self._settle(pupil.class_id, visitor)

    def doubt(self, class_id: int, visitor: str) -> str:
        query = "SELECT doubt FROM doubts WHERE visitor = ? AND class_id = ?"
        return next((doubt for (doubt,) in self.file.read(query, visitor, class_id)), "")

    def give_code(self, class_id: int, visitor: str) -> None:
        """Someone has typed the class's code at this device. It may be the next pupil."""
        if self.at_device(class_id, visitor):
            self.file.write("REPLACE INTO doubts VALUES (?, ?, ?)", visitor, class_id, CODE_AGAIN)
        elif self.doubt(class_id, visitor) == REMOVED:
            self._settle(class_id, visitor)

    def answer_doubt(self, class_id: int, visitor: str, same_pupil: bool) -> None:
        with self.file.transaction():
            if self.doubt(class_id, visitor) in (CODE_AGAIN, MOVED_ON):
                self._settle(class_id, visitor)
                if not same_pupil:
                    forget = "DELETE FROM devices WHERE visitor = ? AND class_id = ?"
                    self.file.write(forget, visitor, class_id)

    def _settle(self, class_id: int, visitor: str) -> None:
        self.file.write("DELETE FROM doubts WHERE visitor = ? AND class_id = ?", visitor, class_id)

    def open_to(self, visitor: str) -> list[Class]:
        """The open classes that a browser has been in, and then any other that is running."""
        been_in = (
            "NOT ended AND id IN (SELECT class_id FROM devices WHERE visitor = ? "
            "UNION SELECT class_id FROM doubts WHERE visitor = ?)"
        )
        own, running = self._classes(been_in, visitor, visitor), self.running()
        return sorted({*own, *running}, key=lambda c: (c not in running, c not in own, -c.id))

    def resume(self, pupil: Pupil, visitor: str) -> None:
        """Make a browser this pupil's. A name that it was given, and never used, is dropped."""
        with self.file.transaction():
            was = self.at_device(pupil.class_id, visitor)
            self._seat(pupil, visitor)
            if was and not self.file.read("SELECT 1 FROM devices WHERE pupil = ?", was.id):
                attempt = self.latest(was.id)
                if not attempt or (attempt.number == 1 and not is_begun(attempt.work)):
                    self.file.write("DELETE FROM pupils WHERE id = ?", was.id)

    def pupil(self, pupil_id: int) -> Pupil | None:
        return next(iter(self._pupils("id = ?", pupil_id)), None)

    def pupil_with_code(self, code: str) -> Pupil | None:
        return next(iter(self._pupils("code = ?", plain(code))), None)

    def ask_for_help(self, pupil_id: int, asking: bool) -> None:
        self.file.write("UPDATE pupils SET asking = ? WHERE id = ?", asking, pupil_id)

    def comment(self, pupil_id: int, words: str) -> None:
        self.file.write("UPDATE pupils SET comment = ? WHERE id = ?", words.strip(), pupil_id)

    def project(self, pupil_id: int, words: str) -> None:
        self.file.write("UPDATE pupils SET projected = ? WHERE id = ?", words, pupil_id)

    def remove(self, pupil_id: int) -> None:
        """Their devices stay out until they are given the class's code again."""
        with self.file.transaction():
            barring = "REPLACE INTO doubts SELECT visitor, class_id, ? FROM devices WHERE pupil = ?"
            self.file.write(barring, REMOVED, pupil_id)
            self.file.write("DELETE FROM pupils WHERE id = ?", pupil_id)
        self.file.erase_deleted()

    # Work.

    def latest(self, pupil_id: int) -> Attempt | None:
        query = "SELECT number, revision, work FROM attempts WHERE pupil = ? ORDER BY number DESC"
        found = self.file.read(f"{query} LIMIT 1", pupil_id)
        return Attempt(found[0][0], found[0][1], json.loads(found[0][2])) if found else None

    def save(self, pupil_id: int, attempt: Attempt, progress: Progress) -> bool:
        """False, and no change, unless `attempt.revision` is the stored one: 0 for a new one."""
        now = (time.time(), json.dumps(progress), json.dumps(attempt.work))
        which = (pupil_id, attempt.number)
        if attempt.revision:
            update = (
                "UPDATE attempts SET revision = revision + 1, saved = ?, progress = ?, work = ? "
                "WHERE pupil = ? AND number = ? AND revision = ?"
            )
            return bool(self.file.write(update, *now, *which, attempt.revision))
        insert = "INSERT OR IGNORE INTO attempts VALUES (?, ?, 1, ?, ?, ?)"
        return bool(self.file.write(insert, *which, *now))

    def attempts(self, pupil_id: int) -> list[Progress]:
        query = "SELECT progress FROM attempts WHERE pupil = ? ORDER BY number"
        return [Progress(*json.loads(one)) for (one,) in self.file.read(query, pupil_id)]

    def standings(self, class_id: int) -> list[Standing]:
        """Each pupil once, with all their attempts in one, in the order that they joined."""
        rows = self.file.read(
            "SELECT pupils.*, saved, progress FROM pupils "
            "JOIN attempts ON pupil = id WHERE class_id = ? ORDER BY id, number",
            class_id,
        )
        found: dict[int, Standing] = {}
        for *fields, saved, text in rows:
            pupil, progress, attempts = Pupil(*fields), Progress(*json.loads(text)), 1
            if earlier := found.get(pupil.id):
                progress, attempts = progress.after(earlier.progress), earlier.attempts + 1
            found[pupil.id] = Standing(pupil, saved, progress, attempts)
        return list(found.values())

    def news_for(self, class_id: int, visitor: str) -> list[Any]:
        """Changes whenever this device's page should, and not when a classmate's does."""
        return self.file.read(
            "SELECT steered, doubt, pupils.*, max(number), sum(revision) FROM classes "
            "LEFT JOIN doubts ON doubts.class_id = classes.id AND doubts.visitor = ? "
            "LEFT JOIN devices ON devices.class_id = classes.id AND devices.visitor = ? "
            "LEFT JOIN pupils ON pupils.id = devices.pupil "
            "LEFT JOIN attempts ON attempts.pupil = pupils.id WHERE classes.id = ?",
            *(visitor, visitor, class_id),
        )

    def known_as(self, visitor: str) -> str:
        """A browser's name in a class that is running, if it is in one."""
        pupils = (self.at_device(one.id, visitor) for one in self.running())
        return next((pupil.name for pupil in pupils if pupil), "")

    def at_device(self, class_id: int, visitor: str) -> Pupil | None:
        where = "id = (SELECT pupil FROM devices WHERE visitor = ? AND class_id = ?)"
        return next(iter(self._pupils(where, visitor, class_id)), None)

    def _classes(self, where: str, *values: object) -> list[Class]:
        query = f"SELECT {', '.join(Class._fields)} FROM classes WHERE {where} ORDER BY id DESC"
        return [Class(*row) for row in self.file.read(query, *values)]

    def _pupils(self, where: str, *values: object) -> list[Pupil]:
        query = f"SELECT * FROM pupils WHERE {where}"
        return [Pupil(*row) for row in self.file.read(query, *values)]

    def _unused_code(self) -> str:
        """One box takes both kinds of code, so no class shares one with a pupil."""
        while True:
            code = new_code(CODE_LENGTH)
            if not self.with_code(code) and not self.pupil_with_code(code):
                return code
