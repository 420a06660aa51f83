"""The stand-in base game, its sheets and its bot."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import tabletop as tt
from tabletop.bots.playout import play_out
from tabletop.engine.chance import Seeded
from tabletop.engine.odds import odds
from tabletop.games.beer_race import terms as t
from tests.games.beer_race_table import Table, load


def test_the_map_is_as_the_rulings_describe_it():
    box = load().box
    home, *breweries = box.places
    assert home.name == "Grand-Place"
    assert len(breweries) == 40
    assert sum(place.row["region"] == "Brussels" for place in breweries) == 6
    assert Counter(place.row["sort"] for place in breweries)["abbey"] == 5
    assert {place.row["sort"] for place in breweries} == set(t.SORTS)
    assert 0 < sum(place.cheese for place in breweries) < 40
    assert (box.days, load(short=True).box.days) == ([24, 32, 24], [24, 24])


def test_a_lift_is_the_fastest_way_on_every_route_that_has_one():
    for route in load().sheets["routes"]:
        others = [route[way] for way in ("bike", "transport") if route[way]]
        assert route["hitchhike"] < min(others)


def test_the_racer_furthest_back_acts_until_ahead_of_everyone():
    table = Table(players=3)
    table.red.clock, table.race.racers[2].clock = 3, 1
    table.play("bike:Mechelen")
    assert table.race.seat == 0  # past Green, but not Red
    table.play("taste")
    assert table.race.seat == 0  # level with Red is not ahead
    table.play("cheese")
    assert (table.race.seat, table.race.turns) == (2, 1)


def test_of_two_discs_on_a_space_the_first_there_goes_first():
    table = Table(players=3)
    table.race.order = [2, 1, 0]
    table.red.clock = table.race.racers[2].clock = 1
    table.play("bike:Mechelen")
    assert table.race.seat == 2


def test_an_action_must_fit_in_the_day():
    table = Table()
    table.blue.clock, table.red.clock = 23, 24
    assert not [key for key in table.offered() if key.startswith(("bike", "public"))]
    assert {"taste", "hitchhike:Diest", "rest"} <= set(table.offered())
    assert "hitchhike:Liège" not in table.offered()


def test_cycling_needs_a_low_level_and_every_four_tu_lower_it():
    table = Table()
    table.blue.level = 5
    assert "bike:Diest" not in table.offered()
    table.blue.level = 4
    table.play("bike:Diest")
    assert (table.blue.clock, table.blue.level) == (3, 4)
    table.play("bike:Geel")
    assert (table.blue.clock, table.blue.level, table.blue.pedalled) == (5, 3, 1)


@pytest.mark.parametrize(("die", "time"), [(1, 4), (2, 2), (6, 2)])
def test_public_transport_is_two_late_on_a_one(die, time):
    table = Table()
    table.play("public-transport:Diest", dice=[die])
    assert (table.where(table.blue), table.blue.clock) == ("Diest", time)


def test_a_late_train_that_would_outrun_the_day_costs_its_delay_alone():
    table = Table()
    table.blue.clock, table.red.clock = 21, 24
    table.play("public-transport:Diest", dice=[1])
    assert (table.where(table.blue), table.blue.clock) == ("Leuven", 23)


def test_one_carried_beer_can_be_tasted_aboard_in_no_time():
    table = Table()
    table.pack(table.blue, dark=2)
    table.play("public-transport:Diest", dice=[4])
    assert table.offered() == ["pass:aboard", "taste:dark"]
    table.play("taste:dark")
    assert (table.blue.clock, table.blue.level, table.backpack(table.blue)) == (2, 2, {"dark": 1})
    assert "taste" in table.offered()


@pytest.mark.parametrize(("die", "place", "time"), [(3, "Leuven", 2), (4, "Diest", 1)])
def test_hitchhiking_works_on_four_or_more(die, place, time):
    table = Table()
    table.play("hitchhike:Diest", dice=[die])
    assert (table.where(table.blue), table.blue.clock) == (place, time)


def test_an_offer_adds_a_face_and_is_paid_only_for_a_lift():
    table = Table()
    table.pack(table.blue, pale=3, dark=1)
    table.play("hitchhike:Diest:2", dice=[1])
    assert table.backpack(table.blue) == {"pale": 3, "dark": 1}
    table.play("hitchhike:Diest:2", dice=[2])
    assert (table.where(table.blue), table.backpack(table.blue)) == (
        "Diest",
        {"pale": 1, "dark": 1},
    )


def test_the_odds_of_each_way_to_travel():
    table = Table()
    table.pack(table.blue, pale=1)
    sixths = {
        "bike:Diest": {},
        "public-transport:Diest": {"on time": 5, "delayed": 1},
        "hitchhike:Diest": {"lift": 3, "no lift": 3},
        "hitchhike:Diest:1": {"lift": 4, "no lift": 2},
    }
    for key, faces in sixths.items():
        assert odds(table.race, table.move(key)) == {k: Fraction(n, 6) for k, n in faces.items()}
    assert "hitchhike:Diest:2" not in table.offered()


def test_each_thing_at_a_brewery_takes_a_tu_and_is_done_once():
    table = Table("Rochefort")
    table.play("taste", "buy:3", "cheese")
    assert (table.blue.clock, table.blue.level) == (3, 2)
    assert table.points(table.blue) == {"tastings": 4, "backpack": 3, "cheese": 3}
    assert not {"taste", "buy:1", "cheese"} & set(table.offered())
    assert "cheese" not in Table("Leuven").offered()
    assert not {"taste", "buy:1", "cheese"} & set(Table("Grand-Place").offered())


def test_the_backpack_holds_eight_and_a_set_scores_extra():
    table = Table("Rochefort")
    table.pack(table.blue, pale=2, brown=2, dark=2)
    assert [key for key in table.offered() if key.startswith("buy")] == ["buy:1", "buy:2"]
    table.play("buy:2")
    assert table.points(table.blue) == {"backpack": 8 + 2 * 3}


def test_tasting_all_four_sorts_scores_variety():
    table = Table()
    for place in ("Leuven", "Diest", "Geel", "Westmalle"):
        assert "variety" not in table.points(table.blue)
        table.put(table.blue, place)
        table.play("taste")
    assert table.points(table.blue) == {"tastings": 2 + 2 + 3 + 4, "variety": 4}


def test_a_brewery_scores_once_with_a_bonus_for_the_first_there():
    table = Table("Diest")
    table.red.clock = 5
    table.play("bike:Hasselt", "bike:Diest", "bike:Hasselt")
    assert table.points(table.blue) == {"visits": 2 + 1, "firsts": 2}
    table.put(table.red, "Leuven")
    table.play("bike:Diest")
    assert table.points(table.red) == {"visits": 1}


def test_arriving_forces_a_toast_with_everyone_there():
    table = Table(players=3)
    for rival in table.race.racers[1:]:
        table.put(rival, "Diest")
    table.play("bike:Diest")
    assert [table.points(racer)["meetings"] for racer in table.race.racers] == [4, 2, 2]
    assert table.blue.clock == 3


def test_the_cheers_track_ends_and_nobody_toasts_at_the_grand_place():
    table = Table("Uccle")
    table.play("bike:Grand-Place")
    assert table.blue.tally[t.MEETINGS] == 0
    table.put(table.red, "Uccle")
    table.blue.tally[t.MEETINGS] = 5
    table.play("bike:Uccle")
    assert "meetings" not in table.points(table.blue)
    assert table.points(table.red) == {"meetings": 2}


@pytest.mark.parametrize(("level", "after", "late"), [(3, 0, 0), (6, 2, 0), (7, 3, 2), (9, 5, 6)])
def test_a_night_clears_four_and_too_much_means_a_late_start(level, after, late):
    table = Table()
    table.blue.level = level
    table.play("rest", "rest")
    assert (table.race.day, table.blue.level, table.blue.clock) == (1, after, 24 + late)


def test_far_too_much_ends_the_day():
    table = Table()
    table.blue.level = 9
    table.play("taste")
    assert (table.blue.clock, table.race.seat) == (24, 1)


def test_four_objectives_are_open_and_the_queue_moves_up():
    view = load().start(3).view(0)
    assert (len(view["objectives"]), len(view["queue"])) == (4, 4)
    table = Table("Bruges")
    names = ("Sea Air", "Five Towers", "Gift Box", "Thumbs Up", "Pilgrimage", "Heavy Load")
    cards = [table.card(name) for name in names]
    table.race.open, table.race.queue, table.race.objective_pile = cards[:4], cards[4:5], cards[5:]
    table.play("bike:Ostend")
    assert table.points(table.blue)["objectives"] == 7
    assert (table.race.open, table.race.queue) == (cards[1:5], cards[5:])


def test_the_last_day_has_new_objectives_that_all_score_at_the_end():
    table = Table("Grand-Place")
    table.play(*["rest"] * 4)
    assert [card.kind for card in table.race.open] == ["final"] * 4
    assert not table.race.queue
    table.race.open = [table.card("Cheese Cellar")]
    for racer in (table.blue, table.red):
        racer.tally[t.CHEESES] = 8
    table.play("rest")
    assert table.race.scores() == [0, 0]
    table.play("rest")
    assert [table.points(racer)["objectives"] for racer in table.race.racers] == [7, 7]
    assert table.race.winners == (0, 1)


def test_ending_away_costs_fifteen_and_never_toasting_five():
    table = Table()
    table.last_day()
    table.red.tally[t.MEETINGS] = 1
    table.play("rest")
    assert (table.race.scores(), table.race.winners) == ([-20, 0], (1,))
    assert table.race.stats()["stranded"] == 1


def test_a_tie_goes_to_more_visits():
    table = Table("Grand-Place")
    table.last_day()
    table.red.tally[t.VISITS] = 1
    table.play("rest")
    assert table.race.winners == (1,)


def test_in_the_short_game_each_starts_at_a_brewery_of_their_own():
    match = load(3, short=True).start(1)
    order = match.view(0)["order"]
    for seat, place, choices in zip(
        order[::-1], ("Orval", "Mons", "Huy"), (40, 39, 38), strict=True
    ):
        assert (match.to_move, len(match.moves())) == (seat, choices)
        match.play(f"start:{place}")
    assert match.to_move == order[0]
    assert match.scores[order[-1]] == 5 + 1


@pytest.mark.parametrize("switches", list(product([False, True], repeat=4)), ids=str)
@pytest.mark.slow
def test_every_mix_of_expansions_plays_to_the_end(switches):
    options = dict(zip(("confrontation", "events", "characters", "short"), switches, strict=True))
    for players, draft in ((2, False), (3, True), (4, False)):
        game = load(players, draft=draft, **options)
        bots = ["greedy"] + ["random"] * (players - 1)
        match = tt.simulate(game, bots, n=1, seed=players, jobs=1).replay(0)
        view = match.view(0)
        assert match.over
        assert match.winners
        assert view["day"] == 3 - options["short"]
        assert len(view["events"]) == view["day"] * options["events"]
        assert bool(view["racers"][0]["character"]) == options["characters"]
        held = sum(racer["hand_size"] for racer in view["racers"])
        assert bool(held + match.stats["cards_played"]) == options["confrontation"]
        assert [sum(racer["points"].values()) for racer in view["racers"]] == list(match.scores)


def test_the_trips_offered_are_exactly_those_that_fit_and_are_allowed():
    """The rules take a short cut when there is time to spare, which must change nothing."""

    def checking(view, moves, rng):
        racer = view["racers"][view["seat"]]
        if view["phase"] == "act":
            left, rules = view["days"][view["day"] - 1] - racer["time"], racer["rules"]
            closed = racer["banned"] + ["bike"] * (racer["level"] > rules["bike limit"])
            expected = {
                f"{kind}:{route[end]}"
                for route in game.sheets["routes"]
                for start, end in (("from", "to"), ("to", "from"))
                for kind, way in zip(t.ACTIONS, ("bike", "transport", "hitchhike"), strict=False)
                if route[start] == racer["place"] and route[way] and kind not in closed
                if route[way] + rules[f"{way} time"] <= left
            }
            assert {m.key for m in moves if m.target >= 0 and not m.data.amount} == expected
        return rng.choice([move for move in moves if move.kind != "rest"] or moves)

    game = tt.load("beer-race")
    assert len(tt.simulate(game, [checking] * 2, n=6, seed=1, jobs=1).played) == 6


def changed(sheet, key, **values):
    rows = load().sheets[sheet]
    return {sheet: [row | values if key in row.values() else row for row in rows]}


def test_the_numbers_come_from_their_sheet():
    table = Table(game=load().variant(**changed("numbers", "lift faces", value=5)))
    assert odds(table.race, table.move("hitchhike:Diest"))["lift"] == Fraction(5, 6)


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        (changed("numbers", "day 1", value=500), "from 4 to 48"),
        ({"numbers": load().sheets["numbers"][1:]}, "no row for: day 1"),
        (changed("routes", "Orval", to="Paris"), "no place of this name"),
        ({"routes": load().sheets["routes"][:-2]}, "No route leads from the start to: Orval"),
        (changed("cards", "Puncture", effect="on bike"), "does nothing"),
        (changed("cards", "Puncture", effect="bike time +2"), "Say once when"),
        (changed("cards", "harmful", count=0), "has 14 Confrontation cards, and needs 16"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(sheets, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        tt.load("beer-race", **sheets)


@pytest.fixture(scope="module")
def greedy_racers():
    game, bots = tt.load("beer-race"), [tt.bot("greedy")] * 2
    return [racer for seed in range(40) for racer in play_out(game, bots, seed)[0].racers]


def test_the_greedy_bot_tours_wins_objectives_and_gets_home(greedy_racers):
    n = len(greedy_racers)
    assert sum(racer.place == t.HOME for racer in greedy_racers) >= 0.85 * n
    assert sum(racer.tally[t.VISITS] for racer in greedy_racers) >= 15 * n
    assert sum(racer.tally[t.CLAIMED] for racer in greedy_racers) >= 4 * n


def test_the_greedy_bot_goes_out_of_its_way_for_objectives():
    def meets(objective, start, is_open):
        table, bot, chance = Table(start), tt.bot("greedy", 1), Seeded(1)
        table.race.open = [objective] * is_open
        while table.race.seat == 0:
            table.race.apply(bot.decide(table.race, table.race.moves()), chance)
        return table.blue.meets(objective)

    objectives = [card for card in load().box.race_objectives if card.places]
    trials = list(product(objectives, ("Aalst", "Nivelles", "Leuven", "Namur", "Mons")))
    pursued, by_luck = (sum(meets(*trial, is_open) for trial in trials) for is_open in (1, 0))
    assert pursued >= 1.5 * by_luck > 0


def test_every_way_to_travel_and_to_score_is_used(greedy_racers):
    trips = [sum(racer.tally[t.TRIPS + way] for racer in greedy_racers) for way in range(3)]
    assert min(trips) > 0.2 * sum(trips)
    total = sum(sum(racer.points) for racer in greedy_racers)
    for source in (*range(t.FOR_CARDS), t.FOR_CHARACTER):
        assert 0.02 < sum(racer.points[source] for racer in greedy_racers) / total < 0.33


@pytest.mark.parametrize(("version", "claimed"), [(1, 0), (2, 1)])
def test_a_start_that_meets_an_objective_wins_it_there_and_then(version, claimed):
    race = load(short=True, rules_version=version).start(4).state.copy()
    race.open = [card for card in race.box.objectives if card.name == "Sea Air"]
    starter = race.racers[race.seat]
    race.apply(race.box.places[race.box.place_at["Ostend"]].start, Seeded(1))
    assert starter.tally[t.CLAIMED] == claimed
    assert ("Sea Air" in [card.name for card in race.open]) == (not claimed)


def test_scores_hold_steady_in_the_middle_of_an_exchange():
    table = Table(confrontation=True)
    table.pack(table.blue, pale=2)
    table.pack(table.red, dark=2)
    race, before = table.race, table.race.scores()
    race.phase, race.partner = t.SWAP, 1
    race.apply(race.moves()[0], Seeded(1))
    assert (race.phase, race.scores()) == (t.SWAP, before)
