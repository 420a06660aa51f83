import threading

import pytest

import tabletop as tt
from tabletop.playtest.experiments.parameters import turned
from tests.playtest.toys import Circus, DiceRace, card, circus
from widgets.lab import sweep_line

ONE = {"seed": 1, "jobs": 1}


def rows_of(comparison):
    return {row["measure"]: row for row in comparison.rows}


@pytest.mark.slow
def test_a_game_against_itself_on_fresh_seeds_raises_about_one_false_alarm_in_twenty():
    game, runs = tt.load(DiceRace, rounds=2), 600
    alarms = sum(
        bool(tt.compare(game, game, n=80, seed=seed, jobs=1, paired=False).changed)
        for seed in range(runs)
    )
    assert 0.02 <= alarms / runs <= 0.06


def test_a_game_against_itself_on_the_same_seeds_does_not_differ_at_all():
    found = tt.compare("soccer", "soccer", n=20, **ONE)
    assert set(found.differences["difference"]) == {0}
    assert found.base.played == found.variant.played


def test_pairing_finds_the_true_difference_with_a_narrower_interval():
    """One die each: a head start of 1 takes seat 1 from 18 to 23.5 in 36."""
    game = tt.load(DiceRace, rounds=1)
    paired, apart = (
        rows_of(tt.compare(game, game.variant(head_start=1), n=1500, paired=p, **ONE))["seat_1"]
        for p in (True, False)
    )
    assert paired["low"] < 5.5 / 36 < paired["high"]
    assert paired["verdict"] == "higher"
    assert paired["high"] - paired["low"] < 0.5 * (apart["high"] - apart["low"])


def test_the_games_that_it_asks_for_settle_an_open_question():
    game = tt.load(DiceRace, rounds=3)
    variant, settled, asked = game.variant(head_start=1), 0, 0
    for seed in range(12):
        run = {"seed": seed, "jobs": 1, "paired": False}
        row = rows_of(tt.compare(game, variant, n=150, **run))["seat_1"]
        if row["verdict"] == "open" and row["more_games"] < 3000:
            again = tt.compare(game, variant, n=150 + row["more_games"], **run)
            asked, settled = asked + 1, settled + (rows_of(again)["seat_1"]["verdict"] != "open")
    assert asked >= 5
    assert settled >= 0.6 * asked


def test_a_changed_card_gets_measures_of_its_own():
    found = tt.compare(circus(card("Cannon", 12)), circus(card("Cannon", 4)), n=500, **ONE)
    assert rows_of(found)["wins:Cannon"]["verdict"] == "lower"
    assert "Wins with Cannon" in repr(found)


def test_other_numbers_of_players_can_be_compared():
    found = rows_of(tt.compare(DiceRace, tt.load(DiceRace, players=3), n=20, **ONE))
    assert found["turns"]["difference"] == 6
    assert "seat_1" not in found


def test_a_knob_is_an_option_or_any_number_in_a_sheet():
    game = tt.load("frontrunner")
    wanted = {"events": 3, "border town hall.effect2": 5, "Border Town Hall.effect": -1}
    other = turned(game, wanted | {"Tax Revolt.count": 2, "board.FL.votes": 30})
    cards = {row["name"]: row for row in other.sheets["cards"]}
    assert cards["Border Town Hall"]["effect"] == "AZ -1; KY +5"
    assert (cards["Tax Revolt"]["count"], other.options["events"]) == (2, 3)
    assert [row["votes"] for row in other.sheets["board"] if row["code"] == "FL"] == [30]
    assert game.sheets == tt.load("frontrunner").sheets
    with pytest.raises(tt.TabletopError, match=r"Did you mean 'Tax Revolt\.count'"):
        turned(game, {"Tax Revolt.cont": 1})


def test_a_sweep_follows_an_option():
    swept = tt.sweep(DiceRace, "rounds", [1, 2, 5], n=200, **ONE)
    assert list(swept.table.query("measure == 'turns'")["mean"]) == [2, 4, 10]
    assert "turns" in swept.moved
    assert "seat_1" not in swept.moved


def test_a_sweep_follows_a_card():
    swept = tt.sweep(circus(card("Cannon", 4, effect="cheer +1")), "Cannon.effect", [0, 9], **ONE)
    assert "wins:Cannon" in swept.moved


def test_the_tuner_finds_a_length_in_a_wide_range_and_confirms_it():
    tuned = tt.tune(DiceRace, {"rounds": (1, 40)}, {"turns": 30}, n=5, trials=25, **ONE)
    assert tuned.settings == {"rounds": 15}
    assert tuned.met
    assert len(tuned.trials) <= 25
    assert tuned.confirmed[0]["games"] == 20


def test_the_tuner_evens_a_game_and_repeats_itself():
    game = tt.load(DiceRace, rounds=2, head_start=4)
    one, other = (tt.tune(game, {"head_start": (-3, 4)}, {"seat_1": 0.5}, **ONE) for _ in "ab")
    assert one.game.options["head_start"] == 0
    assert one.confirmed == other.confirmed


def test_the_tuner_says_when_the_target_is_out_of_reach():
    tuned = tt.tune(DiceRace, {"rounds": [0, 1, 2]}, {"turns": 30}, n=5, **ONE)
    assert (tuned.settings, tuned.met) == ({"rounds": 2}, False)
    assert "misses the target" in repr(tuned)


