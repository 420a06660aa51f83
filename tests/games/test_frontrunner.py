from collections import Counter
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.engine.chance import scripted
from tabletop.engine.log import Log
from tabletop.games.frontrunner.sheets import PHRASES
from tabletop.playtest.conformance.checks import random_match

GAME = tt.load("frontrunner")
DEMOCRAT, REPUBLICAN = 0, 1


def card(name, game=GAME):
    return next(card for card in game.box.cards if card.name == name)


def election(seat=DEMOCRAT, hand=(), game=GAME, mates=(), **markers):
    """A seat at the start of a turn, with no events left in the draw pile."""
    state = game.deal(scripted([1]), Log())
    state.events_in_pile = 0
    state.hands[seat][: len(hand)] = [card(name, game) for name in hand]
    state.mates = [card(name) for name in mates]
    for code, marker in markers.items():
        state.markers[game.box.codes.index(code)] = marker
    state.begin_turn(seat)
    return state


def play(state, key, *dice):
    state.apply(next(move for move in state.moves() if move.key == key), scripted(dice))


def square(state, code):
    track = next(track for track in state.view(None)["states"] if track["code"] == code)
    return "DR"[track["holder"]] + str(track["square"])


def finish_turn(state, campaign="campaign:ME"):
    """Returns the number of campaigns that were made."""
    seat, campaigns = state.seat, 0
    while state.seat == seat and not state.over:
        campaigns += state.phase == "campaign"
        play(state, campaign if state.phase == "campaign" else state.moves()[0].key, 1, 1, 1)
    return campaigns


def event(state, name, *dice):
    state.events = [card(name)]
    state.resolve_event(scripted(dice), "Event:")


def test_the_deck_has_the_rulebooks_counts_and_uses_every_phrase():
    counts = Counter((card.kind, card.row["party"]) for card in tt.copies(GAME.box.cards))
    assert counts == {
        ("strategy", ""): 74,
        ("event", ""): 17,
        ("running-mate", "Democrat"): 8,
        ("running-mate", "Republican"): 8,
    }
    used = {effect.name for card in GAME.box.cards for effect in card.effects}
    assert used == {phrase.name for phrase in PHRASES}


def test_the_game_starts_level_with_five_cards_each():
    match = GAME.start(1)
    assert match.scores == (269, 269)
    assert GAME.box.safe == [141, 141]
    assert match.view(0)["hand_sizes"] == [5, 5]
    assert match.view(0)["draw_pile"] == 36 + 5 + 1


@pytest.mark.parametrize(("face", "starter"), [(3, DEMOCRAT), (4, REPUBLICAN)])
def test_the_dies_colour_picks_the_starter(face, starter):
    assert GAME.deal(scripted([face])).seat == starter


def test_the_rulebooks_example_turn():
    state = election(hand=["Border Town Hall"])
    play(state, "play:Border Town Hall")
    assert (square(state, "AZ"), square(state, "KY")) == ("D1", "R10")
    assert state.scores() == [280, 258]
    play(state, state.moves()[0].key)
    state.campaign(GAME.box.codes.index("FL"), scripted([2]))
    assert square(state, "FL") == "R1"

    class EventFirst(tt.Chance):
        def pick(self, n, stream="pick"):
            return 0

    state.events, state.events_in_pile = [card("Tax Revolt")], 1
    state.carry_on(EventFirst())
    assert [square(state, code) for code in ("AZ", "FL", "KY", "IL")] == ["R1", "R2", "R10", "D6"]
    assert len(state.hands[DEMOCRAT]) == 5
    assert state.seat == REPUBLICAN


def test_a_card_works_the_other_way_for_the_republican():
    state = election(REPUBLICAN, ["Border Town Hall"])
    play(state, "play:Border Town Hall")
    assert (square(state, "AZ"), square(state, "KY")) == ("R8", "R6")


def test_effects_on_a_state_add_up_before_the_edge_holds_them():
    game = GAME.variant(blanks=[{"name": "Mine", "kind": "strategy", "effect": "IL +9; IL -4"}])
    state = election(hand=["Mine"], game=game)
    play(state, "play:Mine")
    assert square(state, "IL") == "D10"


@pytest.mark.parametrize(
    ("seat", "after"), [(DEMOCRAT, ["D6", "D3", "R4"]), (REPUBLICAN, ["D7", "D1", "R3"])]
)
def test_a_zone_card_moves_whole_zones(seat, after):
    state = election(seat, ["Read Aloud at Story Time"])
    play(state, "play:Read Aloud at Story Time")
    assert [square(state, code) for code in ("IL", "PA", "GA")] == after


@pytest.mark.parametrize(("face", "after"), [(1, "D4"), (6, "R4")])
def test_the_dies_colour_decides_a_card(face, after):
    state = election(hand=["Live Debate in Miami"])
    play(state, "play:Live Debate in Miami", face)
    assert square(state, "FL") == after


def test_campaign_odds_follow_the_distance_to_the_centre():
    match = GAME.start(1)
    match.steps[0] = match.steps[0]._replace(state=election())
    match.state.phase = "campaign"
    flips = [match.odds(f"campaign:{code}")["flip"] for code in ("WI", "FL", "AZ", "PA")]
    assert flips == [1, Fraction(1, 3), 0, 0]


@pytest.mark.parametrize(
    ("name", "now", "rival", "later"),
    [
        ("Red-Eye Flight", 3, 1, 1),
        ("Ground Their Jet", 1, 0, 1),
        ("Week of Fundraising Dinners", 0, 1, 4),
    ],
)
def test_cards_change_how_often_a_player_campaigns(name, now, rival, later):
    state = election(hand=[name, "Fix the Beltway", "Friday Fish Fry"])
    state.hands[REPUBLICAN][0] = card("Early Bird Special")
    assert [finish_turn(state) for _ in range(3)] == [now, rival, later]


