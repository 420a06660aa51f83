from itertools import pairwise

import pytest

import tabletop as tt
from tabletop.engine.chance import Seeded
from tabletop.engine.state import sample
from tabletop.games.clutch.driver import least_wasteful
from tabletop.games.clutch.sheets import PHRASES
from tabletop.playtest.conformance.checks import random_match
from tests.games.clutch_table import (
    ACROSS,
    FIVE,
    GAME,
    GAMES,
    HP43,
    HP47,
    LEFT,
    LOSES,
    ONE,
    STAGE2,
    STAGE3,
    THREE,
    TWO,
    all_pass,
    cards,
    draw_race,
    keys,
    names,
    play,
    race,
    table,
)

# The box and the set-up.


def test_the_deck_has_the_rulebooks_counts_and_uses_every_phrase():
    assert len(GAME.box.races) == 32
    assert [len(pile) for pile in GAME.box.shop] == [6] * 5
    assert {e.name for card in GAME.box.cards for e in card.effects} == {p.name for p in PHRASES}


def test_each_stage_has_more_hp_and_less_r_than_the_last():
    stages = GAME.box.shop[1:]
    for low, high in pairwise(stages):
        assert max(car.hp for car in low) < min(car.hp for car in high)
        assert sum(car.r for car in low) > sum(car.r for car in high)


@pytest.mark.parametrize("players", GAMES)
def test_all_start_with_seven_cards_no_race_and_a_stage_1_car(players):
    for seed in range(20):
        state = GAMES[players].deal(Seeded(seed))
        for seat, driver in enumerate(state.drivers):
            assert len(driver.hand) == 7 + (seat == state.starter and not state.races)
            assert "race" not in [card.kind for card in driver.hand]
            assert (driver.car.stage, driver.r) == (1, driver.car.r)


@pytest.mark.parametrize(
    ("players", "usual", "most"), [(2, 8, 16), (3, 6, 8), (4, 6, 8), (5, 4, 5), (6, 4, 5)]
)
def test_the_goal_is_the_rulebooks_suggestion_up_to_its_maximum(players, usual, most):
    assert GAMES[players].box.goal == usual
    match = random_match(tt.load("clutch", players, races=most), 1)
    assert [match.scores[seat] for seat in match.winners] == [most]
    with pytest.raises(tt.TabletopError, match=f"from 1 to {most}"):
        tt.load("clutch", players, races=most + 1)


def test_races_near_the_top_all_come_in_the_first_half_of_the_deck():
    state = tt.load("clutch", races_near_top=True).deal(Seeded(2))
    half, chance = (len(state.box.deck) - 14) // 2, Seeded(3)
    while state.race_cards:
        state.race_card, state.draws = None, 1
        state.carry_on(chance)
    assert half <= len(state.deck) < half + 15


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"races_near_top": True}, {"garage_size": 0, "hand_size": 1}, {"stage_4_price": 500}],
)
def test_the_options_conform(options):
    assert tt.check_game(tt.load("clutch", 3, races=3, **options), games=1)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ({"kind": "car", "stage": 1, "hp": 40}, "column r: Every car card needs"),
        ({"kind": "upgrade", "stage": 1, "hp": 4, "effect": "r -1"}, "Write it in the effect"),
        ({"kind": "race", "effect": "race left; race right"}, "names one rival"),
        ({"kind": "boost"}, "needs an effect"),
        ({"kind": "boost", "effect": "opponent loses race"}, "is for sabotage cards"),
    ],
)
def test_a_faulty_card_is_refused(row, fault):
    with pytest.raises(tt.TabletopError, match=fault):
        tt.load("clutch", cards=[*GAME.sheets["cards"], {"name": "Mine", **row}])


def test_a_deck_with_too_few_races_to_find_a_winner_is_refused():
    rows = [row | {"count": 2} if row["kind"] == "race" else row for row in GAME.sheets["cards"]]
    with pytest.raises(tt.TabletopError, match="10 race cards, and this game needs 15"):
        tt.load("clutch", cards=rows)


# A turn.


@pytest.mark.parametrize("car", [HP47, STAGE2])
def test_stage_1_and_2_cars_draw_one_unasked(car):
    state = table(cars=(HP43, car))
    play(state, "end")
    assert len(state.drivers[1].hand) == 1


@pytest.mark.parametrize("draws", [1, 2])
@pytest.mark.parametrize("car", [STAGE3, "Funny Car"])
def test_stage_3_and_4_cars_choose_one_card_or_two_before_they_see_any(car, draws):
    state = table(cars=(HP43, car))
    play(state, "end")
    assert (state.seat, state.drivers[1].hand) == (1, [])
    play(state, f"draw:{draws}")
    assert (state.phase, len(state.drivers[1].hand)) == ("turn", draws)


