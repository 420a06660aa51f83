"""Components, steps and choices, and the phrases that use them."""

from collections import Counter

import pytest

import tabletop as tt
from tabletop.engine.declared.components import Grid
from tabletop.playtest.experiments.parameters import parameters
from tests.declared import fleets
from tests.declared.jewellers import Jewellers
from tests.declared.small_games import Hexes, Squares, Yacht
from tests.declared.test_audit import game_of
from widgets.table.places import parts
from widgets.table.shapes import shapes

HEAD = "name,kind,count,faction,cost,defence,effect,ally,scrap\n"


def fleet_of(*rows):
    cells = [dict(zip(HEAD.strip().split(","), row.split(","), strict=True)) for row in rows]
    return tt.load(fleets.Fleets, cards=cells)


@pytest.mark.parametrize("game", [Jewellers, fleets.Fleets, Squares, Hexes, Yacht])
@pytest.mark.slow
def test_a_declared_game_passes_every_check(game):
    assert len(tt.check_game(game, games=1)) == 11


def test_a_market_is_refilled_from_its_own_tier_and_tokens_are_conserved():
    match = tt.load(Jewellers, players=3).start(1)
    card = match.state.market[1][2]
    match.play(f"reserve:{card}")
    state, view = match.state, match.view(1)
    assert [{one.row["tier"] for one in row} for row in state.market] == [{1}, {2}, {3}]
    assert (view["decks"], list(map(len, view["market"]))) == ([16, 15, 16], [4, 4, 4])
    assert (state.reserved[0], state.gems[0]["gold"], state.bank["gold"]) == ([card], 1, 4)

    class Minting(Jewellers.RULES):
        def take(self, gems):
            self.gems[self.seat]["red"] += 1
            self.pass_turn()
            self.finish([0])

    with pytest.raises(tt.TabletopError, match="made red of bank"):
        tt.check_game(type("Mint", (Jewellers,), {"RULES": Minting}), games=1)


def test_an_empty_deck_takes_its_own_discards_and_no_more_is_dealt_than_there_is():
    match = fleet_of("Tug,starter,7,none,0,0,trade 1,,").start(1)
    while match.state.turns < 1:
        match.play(match.moves()[0])
    view = match.view(0)
    assert (len(view["hand"]), view["decks"][0], view["discards"][0]) == (5, 2, [])
    assert view["hands"][1] == ["?"] * 5
    assert len(fleet_of("Tug,starter,2,none,0,0,,,").start(1).view(0)["hand"]) == 2


def test_an_effect_asks_the_rival_midway_and_then_goes_on():
    match = fleet_of("Raider,starter,10,none,0,0,discard 2; combat 3,,").start(1)
    match.play("play:Raider")
    for left in (5, 4):
        view = match.view(1)
        assert (match.to_move, view["asked_to"], view["combat"]) == (1, "discard", 0)
        assert len(view["hand"]) == left
        assert parts(match.game, view, match.moves()[0]) == [("hands", 1, "Raider")]
        match = tt.games.loads(match.dumps(), match.game)  # the queue outlasts a save
        match.play("Discard Raider")
    assert (match.to_move, match.view(0)["combat"]) == (0, 3)
    match.play("play:Raider")
    match.play("Discard Raider")
    match.play("Discard Raider")
    match.play("play:Raider")
    match.play("Discard Raider")  # the last, so the second question has no answer and is not put
    assert (match.to_move, match.view(0)["combat"]) == (0, 9)


def test_steps_that_a_step_queues_come_before_those_that_were_due():
    class Telling(tt.State):
        told = tt.Zone()

        def setup(self, chance):
            self.then(self.tell, "ab")
            self.ask(0, "tell", ["c"], optional=True)
            self.then(self.tell, "d")

        def tell(self, letters):
            self.told.append(letters[0])
            if letters[1:]:
                self.then(self.tell, letters[1:])

        def moves(self):
            return [tt.Move("pass_turn")]

        def scores(self):
            return [0]

    for answer, told in (("Tell c", "abcd"), ("Do not tell", "abd")):
        match = tt.load(game_of(Telling)).start(1)
        assert [move.label for move in match.moves()] == ["Tell c", "Do not tell"]
        match.play(answer)
        assert "".join(match.state.told) == told


