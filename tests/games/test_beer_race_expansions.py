"""Confrontation, Events and Characters, against their rulebook."""

from collections import Counter
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.engine.odds import odds
from tabletop.games.beer_race import terms as t
from tests.games.beer_race_table import Table, load


@pytest.fixture
def table():
    return Table(confrontation=True)


def names(faces):
    return [face["name"] for face in faces]


def test_the_box_has_the_rulebooks_seventy_cards():
    cards = tt.copies(load().box.cards)
    kinds = {"helpful": 14, "harmful": 14, "event": 24, "character": 18}
    assert Counter(card.kind for card in cards) == kinds
    assert len({card.row["effect"] for card in cards}) == 70
    assert any(card.tu for card in cards)
    assert any(card.actions > 1 for card in cards)


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize(
    ("players", "short", "size", "picks"),
    [
        (2, False, 8, [1, 2, 2, 2]),
        (3, False, 7, [1, 2, 2]),
        (4, False, 6, [1, 2, 2]),
        (2, True, 4, [1, 2]),
        (4, True, 4, [1, 2]),
    ],
)
def test_hand_sizes_and_the_rounds_of_a_draft(players, short, size, picks, draft):
    match = load(players, confrontation=True, short=short, draft=draft).start(5)
    pickers = []
    while match.view(0)["phase"] == "draft":
        pickers.append(match.to_move)
        match.play(match.moves()[0])
    assert pickers == [seat for n in picks * draft for seat in range(players) for _ in range(n)]
    hands = [names(match.view(seat)["hand"]) for seat in range(players)]
    assert [len(hand) for hand in hands] == [size] * players
    assert len(set().union(*hands)) == size * players


def test_packets_pass_to_the_left():
    match = load(3, confrontation=True, draft=True).start(5)
    packets = [names(match.view(seat)["packet"]) for seat in range(3)]
    for _ in range(3):
        match.play(match.moves()[0])
    for seat in range(3):
        assert names(match.view((seat + 1) % 3)["packet"]) == packets[seat][1:]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fresh_deal_keeps_what_a_drafter_has_seen(players):
    match = load(players, confrontation=True, draft=True).start(5)
    while match.view(0)["phase"] == "draft":
        match.play(match.moves()[0])
    seen = {name for packet in match.view(0)["passed"] for name in packet}
    hands = [match.sample(0, seed).racers[1].hand for seed in range(20)]
    assert len({frozenset(hand) for hand in hands}) > 1
    for seed, hand in enumerate(hands):
        assert not seen & {card.name for card in match.sample(0, seed).deck}
        # The next player took two cards from the first packet that was handed on.
        first = set(match.view(0)["passed"][0])
        assert len(first & set(map(str, hand))) == len(first & set(names(match.view(1)["hand"])))


def test_a_draft_keeps_its_secrets():
    assert "secrets stay secret" in tt.check_game(tt.load("beer-race", 3, draft=True), games=1)


def meet(table, blue, red):
    table.pack(table.blue, **blue)
    table.pack(table.red, **red)
    table.put(table.red, "Diest")
    table.play("bike:Diest")


def test_the_exchange_is_mandatory_free_and_chosen_by_the_arriver(table):
    meet(table, {"pale": 2}, {"abbey": 1, "dark": 1})
    assert (table.race.seat, table.offered()) == (0, ["exchange:pale:abbey", "exchange:pale:dark"])
    table.play("exchange:pale:abbey")
    assert table.offered() == ["done", "exchange:pale:dark"]  # what was received cannot go back
    table.play("done")
    assert table.backpack(table.blue) == {"abbey": 1, "pale": 1}
    assert table.backpack(table.red) == {"pale": 1, "dark": 1}
    assert [racer.tally[t.MEETINGS] for racer in table.race.racers] == [1, 1]
    assert (table.blue.clock, table.race.stats()["exchanges"]) == (3, 1)


