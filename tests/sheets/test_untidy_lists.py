"""Card lists as designers and players really keep them: the right cards, or a note that says so."""

import json
import warnings
from fractions import Fraction
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards.reading.files import Upload
from tests.sheets.samples import CLEAN, GRID, as_csv, as_xlsx, changed, read, typed, widened
from widgets.lab import Lab
from widgets.sheets.charts import chance_by_turn

CASES = Path(__file__).with_name("cases")
BOTH = {"Imp": 3, "Ogre": 2}
ONES = {"Imp": 1, "Ogre": 1}


def counts(source):
    return {card["name"]: card["count"] for card in tt.deck(source).cards}


def warned(call, *arguments, **settings):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call(*arguments, **settings)
    return " ".join(str(one.message) for one in caught if one.category is tt.SheetWarning)


FILES = {
    "sideboard-blank.txt": {
        "Moss Troll": 4, "Ember Dart": 4, "Tide Caller": 4, "Meadow": 24, "Crag": 24,
    },
    "list-headings.txt": {"Moss Troll": 4, "Orla, the Ferrier": 2, "Meadow": 14},
    "list-tabs.txt": {"Moss Troll": 3, "Ember Dart": 2, "Meadow": 10},
    "list-count-last.txt": {"Moss Troll": 3, "Ember Dart": 2, "Meadow": 10},
    "lookup-tab.xlsx": {"Anvil": 1, "Bellows": 1, "Smith": 1, "Carter": 1},
    "x-and-y.csv": {"Well": 1, "Mill": 1, "Gate": 1},
    "item-count.csv": {"Otter": 5, "Badger": 2, "Wren": 1},
    "notes-below.csv": {"Fog": 1, "Hail": 1, "Thaw": 1},
    "cout.csv": {"Loutre": 1, "Chêne": 1, "Renard": 1},
    **{name: {"Otter": 5, "Wren": 2} for name in ("cards.yaml", "cards.ods", "windows.json")},
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_its_cards(name):
    assert counts(CASES / name) == FILES[name]


@pytest.mark.parametrize(
    "heading",
    [
        "item-count", "Deck Qty", "Number in deck", "Menge", "# in deck", "copiesPerDeck", "Stück",
        "No. of cards", "Qty to print", "Nombre d'exemplaires", "Ilość", "枚数",
        "printqty", "Cant.", "Cards per deck", "Anzahl im Deck", "Nombre", "Кол-во",
    ],
)  # fmt: skip
def test_the_copies_under_any_of_their_headings(heading):
    upload = typed(f"Title;Cost;{heading}\nImp;9;3\nOgre;7;2")
    assert counts(upload) == BOTH
    assert "taken for the number of copies" in warned(tt.deck, upload)
    assert read(as_csv(changed(1, "count", heading))) == CLEAN


@pytest.mark.parametrize("heading", ["Word count", "Card number", "Darabszám", "Deck", "Court"])
def test_a_column_that_might_be_the_copies_is_named(heading):
    upload = typed(f"name,{heading}\nImp,3\nOgre,2")
    assert counts(upload) == ONES
    assert f"If {heading!r} gives them" in warned(tt.deck, upload)


def test_a_plain_count_wins_and_its_rival_is_named():
    upload = as_csv(widened("Print Qty", 9, 9, 9))
    assert read(upload) == CLEAN
    assert "from 'count', and not 'Print Qty'" in warned(read, upload)


def test_the_french_for_cost_is_a_games_cost():
    assert read(as_csv(changed(1, "cost", "Coût"))) == CLEAN


TYPED = [
    "// my deck\n3 Imp\n# a comment\n2 Ogre",
    "3× Imp\r\n2×Ogre",
    "```text\n3 Imp\n2 Ogre\n```\n",
    "x3 Imp\n2 x Ogre",
    "Imp ×3\nOgre (x2)",
    "Imp 3x\nOgre, x2",
    "Imp\t3\nOgre\t2",
    "Imp,3\nOgre,2",
    "3;Imp;a\n2;Ogre;b",
    "Imp: 3\nOgre - 2",
    "Imp (3)\nOgre (2)",
    "- 3 Imp\n- 2 Ogre",
    "3 Imp\n2 Ogre\nSB: 1 Wisp",
    "3 Imp\n2 Ogre\n// Sideboard\n1 Wisp\n\n2 Rat",
    "Main deck:\n3\tImp\n2\tOgre\nSIDEBOARD:\n1\tWisp",
    "Sideboard (1)\n1 Wisp\nDeck (5)\n3 Imp\n2 Ogre",
    "About\nName Red rush\n\nCommander\n1 Wisp\n\nDeck\n3 Imp (M21) 14\n2 Ogre (ZNR) 201",
    "Red rush, by Ada\n\nCreatures (3)\n3 Imp\n\nBig ones (2)\n2 Ogre\n\nTotal: 5",
    "5 Creatures\n3 Imp\n2 Ogre\n5 cards",
    "[Main]\nImp x3\nOgre x2\n[Sideboard]\nWisp x1",
    "Pokémon: 3\n3 Imp\n\nTrainer: 2\n2 Ogre\n\nTotal Cards: 5",
]
TABLES = [
    "name,qty\nCreatures,\nImp,3\nSubtotal,3\nSpells,\nOgre,2\nSubtotal,2\nTotal,5",
    "name,qty\nSmall,\nImp,3\nSmall total,3\n\nLarge,\nOgre,2\nLarge total,2",
    "name,type,qty\nFIENDS,,\nImp,fiend,3\n,,3\nGiants,,\nOgre,giant,2\n,,2\n,,5",
    "qty,name,type\n--- first ---,,\n3,Imp,a\n2,Ogre,b\n\nAsk Ada about the art,,",
    "name,type,qty\nImp,a,3\nOgre,b,2\nNote: the ogre is too strong,,\n,check this,",
    "name,type,qty\nImp,a,3\nOgre,b,2\n\nMore soon,,\nAsk Ada,,",
    "name,type,qty\nImp,a,3\nOgre,b,2\nSideboard,,\nWisp,a,4",
]


@pytest.mark.parametrize("text", TYPED + TABLES)
def test_only_the_cards_of_the_deck_are_counted(text):
    assert counts(typed(text)) == BOTH
    if "Wisp" in text or text in TABLES:
        assert warned(tt.deck, typed(text))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2 Orla, the Ferrier\n1 100,000 Bees", {"Orla, the Ferrier": 2, "100,000 Bees": 1}),
        ("Orla, the Ferrier x2\nImp x1", {"Orla, the Ferrier": 2, "Imp": 1}),
        ('"Lucky" Jim x2\nImp x1', {'"Lucky" Jim': 2, "Imp": 1}),
        ("3 Imp\nArea 51\n2 Ogre", BOTH | {"Area 51": 1}),
        ("Goblin 1\nGoblin 2", {"Goblin 1": 1, "Goblin 2": 1}),
        ("2 of Cups\n3 of Cups", {"2 of Cups": 1, "3 of Cups": 1}),
        ("name\n3 Wishes\n2 Towers", {"3 Wishes": 1, "2 Towers": 1}),
        ("1\tImp\n2\tOgre\n3\tWisp", ONES | {"Wisp": 1}),
        ("name,qty\nImp,3\nTotal Eclipse,2\nWisp,", {"Imp": 3, "Total Eclipse": 2, "Wisp": 1}),
        ("name,qty\nImp,3\nOgre,2\nSum,4", BOTH | {"Sum": 4}),
        ("name,X,Y (mm)\nImp,3,4\nOgre,2,5", ONES),
        ("name,qty\nImp,2\nTotal War,2", {"Imp": 2, "Total War": 2}),
        ("name,text\nImp,Draw\nWisp,\nOgre,Hit", ONES | {"Wisp": 1}),
        ("20 Land\n10 Spell\n4 Token", {"Land": 20, "Spell": 10, "Token": 4}),
        ("10 Lands\n10 Spells\n4 Tokens", {"Lands": 10, "Spells": 10, "Tokens": 4}),
        ("2 Commander\n3 Scout\n1 Deck Hand", {"Commander": 2, "Scout": 3, "Deck Hand": 1}),
        ("Commander x2\nLibrary x3", {"Commander": 2, "Library": 3}),
    ],
)
def test_a_card_that_looks_like_something_else_is_kept(text, cards):
    assert counts(typed(text)) == cards


