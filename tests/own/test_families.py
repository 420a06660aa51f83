"""The three families, and a workbook as a whole game."""

import pytest
from openpyxl import load_workbook

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.engine.chance import Seeded
from tabletop.families import FAMILIES, deck_builder, draft, duel


def edited(path, **settings):
    book = load_workbook(path)
    rows = {row[0].value: row for row in book["Rules"].iter_rows()}
    for name, value in settings.items():
        if name in rows:
            rows[name][1].value = value
        else:
            book["Rules"].append([name, value])
    book.save(path)
    return path


@pytest.fixture
def book(tmp_path):
    def new(family):
        assert main(["new", str(tmp_path / "River War"), "--like", family]) == 0
        return tmp_path / "River War.xlsx"

    return new


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_a_new_workbook_is_a_game_whose_saves_open_without_it(book, family, tmp_path):
    path = book(family)
    assert load_workbook(path).sheetnames == ["Cards", "Rules", "Look"]
    game = tt.load(tt.game_in(path))
    assert (game.name, game.heading()) == ("river-war", "River War")
    assert game.sheets == tt.load(family).sheets
    tt.check_game(game, games=1)
    assert main(["print", str(path), "--out", str(tmp_path / "cards.html")]) == 0
    match = next(iter(tt.matches(game, ["random"] * 2, n=1, seed=1)))
    path.unlink()
    assert tt.games.loads(match.dumps()).dumps() == match.dumps()


def test_the_rules_tab_sets_the_options_and_its_mistakes_are_named(book):
    path = book("deck-builder")
    game = tt.load(tt.game_in(edited(path, health=7, players="3-4", family="Deck Builder")))
    assert (game.players, game.start(1).scores) == (3, (7, 7, 7))
    assert tt.load("deck-builder").options["health"] == 25
    for settings, said in (
        ({"hand": 99}, "Rules tab of River War.xlsx.*hand must be from 2 to 12"),
        ({"hand": 5, "markit": 3}, "Did you mean 'market'"),
        ({"family": "os.system"}, "no family called"),
    ):
        with pytest.raises(tt.TabletopError, match=said):
            tt.game_in(edited(path, **settings))
    with pytest.raises(tt.TabletopError, match="list of cards, with no rules"):
        tt.game_in(path.with_suffix(".csv"))


def typed(phrase, words):
    slots = {"n": 2, "m": 1, **{slot: next(iter(known)) for slot, known in words.items()}}
    return phrase.pattern.format_map(slots)


def every_phrase(family):
    if family == "deck-builder":
        start = [{"name": "Coin", "kind": "treasure", "cost": 0, "start": 5, "effect": "coins 2"}]
        cards = [
            {"kind": "action", "cost": 1, "count": 2, "effect": typed(one, deck_builder.WORDS)}
            for one in deck_builder.PHRASES
        ]
        cards += [
            {"kind": "junk", "cost": 0, "count": 3},
            {"kind": "lasting", "cost": 1, "defence": 1},
        ]
    elif family == "duel":
        start, targets = [], list(duel.TARGETS)
        cards = [
            {"kind": "creature", "cost": 1, "attack": 1, "health": 2}
            | {"effect": f"{when}{typed(one, {'target': [targets[(at + turn) % len(targets)]]})}"}
            for turn, when in enumerate(["", "when it dies: ", "at the end of your turn: "])
            for at, one in enumerate(duel.PHRASES)
        ]
    else:
        start = []
        cards = [
            {"count": 3, "partner": "Card 0", "effect": typed(one, {})} for one in draft.PHRASES
        ]
    return start + [{"name": f"Card {at}", **card} for at, card in enumerate(cards)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("deck-builder", {"health": 0, "market": 0, "actions": 1, "buys": 1, "rounds": 12}),
        ("deck-builder", {"players": 3, "rounds": 8}),
        ("duel", {"hand": 8, "rounds": 12}),
        ("draft", {"players": 3, "alternate": True, "unplayed": 1}),
    ],
)
def test_a_deck_with_every_phrase_passes_the_checks(family, options):
    game = tt.load(family, cards=every_phrase(family), **options)
    tt.check_game(game, games=1)
    assert not any(
        one.unfinished for one in tt.simulate(game, ["random"] * game.players, 30, 1, 1).played
    )


def test_a_fight_between_creatures():
    rows = [
        {"name": "Asp", "attack": 1, "health": 1, "effect": "haste; venom; when it dies: armour 4"},
        {"name": "Wall", "attack": 3, "health": 9, "effect": "guard; shield; drain"},
    ]
    game = tt.load(
        "duel", cards=[{"kind": "creature", "cost": 0, "count": 9, **row} for row in rows]
    )
    asp, wall = game.pile(name="Asp")[0], game.pile(name="Wall")[0]
    state = game.start(1).state.copy()
    state.hands, state.health = [[asp, asp], []], [20, 10]
    state.seat = 1
    state.enter(wall, 3, 9)
    state.seat = 0
    for walls in (["Wall 3/9 (resting)"], []):
        state.apply(tt.Move("play", card=asp), Seeded(1))
        state.apply(tt.Move("attack with", data="Asp 1/1"), Seeded(1))  # the guard, unasked
        assert list(map(str, state.creatures[1])) == walls
    assert (state.health, state.seat, state.discards) == ([28, 16], 0, [[asp, asp], [wall]])


def test_sets_majorities_and_a_boost_are_scored():
    game = tt.load("draft", 3)
    state = game.start(1).state.copy()
    kept = [
        "Trellis,Orchid,Daisy,Tulip,Tulip,Tulip,Bee,Oak",
        "Daisy,Trellis,Fern,Fern,Fern,Bird Bath,Swarm",
        "Rose,Rose,Bee,Bee,Oak",
    ]
    state.kept = [[game.pile(name=name)[0] for name in own.split(",")] for own in kept]
    assert [state.worth(seat, False) for seat in range(3)] == [
        1 + 6 + 2 + 6 + 1,
        3 + 6 + 4 + 2,
        2 + 2,
    ]
    assert [state.worth(seat, True) for seat in range(3)] == [3, 0, 3]