def test_events_can_favour_the_die_the_leader_or_the_trailer():
    state = election()
    event(state, "Hot Microphone")
    assert square(state, "PA") == "D2"  # level, so nobody trails
    event(state, "Hurricane Season", 5)
    assert square(state, "FL") == "R5"
    state = election(WI=0)
    event(state, "Bumper Harvest")
    event(state, "Hot Microphone")
    assert (square(state, "MN"), square(state, "PA")) == ("D5", "R1")


def test_running_mates_keep_working():
    state = election(mates=["The Desert Astronaut", "The Unflappable Judge"])
    assert square(state, "AZ") == "R3"
    event(state, "Sun Belt Boom")
    assert (square(state, "GA"), square(state, "NV")) == ("R3", "D4")  # it shields only red states
    event(state, "Tax Revolt")  # a shield holds off only what hurts its own party
    assert square(state, "GA") == "R4"

    state = election(mates=["The Tireless Teacher", "The Barnstormer"])
    for code in ("FL", "GA"):
        state.campaign(GAME.box.codes.index(code), scripted([4]))
    assert (square(state, "FL"), square(state, "GA")) == ("R1", "R3")
    state.last_turns = 1
    state.begin_turn(REPUBLICAN)
    assert state.campaigns == 4

    state = election(mates=["The Late Bloomer", "The Radio Host"], WI=5)
    state.events = [card("Partisan Summer")]
    state.election_day(scripted([]))
    assert (square(state, "OH"), state.winners) == ("R1", (DEMOCRAT,))


def test_a_tie_takes_more_events_and_is_a_draw_when_they_run_out():
    state = election()
    state.events = [card("Partisan Summer")] * 3
    state.election_day(scripted([]))
    assert (state.over, state.winners, state.events) == (True, (), [])
    for seed in range(4):
        state = election()
        state.events = [card("Partisan Summer"), card("Health Care Scare")]
        state.election_day(scripted([], seed))
        assert state.winners == (DEMOCRAT,)


def test_the_convention_is_the_thirteenth_card_and_picks_are_secret():
    match, player = GAME.start(3), tt.bot("random", 3)
    while match.moves()[0].kind != "running-mate":
        match.play(player.choose(match))
    drawer = match.to_move
    assert match.view(None)["draw_pile"] == 42 - 13
    assert len(match.moves()) == 4
    pick = match.moves()[0]
    match.play(pick)
    assert pick.card.name not in str([match.view(1 - drawer), match.log(1 - drawer)])
    match.play(match.moves()[0])
    assert match.view(None)["running_mates"][drawer]["name"] == pick.card.name
    assert match.view(None)["hand_sizes"] == [5, 5]
    assert match.to_move == 1 - drawer
    assert match.stats["convention_turn"] == match.stats["turns"]


def turns_by_seat(match):
    plays = Counter(step.seat for step in match.steps[1:] if step.move.kind == "play")
    seats = match.game.players
    return [plays[(match.stats["starter"] + n) % seats] for n in range(seats)]


def test_both_sides_get_ten_turns_and_all_five_events():
    for seed in range(20):
        match = random_match(GAME, seed)
        assert (turns_by_seat(match), match.stats["events"]) == ([10, 10], 5)
        assert match.view(None)["hand_sizes"] == [3, 3]


def test_the_literal_ending_sometimes_gives_the_starter_another_turn():
    game = GAME.variant(literal_ending=True)
    turns = {tuple(turns_by_seat(random_match(game, seed))) for seed in range(40)}
    assert turns == {(10, 10), (11, 10)}


def test_four_players_win_as_partners_and_keep_their_hands_apart():
    match = random_match(GAME.variant(players=4), 2)
    assert turns_by_seat(match) == [6, 6, 5, 5]
    assert match.winners in ((0, 2), (1, 3))
    assert match.scores[:2] == match.scores[2:]
    start = match.rewound(0)
    assert start.view(2)["hand"][0]["name"] not in str(start.view(0))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "turns"),
    [
        ({"strategy_cards": 20, "events": 3}, 12),
        ({"strategy_cards": 4, "events": 0}, 4),
        ({"strategy_cards": 64, "events": 16}, 34),
        ({"hand_size": 7, "discards": 2}, 14),
        ({"hand_size": 1, "discards": 0}, 38),
    ],
)
def test_variations(options, turns):
    game = GAME.variant(**options)
    tt.check_game(game, games=1)
    stats = random_match(game, 1).stats
    assert stats["turns"] == turns
    assert stats["convention_turn"] > 0


def test_neutral_names_leave_no_party_in_sight():
    match = random_match(GAME.variant(neutral_names=True), 1)
    shown = str([match.view(0), match.log(0), match.history_rows()])
    assert "Blue Party" in shown
    assert "Democrat" not in shown
    assert "Republican" not in shown


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"strategy_cards": 30}, "multiple of 4"),
        ({"strategy_cards": 68}, "too small"),
        ({"events": 17}, "1 for the end"),
        ({"discards": 5}, "less than “Cards in a hand”"),
        ({"blanks": [{"name": n, "kind": "strategy", "effect": "FL +1"} for n in "abcde"]}, "4"),
        ({"blanks": [{"name": "a", "kind": "strategy", "effect": "Florda +1"}]}, "'Florida'"),
    ],
)
def test_what_cannot_be_played_is_refused(settings, message):
    with pytest.raises(tt.TabletopError, match=message):
        GAME.variant(**settings)