def test_5000_buys_a_stage_2_car_at_full_r():
    state = table([TWO, THREE])
    me = state.drivers[0]
    me.r = 1
    play(state, "buy:2")
    assert (me.car.stage, me.r, me.hand) == (2, me.car.r, [])


def test_a_player_can_jump_to_stage_4_but_never_go_down_or_sideways():
    state = table([FIVE] * 3)
    assert {"buy:2", "buy:3", "buy:4"} <= set(keys(state))
    buys = [key for key in keys(table([FIVE] * 3, cars=[STAGE3])) if key.startswith("buy")]
    assert buys == ["buy:garage", "buy:4"]


def test_paying_picks_the_least_wasteful_cash_and_spares_upgrades():
    state = table()
    purse = cards(state, FIVE, THREE, "Sticky Tyres", THREE, ONE, FIVE)
    assert names(least_wasteful(purse, 9000)) == [FIVE, THREE, ONE]
    assert sum(card.cash for card in least_wasteful(cards(state, FIVE, THREE, THREE), 6000)) == 6000


def test_a_player_can_pick_the_cash_instead():
    state = table([TWO, THREE, FIVE])
    play(state, "pick-cash:2", f"pay:{TWO}")
    assert (state.owed, state.drivers[0].car.stage) == (3000, 1)
    play(state, f"pay:{FIVE}")
    assert (names(state.drivers[0].hand), state.drivers[0].car.stage) == ([THREE], 2)


def test_a_fresh_deal_leaves_a_buyer_able_to_pay():
    state = table([FIVE] * 3)
    state.deck += cards(state, "Duct Tape") * 50
    play(state, "pick-cash:4")
    for seed in range(10):
        buyer = sample(state, 1, Seeded(seed)).drivers[0]
        assert sum(card.cash for card in buyer.hand) >= 13_000


def test_cash_in_the_garage_and_on_the_old_car_pays_for_a_new_one():
    state = table([ONE])
    me = state.drivers[0]
    me.stored, me.upgrades = cards(state, THREE), cards(state, "Straight Pipe")
    play(state, "buy:2")
    assert me.hand == me.stored == []


def test_a_new_car_loses_the_old_upgrades_but_those_worth_cash_return():
    state = table([FIVE])
    me = state.drivers[0]
    me.upgrades = cards(state, "Cold Air Intake", "Straight Pipe")
    play(state, "buy:2")
    assert (me.upgrades, names(me.hand)) == ([], ["Straight Pipe"])
    assert "Cold Air Intake" in names(state.discards)


def test_an_upgrade_fits_its_own_stage_and_never_twice():
    state = table(["Cold Air Intake", "Engine Remap", "Straight Pipe", "Engine Hoist"])
    state.drivers[0].upgrades = cards(state, "Cold Air Intake")
    state.drivers[0].workshop = cards(state, "Engine Hoist")
    assert [key for key in keys(state) if key.startswith("upgrade")] == ["upgrade:Straight Pipe"]


def test_removing_an_upgrade_is_free():
    state = table(["Straight Pipe"])
    state.drivers[0].upgrades = cards(state, "Cold Air Intake")
    play(state, "remove:Cold Air Intake", "upgrade:Straight Pipe")
    assert names(state.drivers[0].hand) == ["Cold Air Intake"]


def test_the_advanced_garage_costs_2000_stores_five_and_discards_old_upgrades():
    state = table([TWO])
    me = state.drivers[0]
    me.workshop = cards(state, "Steel Shelving")
    assert state.room(me) == 4
    play(state, "buy:garage")
    assert (state.room(me), names(state.discards)) == (5, [TWO, "Steel Shelving"])


def test_a_full_garage_takes_no_more_and_cards_go_in_and_out_in_one_turn():
    state = table(["Duct Tape", "Race Fuel", ONE])
    play(state, "store:Duct Tape", "store:Race Fuel")
    assert keys(state) == ["fetch:Duct Tape", "fetch:Race Fuel", "end"]
    play(state, "fetch:Duct Tape", f"store:{ONE}", "end", "end", "fetch:Race Fuel")
    assert names(state.drivers[0].stored) == [ONE]


def test_a_bot_that_always_takes_the_first_move_ends_its_turn():
    state = table([ONE, TWO, THREE])
    for _ in range(50):
        if state.seat == 0:
            play(state, keys(state)[0])
    assert state.seat == 1


