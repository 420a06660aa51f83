from collections import Counter
from fractions import Fraction

import pytest
from icepool import d6

import tabletop as tt
from tabletop.engine.chance import Seeded
from tabletop.engine.odds import odds
from tabletop.playtest.conformance.checks import random_match
from tests.games.clutch_table import (
    ACROSS,
    DOUBLE,
    FIVE,
    GAME,
    GAMES,
    HP43,
    HP47,
    LEFT,
    LOSES,
    ONE,
    RIGHT,
    SHIELD,
    STAGE3,
    THREE,
    all_pass,
    cards,
    draw_race,
    greedy,
    keys,
    names,
    play,
    race,
    table,
)

# Races.


def test_the_rulebooks_example_43_hp_rolls_5_and_beats_47():
    state = race(table(), 5, 1, 1)
    assert (state.last_race.challenger.hp, state.scores()) == (48, [1, 0])


@pytest.mark.parametrize(("car", "bonus"), [("Farm Pickup", 6), ("Gran's Hatchback", 0), (HP47, 0)])
def test_the_good_driver_bonus_is_for_a_gap_of_1_to_5(car, bonus):
    assert race(table(cars=(car, HP47)), 6, 6, 6).last_race.challenger.bonus == bonus


def test_level_cars_roll_off():
    state = race(table([ONE]), 4, 1, 1)
    assert list(odds(state, None).values()) == [Fraction(1, 2), Fraction(1, 2), 0]


@pytest.mark.parametrize(
    ("card", "rebuilding", "rival"),
    [
        (LEFT, (), 1),
        (RIGHT, (), 3),
        (ACROSS, (), 2),
        ("King of the Strip", (), 3),
        (LEFT, (1,), 2),
        (RIGHT, (3,), 2),
        (ACROSS, (2,), 3),
        (ACROSS, (2, 3), 1),
        ("King of the Strip", (3,), 2),
        ("Grudge Match", (1, 3), 2),
    ],
)
def test_the_card_names_the_rival_and_passes_over_those_rebuilding(card, rebuilding, rival):
    state = table(players=4)
    for seat, driver in enumerate(state.drivers):
        driver.won, driver.rebuilding = cards(state, LEFT) * seat, int(seat in rebuilding)
    assert draw_race(state, card).race.rival.seat == rival


def test_the_drawer_picks_among_level_leaders():
    state = table(players=4)
    state.drivers[1].won = state.drivers[3].won = cards(state, LEFT)
    assert keys(draw_race(state, "King of the Strip")) == ["race:1", "race:3"]


def test_a_race_with_nobody_to_race_is_void():
    state = table()
    state.drivers[1].rebuilding = 2
    draw_race(state)
    assert (state.phase, names(state.discards)) == ("turn", [LEFT])
    assert (state.stats()["races"], state.stats()["void_races"]) == (1, 1)


def test_the_second_draw_waits_for_the_race():
    state = draw_race(table(cars=(STAGE3, HP47)), draws=2)
    assert state.drivers[0].hand == []
    play(state, "roll", "roll", dice=[1, 1])
    assert names(state.drivers[0].hand) == [ONE]


def test_100_shot_is_played_before_the_dice_and_only_then():
    state = draw_race(table(["100 Shot", "100 Shot", "Race Fuel"]))
    assert keys(state) == ["play:100 Shot", "roll"]
    play(state, "play:100 Shot", "roll", "roll", dice=[2, 3])
    assert (state.race.challenger.hp, state.race.challenger.damage()) == (143, 6)
    assert keys(state) == ["play:Race Fuel", "pass"]


def test_the_one_behind_goes_first_and_they_alternate_until_both_pass():
    state = race(table(["Perfect Launch", ONE], ["Missed Shift", ONE]), 1, 1, 1)
    order = []
    for key in ("play:Perfect Launch", "play:Missed Shift", "pass", "pass"):
        order.append(state.seat)
        play(state, key)
    assert (order, state.scores()) == ([0, 1, 0, 1], [0, 1])


def test_a_blown_engine_loses_to_a_slower_car():
    state = table()
    state.drivers[1].r = 3
    assert race(state, 1, 1, 3).scores() == [1, 0]
    assert (state.drivers[1].r, state.drivers[1].rebuilding, state.stats()["blowups"]) == (0, 3, 1)


def test_two_blown_engines_void_the_race():
    state = table()
    state.drivers[0].r = state.drivers[1].r = 2
    assert race(state, 1, 2, 6).scores() == [0, 0]
    assert (state.stats()["void_races"], state.stats()["blowups"]) == (1, 2)


def test_doubled_damage_counts_the_die_the_upgrades_and_later_cards():
    state = table([DOUBLE, "Loose Hose"])
    state.drivers[1].upgrades = cards(state, "Scrapyard Turbo")
    play(race(state, 1, 3), f"play:{DOUBLE}", "play:Loose Hose")
    assert state.drivers[1].r == 18 - 2 * (3 + 2 + 2)


