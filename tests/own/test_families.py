"""The three families, and a workbook as a whole game."""

import io
import threading

import pytest
from openpyxl import load_workbook

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards.nearest import nearest
from tabletop.cards.reading.files import Upload
from tabletop.cards.reading.workbook import write
from tabletop.engine.chance import Seeded
from tabletop.families import FAMILIES, deck_builder, draft, duel
from tabletop.families.workbook import game_from
from tests.arriving import opened
from tests.playtest.test_playtest_lab import do, downloaded
from tests.playtest.toys import Circus
from widgets.lab import Lab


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
    turned = write(
        {"Rules": [["Value", "Setting"], ["duel", "family"], [9, "health"]], "Cards": [["name"]]}
    )
    assert game_from(Upload("a.xlsx", turned), own_cards=False).OPTIONS["health"].default == 9
    for settings, said in (
        ({"hand": 99}, "Rules tab of River War.xlsx.*hand must be from 2 to 12"),
        ({"hand": 5, "markit": 3}, "Did you mean 'market'"),
        ({"family": "os.system"}, "no family called"),
    ):
        with pytest.raises(tt.TabletopError, match=said):
            tt.game_in(edited(path, **settings))
    with pytest.raises(tt.TabletopError, match="list of cards, with no rules"):
        tt.game_in(path.with_suffix(".csv"))


def typed(phrase, words, turn=0):
    slots = {slot: list(known)[turn % len(known)] for slot, known in words.items()}
    return phrase.pattern.format_map({"n": 2, "m": 1, **slots})


def every_phrase(family):
    start = []
    if family == "deck-builder":
        start = [{"name": "Coin", "kind": "treasure", "cost": 0, "start": 5, "effect": "coins 2"}]
        cards = [
            {"kind": "action", "cost": 1, "count": 2, "effect": typed(one, deck_builder.WORDS)}
            for one in deck_builder.PHRASES
        ]
        cards += [
            {"kind": "junk", "cost": 0, "count": 3},
            {"kind": "lasting", "cost": 1, "defence": 1, "effect": "attack 1", "instead": "draw 1"},
        ]
    elif family == "duel":
        whens = ["", *[f"{one.pattern}: " for one in duel.TRIGGERS]]
        cards = []
        for at, one in enumerate(3 * duel.PHRASES):
            when = "" if one.pattern.startswith(duel.ALWAYS) else whens[at % len(whens)]
            effect = when + typed(one, duel.WORDS, at)
            cards.append(
                {"kind": "creature", "cost": 1, "attack": 1, "health": 2, "effect": effect}
            )
    else:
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


def after(state, *keys):
    for key in keys:
        state.apply(next(move for move in state.moves() if move.key == key), Seeded(1))
    return state


def duelling(effects, spells=()):
    """Each is a free 2/3 beast or a spell, and the first player holds one of each."""
    kinds = {name: "spell" if name in spells else "creature" for name in effects}
    body = {"cost": 0, "attack": 2, "health": 3, "tribe": "beast", "count": 5}
    rows = [{"name": n, "kind": kinds[n], "effect": e, **body} for n, e in effects.items()]
    game = tt.load("duel", cards=rows)
    state = game.start(1).state.copy()
    state.hands = [[game.pile(name=name)[0] for name in effects], []]
    return state


def test_an_aura_lasts_while_its_creature_does_and_a_spell_keeps_to_its_target():
    effects = {
        "Chief": "other beast have 1/1",
        "Troll": "spell damage 1; when it is damaged: give 3/0 to itself",
        "Frost": "damage 1 to a creature; freeze it",
        "Doom": "destroy a creature with attack up to 2",
    }
    state = duelling(effects, ("Frost", "Doom"))
    after(state, "play:Chief", "play:Troll", "play:Frost", "target:your Troll 3/4 (resting)")
    assert str(state.creatures[0][1]) == "Troll 6/2 (of 4, frozen, resting)"
    after(state, "play:Doom")
    assert list(map(str, state.creatures[0])) == ["Troll 5/2 (of 3, frozen, resting)"]


def test_creatures_that_set_each_other_off_come_to_a_stop():
    state = duelling(
        {"Hydra": "destroy itself; when it dies: summon Hydra; when it dies: destroy it"}
    )
    assert after(state, "play:Hydra").moves() == [duel.END]
    assert list(map(str, state.discards[0])) == ["Hydra"]


def test_a_deck_builders_phrases_name_cards_and_use_the_top_of_the_deck():
    effects = {
        "Penny": "coins 1",
        "Lender": "trash penny for coins 3; gain Penny to deck",
        "Cellar": "cycle 3",
    }
    rows = [
        {"name": n, "kind": "action", "cost": 0, "start": 2, "effect": e}
        for n, e in effects.items()
    ]
    game = tt.load("deck-builder", cards=rows, health=0, market=0, actions=3)
    penny, lender, cellar = game.pile()
    state = game.start(1).state.copy()
    state.hands[0] = [lender, penny, cellar, cellar, cellar]
    after(state, "play:Lender", "trash:Penny", "gain to deck:Penny")
    assert (state.coins, state.trashed, state.on_decks[0]) == (3, [penny], [penny])
    after(state, "play:Cellar", "discard:Cellar", "decline")
    assert (state.hands[0], state.moves()[-1].kind) == ([cellar, penny], "end")


