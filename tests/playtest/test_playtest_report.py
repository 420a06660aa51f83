import json
import threading

import pytest

import tabletop as tt
from benchmarks.planted import DEAD, STRONG, planted
from tabletop.playtest.report.ablation import Reruns
from tabletop.playtest.report.card_checks import without
from tabletop.playtest.report.card_use import card_use
from tabletop.playtest.report.findings import Sample
from tabletop.playtest.report.leads import lead_changes, leads
from tabletop.playtest.report.sizing import game_cost
from tabletop.playtest.simulation.results import line_up
from tabletop.playtest.simulation.tracing import Tracer
from tests.playtest.toys import DECK, Circus, DiceRace, card, circus

CARD_KINDS = ("strong-card", "weak-card", "dead-card")


def report(game, n=600, seed=1, **more):
    return tt.report(game, n=n, seed=seed, **{"jobs": 1} | more)


def of_kind(found, *kinds):
    return {one.subject: one for one in found.findings if one.kind in kinds}


@pytest.fixture(scope="module")
def frontrunner():
    return report(planted("frontrunner"), n=700)


@pytest.mark.slow
def test_it_finds_a_planted_overpowered_card_and_puts_it_first(frontrunner):
    first = frontrunner.findings[0]
    assert (first.kind, first.subject, first.level) == ("strong-card", STRONG, "problem")
    assert 0.05 < first.size.low < first.size.value < first.size.high
    assert "rerun without it" in first.text
    log = [note for step in first.replay().steps for note in step.log.cards]
    assert ("used", STRONG) in [(what, name) for what, _, name in log]


@pytest.mark.slow
def test_it_finds_a_planted_dead_card_and_reruns_without_it(frontrunner):
    dead = of_kind(frontrunner, "dead-card")[DEAD]
    assert dead.size.high < 0.1
    assert "games rerun without it" in dead.text


@pytest.mark.slow
def test_it_finds_a_planted_seat_advantage_on_a_real_board():
    board = [
        row | {"side": "Republican", "square": 4} if row["code"] in ("PA", "MI") else row
        for row in tt.load("frontrunner").sheets["board"]
    ]
    found = report(tt.load("frontrunner", board=board), n=450)
    (seat,) = of_kind(found, "seat-advantage").values()
    assert (seat.subject, seat.level) == ("Seat 2 (Republican)", "problem")
    assert seat.replay().winners == (1,)


def test_every_finding_has_an_interval_its_bots_and_a_game(frontrunner):
    kinds = {one.kind for one in frontrunner.findings}
    assert {"length", "draws", "unfinished", "lead-changes", "comebacks", "skill"} <= kinds
    for one in frontrunner.findings:
        assert "95% interval" in one.text
        assert "greedy" in one.text
        assert one.size.low <= one.size.value <= one.size.high
        assert one.replay().over
    assert "say nothing about the balance of the published game" in repr(frontrunner)
    assert len(frontrunner.cards) == len(frontrunner.game.sheets["cards"])
    json.dumps(frontrunner.json(), allow_nan=False)


def test_a_head_start_of_one_is_measured_exactly():
    """One die each: seat 1 wins 21 of 36, and splits 5."""
    found = report(tt.load(DiceRace, rounds=1, head_start=1), n=8000)
    size = of_kind(found, "seat-advantage")["Seat 1"].size
    assert size.value == pytest.approx(23.5 / 36, abs=size.high - size.low)
    size = of_kind(found, "draws")["draws"].size
    assert size.value == pytest.approx(5 / 36, abs=size.high - size.low)


def test_the_first_player_is_told_from_the_seat():
    found = report(tt.load(DiceRace, target=12, players=3))
    assert of_kind(found, "first-player-advantage")["first player"].size.low > 1 / 3
    assert not of_kind(found, "seat-advantage")


@pytest.mark.slow
@pytest.mark.parametrize("ending", [{"rounds": 8}, {"target": 30}, {"target": 20, "players": 3}])
def test_a_game_of_pure_chance_matches_the_baseline_of_pure_chance(ending):
    game, gaps = tt.load(DiceRace, **ending), []
    for seed in range(10):
        watched = Tracer(game, bots := line_up(game, None), seed)(range(400))
        sample = Sample(game, bots, [one.played for one in watched])
        gaps.append(leads(sample, watched).findings[0].size.value)
    assert abs(sum(gaps) / 10) < 0.03  # 2.5 standard errors


def test_a_leader_runs_away_where_leading_pays():
    found = report(tt.load(DiceRace, snowball=3, rounds=8), n=1500)
    assert of_kind(found, "runaway-leader")["leader"].level == "problem"