def test_the_first_rules_draw_two_unasked_and_lock_a_stored_card():
    state = table([ONE], cars=(HP43, STAGE3), game=tt.load("clutch", rules_version=1))
    play(state, f"store:{ONE}")
    assert keys(state) == ["end"]
    play(state, "end")
    assert len(state.drivers[1].hand) == 2


def test_the_log_names_whom_a_card_hits():
    state = race(table([LOSES], [ONE]), 1, 1, 1)
    play(state, f"play:{LOSES}")
    told = [entry["text"] for entry in state.log.read(None)]
    assert "Player 1 plays Opponent Loses Race. Player 2 loses the race." in told


def test_a_hand_over_seven_must_be_stored_or_discarded():
    state = table([ONE] * 9)
    play(state, "end")
    assert keys(state) == [f"discard:{ONE}", f"store:{ONE}"]
    play(state, f"store:{ONE}", f"discard:{ONE}")
    assert (state.seat, len(state.drivers[0].hand)) == (1, 7)


def test_an_empty_deck_is_refilled_from_the_discards_races_and_all():
    state = table()
    state.deck, state.discards = [], cards(state, LEFT)
    play(state, "end")
    assert (state.phase, state.discards) == ("launch", [])


def test_on_their_turn_a_player_can_gift_a_sabotage_but_not_a_boost():
    state = table([LOSES, "Race Fuel"], players=3)
    assert [k for k in keys(state) if k.startswith("gift")] == [f"gift:{LOSES}:{s}" for s in (1, 2)]
    play(state, f"gift:{LOSES}:2")
    assert names(state.drivers[2].hand) == [LOSES]
    assert state.log.read(1)[-1]["text"] == "Player 1 gives Player 3 a sabotage."


def test_repairs_and_the_tool_chest_never_pass_the_cars_own_r():
    state = table(["Pit Crew"])
    state.drivers[0].r, state.drivers[1].r = 20, 17
    state.drivers[1].workshop = cards(state, "Tool Chest")
    play(state, "repair:Pit Crew", "end", "end", "end")
    assert [driver.r for driver in state.drivers] == [22, 18]


# The rulebook's frequently asked questions.


@pytest.mark.parametrize(
    ("players", "dice", "rival"), [(5, [6, 2], 2), (5, [2, 3], 3), (3, [1, 2], 2)]
)
def test_faq_at_an_odd_table_the_higher_roll_across_races(players, dice, rival):
    assert draw_race(table(players=players), ACROSS, dice).race.rival.seat == rival


def test_faq_the_garage_and_the_car_cannot_both_be_upgraded_in_a_turn():
    state = table(["Engine Hoist", "Cold Air Intake", FIVE])
    play(state, "upgrade:Engine Hoist")
    assert {move.kind for move in state.moves()} == {"store", "end"}


def test_faq_cards_in_the_garage_are_out_of_reach_in_a_race():
    state = table([ONE])
    state.drivers[0].stored = cards(state, LOSES, "Race Fuel", "100 Shot")
    assert keys(draw_race(state)) == ["roll"]
    play(state, "roll", "roll", dice=[1, 1, 1])
    assert keys(state) == ["pass"]


def test_faq_an_upgrade_can_still_be_built_after_a_race():
    state = race(table(["Cold Air Intake"]), 1, 1, 1)
    all_pass(state)
    assert "upgrade:Cold Air Intake" in keys(state)


def test_faq_a_turn_ends_with_no_discard():
    state = table([ONE] * 7)
    play(state, "end")
    assert (state.seat, state.discards) == (1, [])


def test_faq_storing_and_fetching_are_not_significant_actions():
    state = table([ONE])
    state.drivers[0].stored = cards(state, "Cold Air Intake")
    play(state, f"store:{ONE}", "fetch:Cold Air Intake", "upgrade:Cold Air Intake")
    assert state.drivers[0].hp() == 47


def test_faq_there_is_no_change_and_money_is_discarded():
    state = table([THREE, THREE])
    play(state, "buy:2")
    assert (state.drivers[0].hand, names(state.discards)) == ([], [THREE, THREE])


def test_faq_an_upgrade_costs_r_in_every_race_and_not_when_it_is_built():
    state = table(["Scrapyard Turbo"])
    play(state, "upgrade:Scrapyard Turbo")
    assert state.drivers[0].r == 22
    assert [race(state, 1, 1).drivers[0].r for _ in range(2)] == [19, 16]


def test_faq_no_card_need_be_played_but_one_is_always_drawn():
    state = table()
    play(state, "end", "end")
    assert [len(driver.hand) for driver in state.drivers] == [1, 1]