def test_triggers_conditions_and_further_columns_are_carried_out():
    game = fleet_of(
        "Dock,base,1,red,0,4,When you play a SHIP : combat 1,trade 5,",
        "Envoy,starter,9,red,0,0,if bases ≥ 1: trade 2; if bases != 1: heal 1,,",
    )
    dock, envoy = game.pile(name="Dock")[0], game.pile(name="Envoy")[0]
    assert dock.text == "Whenever you play a ship, +1 combat. Ally: +5 trade."
    assert dock.row["effect"] == "when you play a ship: combat 1"
    assert envoy.row["effect"] == "if bases >= 1: trade 2; if bases != 1: heal 1"
    assert {"Dock.ally", "Envoy.effect2"} <= parameters(game).keys()
    state, chance = game.start(1).state.copy(), tt.Chance()
    state.apply(tt.Move("play", card=envoy), chance)
    assert (state.trade, state.combat, state.authority[0]) == (0, 0, 31)
    state.hands[0].append(dock)
    state.apply(tt.Move("play", card=dock), chance)
    state.apply(tt.Move("play", card=envoy), chance)
    assert (state.trade, state.combat, state.authority[0]) == (7, 1, 31)


@pytest.mark.parametrize(
    ("effect", "ally", "said"),
    [
        ("if basis >= 2: draw 2", "", "cannot count 'basis'. Did you mean 'bases'"),
        ("if bases: draw 2", "", "A condition is like 'if bases >= 2'"),
        ("when you play a sheep: combat 1", "", "Did you mean 'when you play a ship'"),
        ("if bases > 1: if bases < 3: draw 1", "", "one trigger and one condition"),
        ("if bases > 1:", "", "needs a phrase after"),
        ("", "combt 2", "ally.*Did you mean 'combat {n}'"),
    ],
)
def test_every_part_of_every_effect_column_is_checked(effect, ally, said):
    with pytest.raises(tt.SheetError, match=said):
        fleet_of(f"Tug,starter,9,none,0,0,{effect},{ally},")


def test_n_and_m_are_the_slots_of_those_names():
    phrase = tt.Phrase("swap", "pay {m} for {n}", "Pay {m} for {n}.")
    sheet = tt.Sheet("name,effect\nTrade,pay 3 for 7\n", phrases=[phrase])
    (effect,) = sheet.pile({"cards": sheet.read(None, {})})[0].effects
    assert (effect.m, effect.n) == (3, 7)


def test_grids_know_their_neighbours_and_lines():
    squares, hexes = Grid(6, 7), Grid(5, 5, shape="hex")
    assert (len(Grid(3, 3).lines(3)), len(squares.lines(4))) == (8, 69)
    assert squares.neighbours(0) == [1, 7]
    assert squares.neighbours(13, diagonal=True) == [5, 6, 12, 19, 20]
    assert hexes.neighbours(12) == [6, 7, 11, 13, 16, 17]
    assert hexes.neighbours(7) == [2, 3, 6, 8, 12, 13]
    steps = Counter(frozenset(line) for line in hexes.lines(2))
    assert steps == Counter({frozenset((a, b)) for a in range(25) for b in hexes.neighbours(a)})
    assert {line for line in hexes.lines(3) if line[1] == 12} == {
        (11, 12, 13),
        (6, 12, 17),
        (7, 12, 16),
    }


@pytest.mark.parametrize(
    ("declared", "said"),
    [
        (lambda: {"hands": tt.Zone(per="seat", seen_by="owner")}, "source='deck'"),
        (lambda: {"hand": tt.Zone(seen_by="owner", source="deck")}, "needs per='seat'"),
        (lambda: {"deck": tt.Zone(seen_by="nobody", refill="bin")}, r"bin = tt.Zone\(per=None\)"),
        (lambda: {"row": tt.Zone(refill="deck")}, "slots=5"),
        (lambda: {"gems": tt.Tokens("red", source="bank")}, "bank = tt.Tokens"),
        (lambda: {"lives": tt.Counter(per="player")}, "per is 'seat'"),
    ],
)
def test_a_wrong_declaration_says_what_to_write(declared, said):
    with pytest.raises(tt.TabletopError, match=said):
        type("Wrong", (tt.State,), declared())


def test_nothing_that_is_in_a_view_is_drawn_face_down():
    class Open(tt.State):
        def setup(self, chance):
            self.deck, self.discards, self.rolls = [1, 2], 3, 4
            self.hands, self.tiers = [[n] for n in range(self.game.players)], [[], [], []]

        def scores(self):
            return [0] * self.game.players

    game = tt.load(game_of(Open, player_counts=(3, 2)), players=3)
    drawn = shapes(game, game.start(1).view(0))
    assert {shape["shape"] for shape in drawn.values()} == {"plain"}
    assert [key for key in drawn if "owners" in drawn[key]] == ["hands"]