def test_suffer_no_damage_trumps_cards_played_before_and_after_it():
    state = table([DOUBLE, "Loose Hose"], [SHIELD])
    state.drivers[1].r = 2
    play(race(state, 1, 1, 6), "pass", f"play:{DOUBLE}", f"play:{SHIELD}", "play:Loose Hose")
    assert (state.drivers[1].r, state.scores()) == (2, [0, 1])


def test_opponent_loses_race_cannot_be_countered():
    state = race(table([LOSES], [SHIELD, "Race Fuel"]), 1, 1, 1)
    play(state, f"play:{LOSES}", f"play:{SHIELD}", "play:Race Fuel")
    assert state.scores() == [1, 0]


@pytest.mark.parametrize("answer", [LOSES, "Loose Hose"])
def test_the_only_answer_to_it_is_to_make_both_lose(answer):
    state = table([LOSES], [answer])
    state.drivers[0].r = 3
    play(race(state, 1, 1, 1), f"play:{LOSES}", f"play:{answer}")
    assert (state.scores(), state.void_races) == ([0, 0], 1)


@pytest.mark.parametrize(("start", "die", "end"), [(3, 5, 1), (3, 6, 0), (22, 1, 22)])
def test_a_repair_in_the_race_must_make_up_all_the_damage(start, die, end):
    state = table(["Duct Tape"])
    state.drivers[0].r = start
    play(race(state, 1, die, 1), "play:Duct Tape")
    assert state.last_race.challenger.r() == end
    assert state.drivers[0].blowups == (end == 0)


def test_an_inspection_takes_away_the_hp_of_upgrades_once():
    state = table(["Surprise Inspection"] * 2)
    state.drivers[1].upgrades = cards(state, "Scrapyard Turbo")
    play(race(state, 1, 1), "play:Surprise Inspection", "play:Surprise Inspection")
    assert state.last_race.rival.hp == 47


def test_protective_upgrades_never_heal():
    state = table(cars=("Funny Car", HP47))
    state.drivers[0].upgrades, state.drivers[0].r = cards(state, "Billet Block"), 5
    assert race(state, 1, 1).drivers[0].r == 5


def test_an_onlookers_gift_reopens_the_race():
    state = race(table([], [], [LOSES], players=3), 1, 1, 1)
    assert keys(state) == [f"gift:{LOSES}:0", f"gift:{LOSES}:1", "pass"]
    play(state, f"gift:{LOSES}:0", f"play:{LOSES}")
    assert state.scores() == [1, 0, 0]


def test_a_racer_with_only_cash_is_asked_too_so_passing_gives_nothing_away():
    state = race(table([ONE], [ONE]), 1, 1, 1)
    assert keys(state) == ["pass"]
    assert all_pass(state) == [0, 1]


# Rebuilds.


@pytest.mark.parametrize(
    ("workshop", "forced", "voluntary"),
    [
        ([], 3, 2),
        (["Advanced Garage"], 2, 2),
        (["Engine Hoist"], 2, 1),
        (["Advanced Garage", "Engine Hoist"], 1, 1),
    ],
)
def test_a_rebuild_skips_turns_with_no_draws_and_restores_r(workshop, forced, voluntary):
    for blown, skipped in ((True, forced), (False, voluntary)):
        state = table()
        me = state.drivers[0]
        me.workshop, me.r = cards(state, *workshop), 1
        race(state, 1, 1, 1) if blown else play(state, "rebuild")
        while state.seat == 1:
            play(state, "end")
        assert (len(state.drivers[1].hand), len(me.hand), me.r) == (skipped + 1, 1, 22)


def test_a_car_at_full_r_cannot_rebuild():
    assert "rebuild" not in keys(table())


# Odds.


def test_the_forecast_before_the_dice_agrees_with_icepool():
    state = table()
    state.drivers[0].r, state.drivers[1].r = 5, 3
    mine, theirs = (d6 >= 5).probability(True), (d6 >= 3).probability(True)
    faster = (43 + d6 > 47).probability(True) + (43 + d6 == 47).probability(True) / 2
    win = (1 - mine) * (theirs + (1 - theirs) * faster)
    void = mine * theirs
    assert odds(draw_race(state), None) == {
        "Player 1 wins": win,
        "Player 2 wins": 1 - win - void,
        "void": void,
    }
    shown = {name: Fraction(*p) for name, p in state.view(None)["race"]["chances"].items()}
    assert list(shown.values()) == [win, 1 - win - void, void, mine, theirs]


def test_the_views_chances_are_the_forecast_all_through_a_game():
    checked = 0
    for step in random_match(GAMES[3], 5).steps:
        if step.state.race:
            shown = [Fraction(*p) for p in step.state.view(0)["race"]["chances"].values()]
            assert shown[:3] == list(odds(step.state, None).values())
            checked += 1
    assert checked > 30


