"""The formats of results.sqlite, in which a classroom server keeps its classes."""

import os

from ..hosting.database import Database

FILE = "results.sqlite"

FIRST = [
    """CREATE TABLE IF NOT EXISTS results (
        lesson TEXT NOT NULL,
        identifier TEXT NOT NULL,
        code TEXT NOT NULL,
        sent TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        cleared INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (lesson, identifier)
    )"""
]
SECOND = [
    "ALTER TABLE results ADD COLUMN seed INTEGER",
    "CREATE TABLE seeds (lesson TEXT PRIMARY KEY, seed INTEGER NOT NULL)",
    """CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE,
        lesson TEXT NOT NULL,
        seed INTEGER NOT NULL,
        label TEXT NOT NULL,
        rehearsal INTEGER NOT NULL,
        started REAL NOT NULL,
        steered REAL NOT NULL,
        ended INTEGER NOT NULL DEFAULT 0,
        paused INTEGER NOT NULL DEFAULT 0,
        hold TEXT NOT NULL DEFAULT '',
        revealed INTEGER NOT NULL DEFAULT 0,
        solutions INTEGER NOT NULL DEFAULT 1,
        showing TEXT NOT NULL DEFAULT ''
    )""",
    """CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL,
        code TEXT NOT NULL UNIQUE,
        simulated INTEGER NOT NULL,
        asking INTEGER NOT NULL DEFAULT 0,
        projected TEXT NOT NULL DEFAULT '',
        UNIQUE (class_id, name)
    )""",
    """CREATE TABLE devices (
        visitor TEXT NOT NULL,
        class_id INTEGER NOT NULL,
        pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        PRIMARY KEY (visitor, class_id)
    )""",
    """CREATE TABLE attempts (
        pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
        number INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        saved REAL NOT NULL,
        progress TEXT NOT NULL,
        work TEXT NOT NULL,
        PRIMARY KEY (pupil, number)
    )""",
]
# Results that were sent with no class become ended classes, one for each lesson and seed. Format 1
# did not note seeds, so those take the one that the teacher last had open, or else the usual one.
THIRD = [
    "ALTER TABLE classes ADD COLUMN self_paced INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE codes (
        class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, code TEXT NOT NULL
    )""",
    "ALTER TABLE classes ADD COLUMN title TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE classes ADD COLUMN source TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE classes ADD COLUMN names_hidden INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE pupils ADD COLUMN comment TEXT NOT NULL DEFAULT ''",
    """CREATE TABLE real_names (
        class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL,
        pupil INTEGER UNIQUE REFERENCES pupils ON DELETE CASCADE,
        UNIQUE (class_id, name)
    )""",
    # Why a browser is not simply taken for the pupil that it last was. See classes.py.
    """CREATE TABLE doubts (
        visitor TEXT NOT NULL,
        class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        doubt TEXT NOT NULL,
        PRIMARY KEY (visitor, class_id)
    )""",
    "DELETE FROM results WHERE cleared",
    """UPDATE results SET seed = coalesce(
        seed, (SELECT seed FROM seeds WHERE seeds.lesson = results.lesson), 1
    )""",
    """INSERT INTO classes
        (code, lesson, seed, label, rehearsal, started, steered, ended, self_paced)
        SELECT hex(randomblob(4)), lesson, seed, 'Sent results', 0,
            strftime('%s', min(sent)), strftime('%s', max(sent)), 1, 1
        FROM results GROUP BY lesson, seed""",
    """INSERT INTO codes SELECT classes.id, results.code FROM results
        JOIN classes USING (lesson, seed) WHERE self_paced ORDER BY results.rowid""",
    "DROP TABLE results",
    "DROP TABLE seeds",
]


def results_file(path: str | os.PathLike[str]) -> Database:
    return Database(path, [FIRST, SECOND, THIRD])
