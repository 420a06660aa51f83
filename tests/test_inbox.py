"""What a classroom stores: its codes and its results."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tabletop import TabletopError
from tabletop.apps.server.door import Door
from tabletop.classroom.inbox import Inbox

FIXTURE = Path(__file__).parent / "fixtures" / "classroom-v1"


def test_a_classroom_of_format_1_opens(tmp_path):
    shutil.copy(FIXTURE / "codes.json", tmp_path)
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
        database.executescript((FIXTURE / "results.sql").read_text())
    door = Door(tmp_path)
    assert [door.role(code, "") for code in ("abc234", "TEACHER234")] == ["pupil", "teacher"]
    assert Inbox(tmp_path / "results.sqlite").codes("soccer") == ["second"]


def test_thirty_results_sent_at_once_all_arrive(tmp_path):
    path, names = tmp_path / "results.sqlite", [str(n) for n in range(30)]
    with ThreadPoolExecutor(30) as pupils:
        list(pupils.map(lambda name: Inbox(path).send("soccer", name, name), names))
    assert sorted(Inbox(path).codes("soccer")) == sorted(names)


def test_a_second_result_replaces_the_first_and_clearing_is_for_one_lesson(tmp_path):
    inbox = Inbox(tmp_path / "results.sqlite")
    for lesson, code in [("soccer", "old"), ("soccer", "new"), ("clutch", "other")]:
        inbox.send(lesson, "same pupil", code)
    assert inbox.codes("soccer") == ["new"]
    inbox.clear("soccer")
    assert (inbox.codes("soccer"), inbox.codes("clutch")) == ([], ["other"])


def test_damaged_files_are_named_and_left_alone(tmp_path):
    for name in ("codes.json", "results.sqlite"):
        (tmp_path / name).write_text("not what it should be")
    with pytest.raises(TabletopError, match="--new-codes"):
        Door(tmp_path)
    with pytest.raises(TabletopError, match=r"results\.sqlite"):
        Inbox(tmp_path / "results.sqlite").codes("soccer")
    assert {file.read_text() for file in tmp_path.iterdir()} == {"not what it should be"}