def test_the_tuned_sheet_is_exported_and_loads_back(tmp_path):
    game = circus(card("=Cannon", 12))
    tuned = tt.tune(game, {"=Cannon.points": [4, 8, 12]}, {"wins:=Cannon": 0.55}, n=150, **ONE)
    assert tuned.settings == {"=Cannon.points": 4}
    tuned.export(tmp_path / "tuned.csv")
    assert tt.load(Circus, cards=tmp_path / "tuned.csv").sheets == tuned.game.sheets


@pytest.mark.parametrize("after", [1, 120])
def test_stopped_experiments_keep_what_they_have(after):
    def interrupt(done, _):
        if done >= after:
            raise KeyboardInterrupt

    run = {"progress": interrupt, **ONE}
    compared = tt.compare(DiceRace, DiceRace, n=9000, **run)
    swept = tt.sweep(DiceRace, "rounds", [1, 2], n=9000, **run)
    tuned = tt.tune(DiceRace, {"rounds": (1, 9)}, {"turns": 4}, n=50, **run)
    assert all(one.cancelled and "Stopped" in repr(one) for one in (compared, swept, tuned))
    assert len(compared.base.played) == len(compared.variant.played) < 9000
    assert (bool(compared.rows), bool(tuned.settings), tuned.met) == (after > 1, after > 1, False)


def test_a_sweep_that_is_stopped_early_says_there_are_too_few_games_and_drops_no_value():
    def interrupt(done, _):
        if done >= 19:
            raise KeyboardInterrupt

    for value in (0, 1, 2):  # a first deal is slow, and would make the first batches smaller
        tt.load(DiceRace, head_start=value).start(0)
    swept = tt.sweep(DiceRace, "head_start", [0, 1, 2], n=9000, progress=interrupt, **ONE)
    assert (
        swept.headline
        == "There are too few games to tell what changing “Seat 1's head start” does."
    )
    assert swept.summary.startswith("1 to 9 games at each value")
    turns = [(r["value"], r["games"], r["mean"]) for r in swept.rows if r["measure"] == "turns"]
    assert turns == [(0, 9, 12), (1, 9, 12), (2, 1, None)]
    assert "12.0, 12.0, too few games" in repr(swept)
    assert sweep_line.chart(swept).table[2]["Mean"] == "too few games"


@pytest.mark.parametrize(
    "table",
    [
        lambda **run: tt.simulate(DiceRace, **run).games,
        lambda **run: tt.simulate(DiceRace, **run).seats,
        lambda **run: tt.report(Circus, **run).cards,
        lambda **run: tt.compare(DiceRace, DiceRace, **run).differences,
        lambda **run: tt.sweep(DiceRace, "rounds", [1, 2], **run).table,
    ],
    ids=["games", "seats", "cards", "differences", "sweep"],
)
def test_a_run_stopped_before_its_first_game_still_has_its_columns(table):
    stopped = threading.Event()
    stopped.set()
    empty, whole = table(n=20, cancel=stopped, **ONE), table(n=20, **ONE)
    assert len(empty) == 0 < len(whole)
    assert list(empty.columns) == list(whole.columns)


def test_one_game_is_not_called_games():
    def interrupt(done, _):
        if done:
            raise KeyboardInterrupt

    assert repr(tt.simulate(DiceRace, n=1, **ONE)).startswith("<1 game of")
    assert " 1 game, seed 1." in repr(tt.report(DiceRace, n=20, progress=interrupt, **ONE))


@pytest.mark.parametrize("seed", range(3))
def test_a_rate_is_never_said_to_move_by_over_a_hundred_points(seed):
    found = tt.compare(DiceRace, DiceRace, n=3, seed=seed, jobs=1, paired=False)
    rates = [row for row in found.rows if row["is_rate"]]
    assert (min(row["low"] for row in rates), max(row["high"] for row in rates)) == (-1, 1)


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (lambda: tt.sweep(DiceRace, "round", [1]), "Did you mean 'rounds'"),
        (lambda: tt.sweep(DiceRace, "rounds", range(1, 10**9)), "1 to 60 values"),
        (lambda: tt.sweep(DiceRace, "rounds", 3), "must be a list"),
        (lambda: tt.sweep(DiceRace, "rounds", [1, 0]), "rounds must be from 1"),
        (lambda: tt.tune(DiceRace, {"rounds": (9, 1)}, {"turns": 3}), "lowest first"),
        (lambda: tt.tune(DiceRace, {"rounds": (1, 2)}, {"turn": 3}), "Did you mean 'turns'"),
        (lambda: tt.tune(DiceRace, {"rounds": (1, 2)}, {"seat_1": 50}), "from 0 to 1"),
        (lambda: tt.tune(DiceRace, {"rounds": [0]}, {"turns": 3}), "rounds must be from 1"),
        (lambda: tt.compare(DiceRace, DiceRace, n=1), "n must be from 2"),
        (lambda: tt.report(DiceRace, jobs=0), "jobs must be from 1"),
        (lambda: tt.simulate(DiceRace, scheduler=8786), "scheduler must be"),
    ],
)
def test_bad_input_is_refused_by_name(experiment, message):
    with pytest.raises(tt.TabletopError, match=message):
        experiment()
