"""Every sheet of every game, and `tabletop cards`."""

import json
import re

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import sheet_bytes
from tabletop.games import recognise
from tabletop.support import resources
from tests.sheets.samples import GRID, as_csv, typed

GAMES = {name: tt.load(name) for name in tt.games()}
SHEETS = [(name, key) for name, game in GAMES.items() for key, rows in game.sheets.items() if rows]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize(("name", "key"), SHEETS)
def test_an_exported_sheet_comes_back_unchanged(name, key, form, tmp_path):
    path = tmp_path / f"mine.{form}"
    tt.export_sheet(GAMES[name], path, key)
    assert tt.load(name, **{key: path}).sheets == GAMES[name].sheets


@pytest.mark.parametrize(("name", "key"), SHEETS)
def test_a_sheet_is_recognised_with_other_names_or_a_mistake(name, key):
    rows = GAMES[name].sheets[key]
    first, second = list(rows[0])[:2]
    mistaken = [{(f"{k}x" if k == second else k): v for k, v in row.items()} for row in rows]
    assert recognise(Upload("a.csv", sheet_bytes(mistaken, "csv"))) == (name, key)
    if key == "cards":
        renamed = [row | {first: f"Card {at}"} for at, row in enumerate(rows)]
        assert recognise(Upload("a.csv", sheet_bytes(renamed, "csv"))) == (name, key)


def test_another_games_cards_are_not_recognised():
    assert recognise(as_csv(GRID)) is None
    assert recognise(typed("title,qty,value\nSpear,4,50")) is None
    assert recognise(typed("name,type,cost\nSmithy,action,4\nCopper,treasure,0")) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_thin_deck_is_refused_before_the_start_or_plays_to_the_end(name):
    refused = 0
    for players in {min(GAMES[name].player_counts), max(GAMES[name].player_counts)}:
        game = tt.load(name, players)
        for key, sheet in game.SHEETS.items():
            rows = game.sheets[key] if sheet.kinds else []
            decks = [[], rows[:1], rows[::2], rows[::4]] if rows else []
            for kind in sorted({row["kind"] for row in rows}):
                others = [row for row in rows if row["kind"] != kind]
                decks += [others, [*others, next(row for row in rows if row["kind"] == kind)]]
            for deck in decks:
                try:
                    thin = game.variant(**{key: deck})
                except tt.TabletopError as error:
                    assert "too small" in str(error)
                    refused += 1
                    continue
                assert deck or key != "cards"
                for bot in ("random", "greedy"):
                    played = tt.simulate(thin, [bot] * len(thin.sides), n=1, seed=1, jobs=1).played
                    assert played[0].stats["turns"] > 0
    assert refused >= 3


@pytest.mark.parametrize("name", GAMES)
def test_every_phrase_is_on_its_games_page(name):
    page = (resources.folder("docs") / "games" / f"{name}.md").read_text(encoding="utf-8")
    # A page gives a phrase by example, with PLACE for {place}, or as one RULE in a list.
    spans = [part.strip() for span in re.findall("`([^`\n]+)`", page) for part in span.split(";")]
    missing = []
    for sheet in GAMES[name].SHEETS.values():
        known = sheet.words(GAMES[name].sheets)
        words = {slot: {**known[slot], slot.upper(): ""} for slot in known}
        for phrase in sheet.phrases:
            examples = [re.sub(r"\bN\b", "1", span) for span in spans]
            examples += [f"{span} 1" for span in spans if "RULE +1" in spans]
            if not any(map(phrase.regex(words).fullmatch, examples)):
                missing.append(phrase.pattern)
    assert not missing


def test_a_board_of_ones_own_is_played_on_and_its_cards_are_checked_against_it():
    board = [row | {"votes": 99} for row in GAMES["frontrunner"].sheets["board"]]
    assert sum(tt.load("frontrunner", board=board).start(1).scores) > 99 * len(board)
    with pytest.raises(tt.SheetError, match="'FL \\+3' is not understood"):
        tt.load("frontrunner", board=[row for row in board if row["code"] != "FL"])


def test_the_command_exports_checks_and_lists(tmp_path, capsys):
    path = str(tmp_path / "board.xlsx")
    assert main(["cards", "frontrunner", "--sheet", "board", "--export", path]) == 0
    assert main(["cards", "frontrunner", path, "--sheet", "board", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"board": GAMES["frontrunner"].sheets["board"]}
    assert main(["cards", "clutch", "--phrases"]) == 0
    assert "race {rival}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["frontrunner", "--sheet", "bord"], "Did you mean 'board'?"),
        (["clutch", "missing.csv"], "Cannot read missing.csv"),
        (["clutch", "--export", "cards.ods"], "must end in .csv or .xlsx"),
    ],
)
def test_the_command_refuses_with_the_cause(words, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["cards", *words]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