@pytest.mark.parametrize(("mine", "theirs", "most"), [(5, 5, 3), (2, 5, 2), (5, 1, 1)])
def test_an_exchange_is_of_at_most_three_and_no_more_than_either_has(table, mine, theirs, most):
    meet(table, {"pale": mine}, {"dark": theirs})
    table.play(*["exchange:pale:dark"] * most)
    assert table.race.phase == t.ACT
    assert table.backpack(table.blue)["dark"] == table.backpack(table.red)["pale"] == most


@pytest.mark.parametrize(("blue", "red"), [({}, {"dark": 1}), ({"dark": 1}, {})])
def test_an_empty_backpack_means_no_exchange_and_no_toast(table, blue, red):
    meet(table, blue, red)
    assert (table.race.phase, table.blue.tally[t.MEETINGS]) == (t.ACT, 0)


def test_the_arriver_picks_one_of_several_rivals():
    table = Table(players=3, confrontation=True)
    table.put(table.race.racers[2], "Diest")
    table.pack(table.race.racers[2], brown=1)
    meet(table, {"pale": 1}, {"dark": 1})
    assert table.offered() == ["partner:1", "partner:2"]
    table.play("partner:2", "exchange:pale:brown")
    assert [racer.tally[t.MEETINGS] for racer in table.race.racers] == [1, 0, 1]


def test_a_card_is_offered_only_at_its_moment_and_also_out_of_turn(table):
    table.deal(table.blue, "Tailwind", "Express Train", "Headwind")
    table.deal(table.red, "Puncture", "Signal Failure", "Electric Bike")
    assert not [key for key in table.offered() if key.startswith("play")]
    table.play("bike:Diest")
    assert (table.race.seat, table.offered()) == (0, ["pass", "play:Tailwind"])
    table.play("pass")
    assert (table.race.seat, table.offered()) == (1, ["pass", "play:Puncture"])
    table.play("play:Puncture", "pass")
    assert (table.race.seat, table.offered()) == (
        0,
        ["pass", "play:Tailwind"],
    )  # a chance to answer
    table.play("pass")
    assert (table.blue.clock, table.race.discards) == (3 + 2, [table.card("Puncture")])


def test_a_rival_is_asked_even_with_nothing_that_fits(table):
    table.deal(table.red, "Signal Failure")
    table.play("bike:Diest")
    assert (table.race.seat, table.offered()) == (1, ["pass"])


def test_two_copies_of_a_card_are_one_choice():
    rows = [row | {"count": 2} for row in load().sheets["cards"]]
    table = Table(game=load(confrontation=True).variant(cards=rows))
    table.deal(table.blue, "Tailwind", "Tailwind")
    table.play("bike:Diest")
    assert table.offered() == ["pass", "play:Tailwind"]


def test_speed_ups_add_up_but_a_trip_takes_at_least_one_tu(table):
    table.deal(table.blue, "Tailwind", "Local Shortcut")
    table.act("bike:Liège", "Tailwind", "Local Shortcut")
    assert table.blue.clock == 6 - 2 - 1
    table.act("hitchhike:Huy", dice=[6])
    assert table.blue.clock == 3 + 1


def test_delays_add_up_and_prevail_over_every_speed_up(table):
    table.event("Tour of Flanders")
    table.character(table.blue, "The Racing Cyclist")
    table.deal(table.blue, "Tailwind")
    table.deal(table.red, "Puncture", "Roadworks")
    table.act("bike:Liège", "Tailwind", "Puncture", "Roadworks")
    assert table.blue.clock == 6 + 2 + 1


def test_a_move_cancelled_for_lack_of_time_costs_the_delay_alone(table):
    table.blue.clock, table.red.clock = 20, 24
    table.deal(table.red, "Puncture")
    table.act("bike:Diest", "Puncture")
    assert (table.where(table.blue), table.blue.clock) == ("Leuven", 22)


def test_a_ban_stops_the_action_for_nothing_and_beats_a_permission(table):
    table.event("Market Day")
    table.deal(table.red, "Mice in the Larder")
    table.act("cheese", "Mice in the Larder")
    assert (table.blue.clock, table.points(table.blue), table.race.seat) == (0, {}, 0)
    assert "cheese" not in table.offered()


