"""What a classroom stores: its codes and its results."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tabletop import TabletopError
from tabletop.apps.server.door import Door
from tabletop.classroom.classes import Classes

FIXTURE = Path(__file__).parent / "fixtures" / "classroom-v1"


def test_a_classroom_of_format_1_opens(tmp_path):
    shutil.copy(FIXTURE / "codes.json", tmp_path)
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
        database.executescript((FIXTURE / "results.sql").read_text())
    door = Door(tmp_path)
    roles = [door.pass_for(code, "").role for code in ("abc234", "TEACHER234")]
    assert roles == ["pupil", "teacher"]
    classes = Classes(tmp_path / "results.sqlite")
    assert [(one.lesson, classes.codes(one.id)) for one in classes.all()] == [
        ("soccer", ["second"])
    ]


def test_thirty_pupils_who_join_at_once_all_get_a_name_of_their_own(tmp_path):
    path = tmp_path / "results.sqlite"
    begun = Classes(path).start("soccer", 1)
    with ThreadPoolExecutor(30) as pupils:
        joined = list(pupils.map(lambda n: Classes(path).join(begun.id, str(n)), range(30)))
    assert len({pupil.name for pupil in joined}) == Classes(path).sizes()[begun.id] == 30


def test_damaged_files_are_named_and_left_alone(tmp_path):
    for name in ("codes.json", "results.sqlite"):
        (tmp_path / name).write_text("not what it should be")
    with pytest.raises(TabletopError, match="--new-codes"):
        Door(tmp_path)
    with pytest.raises(TabletopError, match=r"results\.sqlite"):
        Classes(tmp_path / "results.sqlite").all()
    assert {file.read_text() for file in tmp_path.iterdir()} == {"not what it should be"}
