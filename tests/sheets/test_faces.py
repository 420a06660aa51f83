"""A face puts each cell where it says, and finds its pictures only where it may."""

import io
import json
from pathlib import Path
from typing import ClassVar

import pytest
from PIL import Image

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards import pictures
from tabletop.cards.face_parts import COLOURS, of_game, of_list, parts_of
from tabletop.cards.faces import look_in, millimetres
from tests.playtest.toys import Circus
from tests.sheets.samples import as_xlsx, typed
from widgets import Table
from widgets.printing.cards import printable
from widgets.table.board import board_for

LIST = typed(
    "Name,Faction,Cost,Attack,Health,Effect,Flavour\n"
    "Imp,Blue,$450,+2,0,Pay {water} to Dr. Moss.,It hums.\nOgre,Hill,1,0,4,Hit,"
)
FACE = tt.Face(
    colour="faction", corner="cost", stats=["attack", "health"], hide_zeros=True,
    text=["effect", "flavour"], icons={"water": "💧"}, colours={"hill": "#abc"}, size="70x120",
)  # fmt: skip


def parts(upload, face=None):
    return parts_of(of_list(tt.deck(upload)).cards, face)


def png(size=(8, 8), mode="RGB"):
    out = io.BytesIO()
    Image.new(mode, size).save(out, "PNG")
    return out.getvalue()


def test_a_declared_face():
    imp, ogre = parts(LIST, FACE)
    assert (imp["corner"], imp["stats"], imp["kind"]) == ("$450", [["Attack", "+2"]], "Blue")
    assert [(one["words"], one["flavour"]) for one in imp["text"]] == [
        ("Pay {water} to Dr. Moss.", False),
        ("It hums.", True),
    ]
    assert (imp["colours"][0], ogre["colours"][0]) == (COLOURS["blue"], "#abc")
    assert (imp["icons"], ogre["stats"]) == ({"water": "💧"}, [["Health", "4"]])


def test_a_plain_face_has_every_cell_under_its_heading():
    for card, cells in zip(parts(LIST), tt.deck(LIST).typed, strict=True):
        shown = dict(card["stats"]) | {one["label"]: one["words"] for one in card["text"]}
        assert shown == {heading: cell for heading, cell in cells.items() if cell}
    assert parts(typed("name,type\nImp,Blue\nOgre,Red"))[0]["colours"][0] == COLOURS["blue"]


def test_a_look_tab_holds_a_face_whole():
    for face in (FACE, tt.Face(stats=[], back="Event")):
        book = as_xlsx(Cards=[["name"], ["Imp"]], Look=[["setting", "value"], *face.rows()])
        assert look_in(book) == face
        assert tt.deck(book).copies == 1
    assert look_in(typed("My look\n\nSetting;Value\nColor;type")) == tt.Face(colour="type")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: parts(LIST, tt.Face(corner="cots")), "Did you mean 'Cost'"),
        (lambda: tt.Face(colours={"a": "url(x)"}), "no colour"),
        (lambda: tt.Face(size="5x500"), "from 20 to 200 mm"),
        (lambda: tt.Face(size="huge"), "no card size"),
        (lambda: tt.Face(stats=[1]), "in text"),
        (lambda: tt.Face.from_rows([["cornr", "cost"]]), "Did you mean 'corner'"),
        (lambda: tt.Face.from_rows([["art", "a"], ["Art", "b"]]), "twice"),
    ],
)
def test_a_faulty_face_says_why(make, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        make()


def test_a_size_in_inches():
    assert millimetres("2.5 x 3.5 in") == pytest.approx(millimetres("Poker"))


def test_a_picture_comes_only_from_the_sheets_folder(tmp_path, monkeypatch):
    folder = tmp_path / "game"
    (folder / "art").mkdir(parents=True)
    for path in (folder / "art" / "a.png", tmp_path / "secret.png"):
        path.write_bytes(png())
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    (folder / "notes.png").write_text("words")
    (folder / "wide.png").write_bytes(png((900, 300), "RGBA"))
    refused = {
        "../secret.png": "outside",
        str(tmp_path / "secret.png"): "outside",
        "link.png": "outside",
        "http://127.0.0.1/a.png": "no picture is ever fetched",
        "notes.png": "not a PNG",
        "gone.png": "not in the sheet's folder",
    }
    source = pictures.Pictures(folder)
    for name, why in refused.items():
        found, (note,) = source.gather([name, "art\\a.png"], 300)
        assert (list(found), why in note) == (["art\\a.png"], True)
    small = Image.open(io.BytesIO(source.find("wide.png", 300).data))
    assert (small.size, small.mode) == ((300, 100), "RGBA")
    monkeypatch.setattr(pictures, "MAX_PIXELS", 1000)
    assert "million pixels" in source.gather(["wide.png"], 300)[1][0]


def test_a_games_table_has_its_face_with_its_own_columns_as_typed(tmp_path):
    path = tmp_path / "cards.csv"
    rows = [f"Act {n},9,+{n},art.png,secret" for n in range(1, 5)]
    path.write_text("\n".join(["name,count,points,Art,Notes", *rows]))
    (tmp_path / "art.png").write_bytes(png())
    face = tt.Face(corner="points", art="art")

    sheet = tt.Sheet(path, [tt.Column("points", int)], kinds=["stunt"], face=face)

    class Painted(Circus):
        SHEETS: ClassVar = {"cards": sheet}

    game = tt.load(Painted).with_card("Act 2", points=7)
    corners = [one["corner"] for one in parts_of(of_game(game)["cards"].cards, face)]
    assert corners == ["+1", "7", "+3", "+4"]
    (sent,) = [one.source for one in Table(game).modules if one.name.startswith("data/")]
    assert "data:image/png" in sent
    assert "secret" not in sent


def test_a_board_keeps_its_own_drawing_under_a_size_and_a_back():
    game = tt.load("soccer")
    for face, drawn in (
        (tt.Face(size="mini", back="Goal"), True),
        (tt.Face(corner="defence"), False),
    ):
        sheets = [of_game(game)["cards"]._replace(face=face)]
        assert bool(printable("", sheets, board_for(game)).cards[0].row) == drawn


def test_the_command_ticks_cards_and_says_when_there_is_no_browser(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_bytes(LIST.data)
    assert main(["print", "a.csv", "--only", "ogre", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cards"] == [{"name": "Ogre", "count": 1}]
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "none"))
    for words in (["--out", "a.pdf"], ["--png", "out"], ["--tts", "out"]):
        assert main(["print", "a.csv", *words]) == 2
        assert "Chrome, Edge or Chromium, and none was found" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "cards.html"]
