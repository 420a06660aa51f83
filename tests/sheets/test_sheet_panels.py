"""The editor and the deck panel, driven as the browser drives them."""

import json

import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import sheet_bytes
from tests.sheets.samples import as_xlsx, typed
from widgets import show
from widgets.sheets.charts import chance_by_turn, copies_by
from widgets.sheets.deck import DeckPanel
from widgets.sheets.editor import SheetEditor

GAME = tt.load("frontrunner")
CARDS = GAME.sheets["cards"]
NAME, KIND, COUNT, PARTY, EFFECT = range(5)


class Editing:
    def __init__(self, game=GAME):
        self.changes, self.sent = [], []
        self.editor = SheetEditor(game, self.changes.append)
        self.page = show(self.editor)
        self.page.send = lambda message, buffers: self.sent.append(Upload("sent", buffers[0]))

    def act(self, *words):
        self.page.act(*words)
        assert not self.page.error
        return next(b for b in json.loads(self.page.frame)[1] if b and b["type"] == "custom")


@pytest.fixture
def editing():
    return Editing()


def test_an_edit_makes_a_new_game_and_undo_brings_back_the_old(editing):
    grid = editing.act("put cells", 2, COUNT, [["+3"]])
    assert [game.sheets["cards"][0]["count"] for game in editing.changes] == [3]
    assert grid["rows"][0]["was"] == {str(COUNT): 1}
    editing.act("Undo edit")
    assert editing.editor.game.sheets == GAME.sheets


def test_a_mistake_stays_in_its_cell_and_the_game_waits(editing):
    editing.act("put cells", 3, EFFECT, [["FLL +3"]])
    grid = editing.act("put cells", 2, COUNT, [["2"]])
    assert [(p["row"], p["at"]) for p in grid["problems"]] == [(3, EFFECT)]
    assert editing.editor.game is GAME
    assert not editing.editor.sound
    editing.act("Download XLSX")
    again = Editing()
    again.editor.load(editing.sent[0])
    assert again.act("dismiss")["rows"][1]["cells"][EFFECT] == "FLL +3"
    again.act("put cells", 3, EFFECT, [["fl +9"]])
    first, second = again.editor.game.sheets["cards"][:2]
    assert (first["count"], second["effect"]) == (2, "FL +9")


def test_a_heading_is_mended_in_the_grid_and_own_columns_are_kept(editing):
    rows = [
        {k.replace("count", "cuont"): v for k, v in row.items()} | {"Art": "=x"} for row in CARDS
    ]
    grid = editing.act("drop sheet", "mine.csv", sheet_bytes(rows, "csv"))
    assert [(p["row"], p["at"]) for p in grid["problems"]] == [(1, COUNT)]
    assert editing.act("put cells", 1, COUNT, [["Qty"]])["problems"] == []
    editing.act("Download CSV")
    assert {card["art"] for card in tt.deck(editing.sent[0]).cards} == {"=x"}


def test_rows_are_added_copied_pasted_and_removed(editing):
    last = len(CARDS) + 1
    assert editing.act("add row", None)["problems"] == []
    editing.act("put cells", last + 1, NAME, [["<b>", "strategy"], ["=A1", "event"]])
    editing.act("add row", 2)
    editing.act("remove row", 2)
    names = [row["name"] for row in editing.editor.game.sheets["cards"]]
    assert names == [row["name"] for row in CARDS[1:]] + ["<b>", "=A1", f"{CARDS[0]['name']} 2"]


def test_a_deck_too_small_is_told_of_and_not_taken(editing):
    grid = editing.act("drop sheet", "few.csv", sheet_bytes(CARDS[:3], "csv"))
    assert len(grid["rows"]) == 3
    assert "too small" in editing.page.frame
    assert editing.changes == []


def test_a_board_is_known_by_its_columns_and_the_cards_are_checked_against_it(editing):
    board = [row for row in GAME.sheets["board"] if row["code"] != "FL"]
    assert editing.act("drop sheet", "b.csv", sheet_bytes(board, "csv"))["problems"] == []
    assert editing.editor.key == "board"
    assert "FL" in editing.act("Sheet", "cards")["problems"][0]["message"]
    assert editing.changes == []


def test_an_unreadable_file_loses_no_edit(editing):
    editing.act("put cells", 2, COUNT, [["3"]])
    editing.page.act("drop sheet", "a.pdf", b"%PDF-1.4")
    assert "a PDF" in editing.page.error
    assert editing.act("dismiss")["rows"][0]["cells"][COUNT] == "3"


@pytest.mark.parametrize("name", tt.games())
def test_every_sheet_of_a_game_opens_in_both_panels(name):
    game = tt.load(name)
    editing = Editing(game)
    for key, rows in game.sheets.items():
        grid = editing.act("Sheet", key)
        assert (grid["problems"], bool(grid["rows"])) == ([], bool(rows))
    assert '"figure"' in show(DeckPanel(tt.deck(game))).frame


def test_the_deck_panel_answers_for_groups_that_overlap():
    page = show(DeckPanel())
    book = as_xlsx(A=[["x"]], B=[["name", "qty", "cost"], ["a", 2, 1], ["b", 3, 2], ["c", 5, 3]])
    steps = [
        ("Open a card list", *book),
        ("And also…",),
        ("cards whose", "cost"),
        ("is", "2 or less"),
        ("cards whose'", "(own rule)"),
        ("holds", "a"),
        ("Opening hand", 2),
        ("By turn", 0),
    ]
    for step in steps:
        page.act(*step)
        assert not page.error
    assert "exactly 17 / 45" in page.frame
    page.act("No card may count twice", True)
    assert "exactly 7 / 45" in page.frame


def test_the_deck_panel_lets_a_doubtful_column_be_chosen():
    page = show(DeckPanel())
    page.act("Open a card list", *typed("name,cuont\na,2\nb,3"))
    assert "Did you mean 'count'" in page.frame
    page.act("Copies are in", "cuont")
    assert "2 cards, 5 copies" in page.frame


def test_the_charts_hold_the_decks_numbers_and_its_text_stays_text():
    deck = tt.deck(typed("name,qty,cost\n<b>,2,1\nb,6,3"))
    bars = copies_by(deck, "cost").data[0]
    assert (bars.x, bars.y) == ((1, 3), (2, 6))
    assert copies_by(deck, "name").layout.yaxis.ticktext == ("b", "&lt;b&gt;")
    assert chance_by_turn(deck, "<b>", hand=1).data[0].y[:2] == (2 / 8, 13 / 28)