def test_a_card_lasts_its_number_of_actions(table):
    table.deal(table.blue, "Tasting Notes")
    scored = []
    for place in ("Leuven", "Aalst", "Ath", "Huy"):
        table.put(table.blue, place)
        table.act("taste", "Tasting Notes")
        table.act("buy:1")  # other actions do not count
        scored.append(table.points(table.blue)["tastings"])
    assert scored == [3, 6, 9, 11]


def test_a_card_lasts_until_the_disc_is_strictly_past_its_token(table):
    table.deal(table.red, "Stolen Saddle")
    table.act("bike:Diest", "Stolen Saddle")
    table.blue.clock = 3
    table.act("taste")
    assert "bike:Diest" not in table.offered()
    table.act("buy:1")
    assert "bike:Diest" in table.offered()


def test_stopping_for_the_day_takes_the_disc_past_a_token(table):
    table.deal(table.red, "Stolen Saddle")
    table.act("bike:Diest", "Stolen Saddle")
    table.play("rest")
    assert not table.blue.lasting


def test_the_forecast_follows_the_cards_played(table):
    table.deal(table.blue, "Cardboard Sign")
    table.deal(table.red, "Sudden Downpour", "Puncture")
    table.play("hitchhike:Diest", "pass")
    assert odds(table.race, None)["lift"] == Fraction(1, 2)
    table.play("play:Sudden Downpour", "pass")
    assert odds(table.race, None)["lift"] == Fraction(1, 6)
    table.deal(table.blue, "Tailwind")
    table.play("play:Cardboard Sign")
    assert odds(table.race, None)["lift"] == Fraction(2, 3)


def test_unplayed_cards_score_and_never_exchanging_costs_five(table):
    table.last_day()
    table.put(table.blue, "Grand-Place")
    table.deal(table.blue, "Tailwind", "Puncture", "Headwind")
    table.play("rest")
    assert table.points(table.blue) == {"cards": 3, "penalties": -5}


def test_events_are_face_up_before_characters_are_chosen():
    view = tt.load("beer-race").start(2).view(0)
    assert (view["phase"], len(set(names(view["events"]))), len(view["offer"])) == (
        "character",
        3,
        2,
    )


def test_an_event_applies_to_everyone_on_its_day_alone():
    table = Table()
    events = ("Heatwave", "Rail Strike", "Morning Fog")
    table.race.events = [table.card(name) for name in events]
    for trains, start in ((False, 24), (True, 56 + 3)):
        table.play("rest", "rest")
        for racer in table.race.racers:
            kinds = {move.kind for move in table.race.trips_open(racer)}
            assert ("public-transport" in kinds, racer.clock) == (trains, start)


def test_characters_are_secret_until_all_have_chosen():
    match = load(characters=True).start(2)
    first = match.moves()[0]
    match.play(first)
    assert first.card.name not in str((match.view(1), match.log(1)))
    match.play(match.moves()[0])
    assert match.view(1)["racers"][0]["character"]["name"] == first.card.name


def test_every_character_has_all_four_parts():
    for card in tt.copies(load().box.cards, "character"):
        assert set(card.parts) == {"strength", "weakness", "majority", "goal"}
        assert card.points > 0


@pytest.mark.parametrize(("mine", "theirs", "points"), [(3, 2, 5), (3, 3, 0), (0, 0, 0)])
def test_a_majority_must_be_strict(mine, theirs, points):
    table = Table("Grand-Place", players=3)
    table.last_day()
    table.character(table.blue, "The Cheesemonger")
    table.blue.tally[t.CHEESES], table.race.racers[2].tally[t.CHEESES] = mine, theirs
    table.play("rest")
    assert table.blue.points[t.FOR_CHARACTER] == points


@pytest.mark.parametrize(("places", "points"), [(["Chimay"], 0), (["Chimay", "Dinant"], 7)])
def test_a_personal_goal_needs_all_its_visits(places, points):
    table = Table("Grand-Place")
    table.last_day()
    table.character(table.blue, "The Cheesemonger")
    table.blue.visited = sum(1 << table.box.place_at[place] for place in places)
    table.play("rest")
    assert table.blue.points[t.FOR_CHARACTER] == points