def test_a_lead_passes_through_a_tie():
    assert lead_changes([(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (2, 3), (4, 3)]) == 2


def test_unfinished_games_are_counted_apart_from_draws():
    found = report(tt.load(DiceRace, target=999, max_turns=4), n=40)
    assert found.findings[0].kind == "unfinished"
    assert found.findings[0].size.value == 1
    assert of_kind(found, "draws")["draws"].size.value == 0
    assert found.findings[0].replay().unfinished


def test_a_game_with_no_choices_has_no_skill():
    for seed in range(20):
        found = of_kind(report(tt.load(DiceRace, target=20), n=20, seed=seed), "skill")["greedy"]
        assert (found.headline, found.size.value) == ("There are no choices: luck decides.", 0.5)


@pytest.mark.slow
def test_only_a_built_in_game_is_said_to_have_stand_ins(frontrunner):
    assert "stand-in" in frontrunner.note
    own = tt.report(DiceRace, n=4, seed=1, jobs=1), tt.compare(DiceRace, DiceRace, n=4, jobs=1)
    assert all("stand-in" not in repr(found) and "for bots" in repr(found) for found in own)


def test_a_deck_of_equal_cards_has_no_card_findings():
    for seed in range(6):
        assert not of_kind(report(Circus, n=300, seed=seed), *CARD_KINDS)


def test_cards_are_followed_in_a_game_that_keeps_no_log():
    found = report(circus(card("Cannon", 12), card("Sulk", -1), card("Trap", 4, later=-12)))
    assert {name: one.kind for name, one in of_kind(found, *CARD_KINDS).items()} == {
        "Cannon": "strong-card",
        "Sulk": "dead-card",
        "Trap": "weak-card",
    }
    assert found.tables["strategies"][-1]["strategy"] == "idle"


def test_a_card_that_both_sides_always_take_is_still_found():
    found = report(circus(card("Cannon", 9, 1, kind="prop")), n=300)
    cannon = next(row for row in found.tables["cards"] if row["card"] == "Cannon")
    assert cannon["lift"] == pytest.approx(0)
    assert cannon["verdict"] == "strong"


def test_a_card_that_only_winners_take_is_cleared_by_the_rerun():
    found = report(circus(card("Laurels", 3, 1, kind="trophy")))
    laurels = next(row for row in found.tables["cards"] if row["card"] == "Laurels")
    assert laurels["lift"] > 0.3
    assert laurels["worth"] == 0
    assert not of_kind(found, *CARD_KINDS)


def test_a_dead_card_is_replaced_where_the_deck_would_be_too_small():
    game = tt.load("soccer")
    cards = card_use(game, Tracer(game, line_up(game, None), 1)(range(5)))
    counts = {
        r["name"]: r["count"] for r in without(game, cards["Big Bruna"], cards).sheets["cards"]
    }
    assert (counts["Big Bruna"], sum(counts.values())) == (0, 22)


def test_search_tells_a_misjudged_card_from_a_dead_one():
    game = circus(card("Long Con", -1, 3, later=15), card("Sulk", -9, 3), card("Cannon", 14))
    found = of_kind(report(game, n=300, thorough=True), *CARD_KINDS)
    assert {name: one.recheck for name, one in found.items()} == {
        "Long Con": "depends on the player",
        "Sulk": "agrees",
        "Cannon": "agrees",
    }
    assert "depends on the player" in found["Long Con"].text
    assert "search" in found["Sulk"].bots


@pytest.mark.slow
@pytest.mark.parametrize("name", tt.games())
def test_every_game_can_be_watched_and_rerun_without_any_card(name):
    game = tt.load(name, players=tt.load(name).player_counts[0])
    tracer = Tracer(game, line_up(game, None), 5)
    (rerun,) = Reruns(tracer, {row["name"]: 1 for row in game.sheets["cards"]})(range(1))
    assert [rerun.watched.played] == tt.simulate(game, n=1, seed=5).played
    assert len(rerun.worth) >= 3
    game = game.variant(players=game.player_counts[-1])
    assert {"length", "skill"} <= {one.kind for one in report(game, n=2).findings}


def test_an_event_that_was_dealt_face_down_is_rerun_too():
    game = tt.load("beer-race", short=True)
    events = {row["name"]: 1 for row in game.sheets["cards"] if row["kind"] == "event"}
    (rerun,) = Reruns(Tracer(game, line_up(game, None), 5), events)(range(1))
    assert rerun.worth.keys() == events.keys() & rerun.watched.cards.keys() != set()


def test_a_seed_gives_the_same_report_for_any_jobs():
    game = circus(card("Cannon", 12), card("Sulk", -1))
    assert report(game, n=200, jobs=2).json() == report(game, n=200).json()


def test_the_default_size_follows_the_work_of_a_game():
    short, long = (tt.load(DiceRace, rounds=rounds) for rounds in (5, 50))
    assert [game_cost(game, line_up(game, None)) for game in (short, long)] == [10, 100]
    assert game_cost(short, line_up(short, ["search:10", "search:10"])) > 100


@pytest.mark.parametrize("after", [0, 30, 700])
def test_a_stopped_report_says_so_and_keeps_its_games(after):
    stop = threading.Event()
    if not after:
        stop.set()
    game = tt.load(Circus, cards=[*DECK, card("Cannon", 12), card("Sulk", -1)])
    found = report(game, 400, cancel=stop, progress=lambda done, _: done >= after and stop.set())
    assert found.cancelled
    assert "Stopped early" in repr(found)
    assert bool(found.findings) == bool(after)
