"""Work on one person's disk, and what a server or a command may take from a folder."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.cli.lab import copy_notebooks, restore
from tabletop.apps.own_notebooks import files_of
from tabletop.apps.server import limits
from tabletop.hosting.database import Database
from tabletop.hosting.own_work import FORMATS, OwnWork
from tabletop.hosting.visitor import Visitor
from tabletop.sessions.session import Session
from tests.arriving import opened
from widgets import Table
from widgets.kit.records import Records
from widgets.lessons import LessonPage


@pytest.fixture
def disk(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_WORK", str(tmp_path))
    monkeypatch.setenv("JPY_SESSION_NAME", "soccer.ipynb")


def shelf(**report):
    records = Records("tabletop:note")
    records.hear({"writer": records.orders()["writer"], **report})
    return records


@pytest.mark.parametrize(
    ("setting", "own"),
    [
        ({}, True),
        ({"JUPYTERHUB_USER": "ann"}, True),
        ({"SERVER_SOFTWARE": "voila/0.5", "TABLETOP_ALONE": "yes"}, True),
        ({"SERVER_SOFTWARE": "voila/0.5"}, False),
        ({"BINDER_REQUEST": "v2/gh/o/r/HEAD"}, False),
        (Visitor("a", "teacher", "data").environment(), False),
    ],
)
def test_only_a_kernel_that_is_one_persons_uses_its_disk(disk, monkeypatch, setting, own):
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    assert bool(OwnWork.current()) == own


def test_two_tabs_never_replace_each_others_work_on_the_disk(disk):
    first, second = shelf(), shelf()
    first.put("one", "first \ud83d")
    second.put("one", "second")
    assert first.settle() == [] and [one.text for one in second.settle()] == ["second"]
    assert second.read("one").text == "first \ud83d"
    second.put("one", "both")
    assert second.settle() == first.settle() == [] and first.all()[0].text == "both"
    first.disk.file.read("PRAGMA query_only = ON")
    first.put("two", "later")
    first.settle()
    assert first.orders()["trouble"] == "disk"
    first.disk.file.close()
    first.settle()
    assert not first.trouble and len(shelf().all()) == 2


def test_a_browsers_work_is_carried_over_once_and_an_import_replaces_nothing(disk):
    old = {"shelf": "tabletop:note", "name": "one", "revision": "w 1", "at": 1, "about": {}}
    records = shelf(carried=[old | {"text": "old"}, {"damaged": True}])
    file = json.loads(records.exported())
    records.read("one")
    records.put("one", "new")
    records.settle()
    assert [one.text for one in shelf(carried=[old | {"text": "old"}]).all()] == ["new"]
    for _ in range(2):
        records.take_in(file["records"])
    assert [one.text for one in shelf().all()] == ["new", "old"] and shelf().read(
        "one"
    ).text == "new"


def test_no_finished_game_or_attempt_is_dropped(disk):
    lesson = opened(LessonPage("soccer"))
    for _ in range(22):
        lesson._keeper.again()
        lesson.draw()
    assert len(opened(LessonPage("soccer")).records.all()) == 23
    table, (match,) = opened(Table("frontrunner")), tt.matches("frontrunner", n=1, seed=1)
    for number in range(22):
        table._kept.add(str(number), Session(match))
    table.draw()
    assert len(opened(Table("frontrunner"))._kept.at("finished")) == 22


def test_a_file_that_is_moved_to_a_network_drive_gives_up_its_log(tmp_path, monkeypatch):
    file = Database(tmp_path / "work.sqlite", FORMATS)
    assert file.read("PRAGMA journal_mode") == [("wal",)]
    drives = [SimpleNamespace(mountpoint=str(tmp_path), fstype="nfs4", opts="rw")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: drives)
    file.check()
    assert file.read("PRAGMA journal_mode") == [("delete",)]


def test_windows_admits_no_more_pages_than_it_has_sockets_for(monkeypatch):
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform="win32"))
    capacity = limits.make_room(100)
    assert 30 <= capacity.seats < capacity.pages and 12 * capacity.pages < 512


def test_a_restored_notebook_keeps_the_readers_copy(tmp_path):
    copy_notebooks(tmp_path)
    shipped = (tmp_path / "soccer.ipynb").read_bytes()
    for text in ("first", "second"):
        (tmp_path / "soccer.ipynb").write_text(text)
        restore(tmp_path, "soccer")
    assert (tmp_path / "soccer.ipynb").read_bytes() == shipped
    assert [one.read_text() for one in sorted(tmp_path.glob("soccer-*"))] == ["first", "second"]
    with pytest.raises(tt.TabletopError, match="Did you mean 'soccer'"):
        restore(tmp_path, "socer.ipynb")


@pytest.fixture
def fair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["new", "fair"])
    return tmp_path / "fair.py"


def test_a_file_is_published_only_if_the_game_declares_it(fair):
    for name in ("diary.txt", "art.png"):
        Path(name).write_text("private")
    fair.write_text(f'{fair.read_text()}\n# see "diary.txt"\nFair.FILES = ["*.png"]\n')
    names = [one.name for one in files_of(tt.load(tt.game_in(fair)), fair)]
    assert names == ["art.png", "fair.csv", "fair.py"]


def test_the_pictures_that_a_face_names_are_published(fair):
    Path("art").mkdir()
    for name in ("art/stall.png", "coin.png", "back.png", "unused.png"):
        Image.new("RGB", (8, 8)).save(name)
    Path("diary.txt").write_text("private")
    heading, *rows = Path("fair.csv").read_text().splitlines()
    cells = ["art/stall.png", "diary.txt", "gone.png", "{coin}", *[""] * len(rows)]
    Path("fair.csv").write_text("\n".join([f"{heading},art", *map("{},{}".format, rows, cells)]))
    face = 'tt.Face(art="art", back="back.png", icons={"coin": "coin.png"})'
    fair.write_text(f'{fair.read_text()}\nFair.SHEETS["cards"].face = {face}\n')
    names = {one.name for one in files_of(tt.load(tt.game_in(fair)), fair)}
    assert names == {"stall.png", "coin.png", "back.png", "fair.csv", "fair.py"}


@pytest.mark.slow
def test_share_says_that_links_work_only_when_they_will(fair, capsys):
    def share():
        main(["share", "github.com/ann/fair", "--game", "fair.py"])
        return capsys.readouterr().err

    Path("apt.txt").write_text("graphviz")
    assert "then the links work" in share() and not Path("binder").exists()
    installs = Path("requirements.txt").read_text()
    Path("requirements.txt").write_text(f"numpy\ntabletop-notebooks\n# {installs}")
    assert f"will not work until you make {Path.cwd()}/requirements.txt install ./" in share()
    Path("requirements.txt").write_text(f"numpy\n{installs}", encoding="utf-16")
    assert "then the links work" in share()