def test_survival_agrees_with_icepool():
    build = GAME.build("Silver Dart", ["Twin Turbos", "Billet Block"])
    damage = (d6 - 1).clip(0)
    assert build.survival(6) == [(n @ damage < 12).probability(True) for n in range(1, 7)]
    assert GAME.build(HP43).against(GAME.build(HP47))["win"] == Fraction(5, 12)


@pytest.mark.parametrize(
    ("build", "fault"),
    [
        (["Piza Runner"], "Did you mean 'Pizza Runner'"),
        ([HP43, ["Supercharger"]], "fits Stage 3"),
        ([HP43, ["Straight Pipe"] * 2], "twice"),
        ([HP43, [], 23], "from 1 to 22"),
    ],
)
def test_an_impossible_build_is_refused(build, fault):
    with pytest.raises(tt.TabletopError, match=fault):
        GAME.build(*build)


# The greedy bot.


def test_the_bot_saves_for_a_car_that_is_in_sight_and_then_buys_it():
    assert greedy(table([FIVE, THREE])) == "end"
    assert greedy(table([FIVE, THREE]), "climber") == "buy:2"
    assert greedy(table([FIVE, THREE, ONE])) == "buy:3"


def test_the_bot_rebuilds_before_it_blows_up():
    state = table()
    state.drivers[0].r = 3
    assert (greedy(state), greedy(state, "reckless")) == ("rebuild", "end")


def test_the_bot_keeps_sabotage_for_a_race_that_it_can_turn():
    assert greedy(race(table(["Missed Shift"]), 1, 1, 1)) == "play:Missed Shift"
    assert greedy(race(table(["Missed Shift"], cars=(HP43, STAGE3)), 1, 1)) == "pass"
    assert greedy(race(table(["Missed Shift"]), 6, 1, 1)) == "pass"


@pytest.mark.parametrize(("won", "choice"), [(0, "pass"), (4, "gift:Missed Shift:0")])
def test_the_bot_gangs_up_on_a_leader(won, choice):
    state = table([], [], ["Missed Shift"], players=3)
    state.drivers[1].won = cards(state, LEFT) * won
    assert greedy(race(state, 1, 1, 1)) == choice


def test_the_bot_does_not_shuffle_cards_through_its_garage():
    results = tt.simulate(GAME, ["greedy"] * 2, n=5, seed=1, jobs=1)
    for row in range(5):
        moves = [step for step in results.replay(row).steps if step.move]
        garage = [step for step in moves if step.move.kind in ("store", "fetch")]
        assert max(Counter(step.state.turns for step in garage).values(), default=0) <= 4


def test_the_estimate_favours_a_lead_and_a_faster_car():
    state = table(cars=(HP43, HP43))
    level = GAME.estimate(state)
    assert level == pytest.approx([0.5, 0.5], abs=0.05)  # only the turn tells them apart
    state.seat = state.active = 1
    assert GAME.estimate(state) == pytest.approx(level[::-1])
    state.drivers[0].won = cards(state, LEFT) * 3
    assert GAME.estimate(state)[0] > 0.6
    assert GAME.estimate(table(cars=(HP43, STAGE3)))[1] > 0.7


def test_a_charger_passes_stage_2_by_and_draws_two_on_a_worn_engine():
    state = table([FIVE])
    assert (greedy(state), greedy(state, "charger")) == ("buy:2", "end")
    state.shop[3].clear()
    assert greedy(state, "charger") == "buy:2"
    state = table(cars=(STAGE3, STAGE3))
    state.phase, state.drivers[0].r = "draw", 2
    assert (greedy(state), greedy(state, "charger")) == ("draw:1", "draw:2")


@pytest.mark.slow
@pytest.mark.parametrize(("dearer", "buys"), [(1, False), (10, True)])
def test_search_saves_for_stage_3_unless_it_is_out_of_reach(dearer, buys):
    game = tt.load("clutch", stage_3_price=9_000 * dearer, stage_4_price=13_000 + 8_000 * dearer)
    states = [step.state for match in tt.matches(game, n=12, seed=1) for step in match.steps[:12]]
    offers = [state for state in states if "buy:2" in keys(state) and greedy(state) == "buy:2"]
    chosen = [tt.bot("search", 1).decide(state, state.moves()).key for state in offers]
    assert len(chosen) >= 8
    assert (chosen.count("buy:2") > len(chosen) / 2) == buys


def test_the_estimate_of_a_three_race_lead_agrees_with_playing_it_out():
    estimated = won = 0
    for seed in range(400):
        chance, greedy = Seeded(seed), tt.bot("greedy", seed)
        state = GAME.deal(chance)
        state.drivers[0].won += [state.race_cards.pop() for _ in range(3)]
        estimated += GAME.estimate(state)[0] / 400
        while not state.over:
            state.apply(greedy.decide(state, state.moves()), chance)
        won += (0 in state.winners) / 400
    assert won > 0.6
    assert estimated == pytest.approx(won, abs=0.06)