@pytest.mark.parametrize(
    ("family", "card", "said"),
    [
        ("deck-builder", {"kind": "victory", "effect": "draw 1"}, "never played"),
        ("deck-builder", {"kind": "action", "ally": "draw 1"}, "needs a faction"),
        ("deck-builder", {"kind": "action", "effect": "gain Nobody"}, "not understood"),
        ("duel", {"kind": "spell", "effect": "when it dies: draw 1"}, "for creature cards"),
        ("duel", {"kind": "spell", "effect": "freeze the enemy"}, "not understood"),
        ("draft", {"effect": "2 per partner"}, "name a group"),
    ],
)
def test_a_phrase_that_could_never_happen_is_refused(family, card, said):
    with pytest.raises(tt.TabletopError, match=said):
        tt.load(family, cards=[{"name": "Odd", "cost": 1, **card}])


@pytest.mark.parametrize(
    ("family", "prose", "meant"),
    [
        ("duel", "Deal 4 damage to all enemy minions", "damage 4 to all enemy creatures"),
        ("duel", "Deathrattle: Draw a card", "when it dies: draw 1"),
        ("deck-builder", "2 gold and 4 life", "coins 2; health 4"),
        ("draft", "Worth 2 points", "score 2"),
    ],
)
def test_the_nearest_phrase_to_a_designers_prose(family, prose, meant):
    book = tt.games.find(family).SHEETS["cards"].phrasebook({}, [])
    assert nearest(book, prose, None)[0] == meant


THEIRS = """Card,Type,Qty,Mana,Power,HP,Rules text,Art
Imp,creature,9,1,2,1,Taunt,=A1
Seer,creature,3,2,1,1,Look into the future.,
"""


def test_new_from_a_sheet_asks_what_it_cannot_tell(tmp_path, monkeypatch, capsys):
    (tmp_path / "theirs.csv").write_text(THEIRS)
    command = ["new", str(tmp_path / "mine"), "--from", str(tmp_path / "theirs.csv")]
    monkeypatch.setattr("sys.stdin", answers := io.StringIO("duel\nmana\npower\nrules text\n"))
    assert main(command) != 0
    assert "Give --like with" in capsys.readouterr().err
    answers.isatty = lambda: True
    assert main([*command, "--column", "health=HP"]) == 0
    assert "'Taunt' is not understood" in capsys.readouterr().out
    top, imp, _ = load_workbook(tmp_path / "mine.xlsx")["Cards"].iter_rows()
    assert [cell.value for cell in top] == [
        "name",
        "kind",
        "count",
        "cost",
        "attack",
        "health",
        "effect",
        "Art",
    ]
    assert (imp[4].value, imp[7].value, imp[7].data_type) == (2, "=A1", "s")


def test_a_dropped_list_is_mended_by_choosing_and_becomes_a_game(monkeypatch):
    monkeypatch.setattr("widgets.lab.reporting.ReportPanel.run", lambda _: None)
    lab = opened(Lab(Circus))
    do(lab, "Choose a sheet", "Imps.csv", THEIRS.encode())
    do(lab, "A duel")
    for column, heading in {
        "cost": "Mana",
        "attack": "Power",
        "health": "HP",
        "effect": "Rules text",
    }.items():
        do(lab, f"“{column}” is in", heading)
    do(lab, "guard")
    do(lab, "Mark it as not modelled")
    assert "Not modelled, and so in no game: 'Seer'" in do(lab, "Start playtesting")
    lab = opened(Lab(Circus), after=lab)
    assert {(card.name, card.text) for card in lab.game.pile()} == {("Imp", duel.KEYWORDS["guard"])}
    assert (
        "left out of these games: Seer."
        in tt.simulate(lab.game, ["random"] * 2, 1, 1, 1)._repr_html_()
    )
    do(lab, "lab tab", "Print")
    assert "Look into the future." in downloaded(lab, "Download the cards to print")


@pytest.mark.slow
def test_the_report_sets_deck_against_deck_and_a_first_look_names_a_plain_fault():
    body = {"kind": "creature", "cost": 1, "count": 6, "attack": 1, "health": 1}
    rows = [
        body | {"name": "Ant", "deck": "ants"},
        body | {"name": "Ox", "deck": "oxen", "attack": 4},
    ]
    game = tt.load("duel", cards=rows, health=8)
    found = tt.report(game, ["random"] * 2, n=80, seed=1, jobs=1)
    assert "The deck oxen beats the deck ants." in [one.headline for one in found.findings]
    assert [(row["deck"], row["against"]) for row in found.tables["decks"]] == [
        ("ants", "oxen"),
        ("oxen", "ants"),
    ]

    rows = [
        body | {"name": "Ant", "count": 12},
        body | {"name": "Ox", "count": 1, "attack": 9, "health": 9},
    ]
    stop, seen = threading.Event(), []

    def read(so_far):
        seen.append({one.subject for one in so_far.findings if one.kind == "strong-card"})
        if len(seen) == 2:
            stop.set()

    stopped = tt.report(game.variant(cards=rows), n=100, seed=1, jobs=1, so_far=read, cancel=stop)
    assert (seen, stopped.findings) == ([set(), {"Ox"}], [])