def test_a_last_block_that_may_not_be_a_sideboard_stays_and_is_named():
    upload = typed("25 Imp\n20 Ogre\n\n15 Crag")
    assert tt.deck(upload).copies == 60
    assert "15 cards from 'Crag' on, was counted" in warned(tt.deck, upload)
    assert "may be a sideboard" in warned(tt.deck, typed("name,qty\nImp,60\n\nWisp,15"))


def test_a_typed_list_may_be_in_a_workbook():
    assert counts(as_xlsx([["Deck"], ["3 Imp"], ["2 Ogre"], ["Sideboard"], ["1 Wisp"]])) == BOTH


def test_a_games_sheet_may_have_sections_subtotals_and_notes():
    grid = [GRID[0], ["Spells"], GRID[1], ["Subtotal", "", 2], ["-- Beasts --"], *GRID[2:]]
    assert read(as_csv([*grid, [], ["Note: test the wisp"]])) == CLEAN
    with pytest.raises(tt.SheetError, match="row 5, column kind"):
        read(as_csv([*GRID, ["Unfinished"]]))


@pytest.mark.parametrize("titles", [("Cards", "Icons"), ("Sheet1", "Sheet2"), ("v2", "Suits")])
@pytest.mark.parametrize("order", [1, -1])
def test_the_cards_are_chosen_over_a_lookup_tab(titles, order):
    cards = [["Name", "Suit"], ["Imp", "coin"], ["Ogre", "heart"]]
    lookup = [["Name", "Count"], ["coin", 1], ["heart", 1]]
    assert counts(as_xlsx(**dict(list(zip(titles, (cards, lookup), strict=True))[::order]))) == ONES


def test_every_route_passes_a_sheets_notes_on(tmp_path, capsys):
    path = CASES / "frontrunner-copies.csv"
    note = "'Deck Qty' was taken for the number of copies"
    assert sum(row["count"] for row in tt.load("frontrunner", cards=path).sheets["cards"]) == 111
    assert note in warned(tt.load, "frontrunner", cards=path)
    assert note in warned(tt.load("frontrunner").variant, cards=path)
    for words in (
        ["simulate", "frontrunner", "-n", "2", "--jobs", "1", "--json", "--cards"],
        ["cards", "frontrunner"],
        ["deck"],
    ):
        assert main([*words, str(path)]) == 0
        assert capsys.readouterr().err.count(f"Note: {path.name}: {note}") == 1
    lab = Lab("soccer")
    lab._drop(Upload(path.name, path.read_bytes()))
    assert note in lab._said
    lab.close()


@pytest.mark.parametrize("name", tt.games())
def test_a_games_own_sheets_and_its_saves_need_no_note(name, tmp_path):
    game = tt.load(name)
    game.start(1).save(tmp_path / "save.json")
    tt.export_sheet(game, tmp_path / "cards.csv")
    assert not warned(tt.load, name, cards=tmp_path / "cards.csv")
    assert not warned(tt.resume, tmp_path / "save.json")
    assert tt.deck(tmp_path / "cards.csv").cards == tt.deck(game).cards
    assert len(tt.deck(game).cards) == len(game.sheets["cards"])


DECK = tt.deck(
    typed(
        "name,count,type\nLantern,4,tool\nRope,3,tool\nWolf,2,ally\nBag of Gold,3,loot\n"
        "Sword and Board,2,tool\nA Log,6,loot"
    )
)


@pytest.mark.parametrize(
    ("texts", "wants"),
    [
        (["Lantern and Rope", "a lantern & a rope", "both Lantern and Rope"], ["Lantern", "Rope"]),
        (["Lantern, Rope and Wolf"], ["Lantern", "Rope", "Wolf"]),
        (["2 Lanterns and no Wolves"], ["2 Lantern", "no Wolf"]),
        (["Sword and Board and Rope"], ["Sword and Board", "Rope"]),
        (["ally and loot", "type=ally and type=loot"], ["ally", "loot"]),
        (["2+ Rope", "2 or more Ropes", "2 ropes or more", "more than 1 rope"], ["2 Rope"]),
        (["Rope x2", "2× Rope", "two copies of Rope", ">=2 Rope"], ["2 Rope"]),
        (["2-3 tool", "2 to 3 tools", "between 2 and 3 tool cards"], [((2, 3), "tool")]),
        (["2 or 3 tools", "2–3 type=tools"], [((2, 3), "tool")]),
        (["1 or fewer allies", "up to 1 Wolf", "fewer than 2 wolves"], ["at most 1 Wolf"]),
        (["2 Bags of Gold"], ["2 Bag of Gold"]),
        (["A Log or Wolf"], [(1, ["A Log", "Wolf"])]),
    ],
)
def test_wants_as_people_say_them(texts, wants):
    assert 0 < DECK.chance(*wants) < 1
    assert [DECK.chance(text) for text in texts] == [DECK.chance(*wants)] * len(texts)


@pytest.mark.parametrize(
    ("want", "cause"),
    [
        ("no Lantern and Rope", "two wants"),
        ("Wolf or Lantern and Rope", "two wants"),
        ((1, "Lantern and Rope"), "two wants"),
        ("4-2 Rope", "no range"),
        ("Lantern and Roap", "Did you mean 'Rope'"),
    ],
)
def test_a_want_with_two_meanings_is_sent_back(want, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        DECK.chance(want)


def test_the_odds_of_two_cards_and_of_a_range(capsys):
    meadows = tt.deck(CASES / "want-range.csv")
    assert meadows.chance("2+ Meadow") == Fraction(224, 323)
    assert meadows.chance("2-4 Meadow") == Fraction(1337, 1938)
    assert main(["deck", str(CASES / "want-and.csv"), "--want", "Lantern and Rope", "--json"]) == 0
    draw = json.loads(capsys.readouterr().out)["draw"]
    assert draw["fraction"] == "6235/15504"
    assert draw["wants"] == [{"want": "Lantern", "copies": 4}, {"want": "Rope", "copies": 3}]
    assert chance_by_turn(DECK, "Lantern and Rope") == chance_by_turn(DECK, "Lantern", "Rope")


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[32m3 Imp\x1b[0m\n2 Ogre\n",
        "\x1b[1;31m3\x1b[m Imp\n\x1b[1;31m2\x1b[m Ogre\n",
        "\x1b[1mname,count\x1b[0m\nImp,\x1b[33m3\x1b[0m\nOgre,2\n",
    ],
)
def test_a_terminals_colour_codes_are_no_part_of_a_card(text):
    assert counts(Upload("deck.txt", text.encode())) == BOTH
