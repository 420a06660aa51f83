"""Verdicts that other seeds repeat, and that make sense for other kinds of game."""

import json
import random
from pathlib import Path

import pytest

import tabletop as tt
from tabletop.playtest.experiments.retest import retest
from tabletop.playtest.report.findings import read_report
from tabletop.playtest.report.verdicts import weigh
from tabletop.support.statistics import rate
from tests.playtest.toys import DECK, ROLL, Circus, DiceRace, Performing, Rolling, card, circus
from widgets.findings.charts import card_table, charts_of

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/playtest-v1/report.json").read_text())


def report(game, n=300, seed=1, **more):
    return tt.report(game, n=n, seed=seed, jobs=1, **more)


def about(found, subject):
    return next((one for one in found.findings if one.subject == subject), None)


def coin(luck, p, n):
    return rate([luck.random() < p for _ in range(n)])


def test_a_rate_at_the_bar_is_hardly_ever_a_problem():
    luck = random.Random(1)
    assert sum(weigh(coin(luck, 0.55, 300), 0.55, True, 0.01).past for _ in range(1000)) <= 8


def test_the_games_that_a_borderline_verdict_asks_for_settle_it():
    luck, settled = random.Random(1), []
    for _ in range(150):
        if more := weigh(coin(luck, 0.62, 300), 0.55, True, 0.02).more_games:
            settled.append(not weigh(coin(luck, 0.62, 300 + more), 0.55, True, 0.02).more_games)
    assert len(settled) > 50
    assert sum(settled) > 0.7 * len(settled)


@pytest.mark.slow
def test_a_card_near_the_bar_that_is_a_problem_on_one_seed_is_a_note_on_all():
    found = [about(report(circus(card("Cannon", 5)), 500, seed), "Cannon") for seed in range(5)]
    assert {one and one.level for one in found} == {"problem", "note"}
    for one in found:
        assert ("more games would settle it" in one.text) == one.row()["borderline"]


@pytest.mark.slow
def test_most_reruns_go_to_the_card_in_doubt():
    found = report(circus(card("Cannon", 30, 1), card("Sparkler", 6, 1)), 1000)
    sure, doubtful = about(found, "Cannon"), about(found, "Sparkler")
    assert (sure.level, doubtful.level, sure.more_games) == ("problem", "note", 0)
    assert doubtful.more_games
    assert doubtful.size.n > 2 * sure.size.n


def test_findings_are_shown_as_they_firm_up_and_watching_changes_nothing():
    game, seen = circus(card("Cannon", 12)), []
    found = report(game, so_far=seen.append)
    assert found.json() == report(game).json()
    assert [one.games for one in seen] == sorted(one.games for one in seen)
    assert seen[0].findings
    assert "so far" in seen[0].summary
    assert not about(seen[0], "Cannon")
    assert about(seen[-1], "Cannon")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("broken", "mended", "subject"),
    [
        (circus(card("Cannon", 12)), circus(card("Cannon", 3)), "Cannon"),
        (circus(card("Cannon", 12)), circus(), "Cannon"),
        (circus(card("Sulk", -1)), circus(card("Sulk", 3)), "Sulk"),
        (tt.load(DiceRace), None, "greedy"),
        (tt.load(DiceRace, head_start=4), tt.load(DiceRace), "Seat 1"),
        (tt.load(DiceRace, target=12), tt.load(DiceRace), "first player"),
        (tt.load(DiceRace, snowball=3), tt.load(DiceRace), "leader"),
        (tt.load(DiceRace, rounds=1), tt.load(DiceRace), "draws"),
    ],
)
def test_did_that_fix_it_says_yes_no_or_not_yet_known(broken, mended, subject):
    found = report(broken, 600)
    faults = [one for one in found.findings if one.level != "fine"]
    finding = next(one for one in faults if one.subject == subject)

    def verdict(game, n):
        return retest(found, finding, game, n, seed=2, jobs=1).verdict

    assert (verdict(broken, 1500), verdict(broken, 2)) == ("No", "Not yet known")
    assert not mended or verdict(mended, 2000) == "Yes"


def test_a_card_is_not_fixed_by_a_new_name():
    found = report(circus(card("Cannon", 12)))
    answer = retest(found, about(found, "Cannon"), circus(card("Mortar", 12)), jobs=1)
    assert answer.verdict == "Not yet known"


class Keeping(Performing):
    """A card must be played every turn. A Crown scores if it is kept, and loses if it is played."""

    def moves(self):
        return [move for move in super().moves() if move.card]

    def apply(self, move, chance):
        if self.turns == 5:
            for seat, hand in enumerate(self.hands):
                self.later[seat] += 5 * any(one.name == "Crown" for one in hand)
        super().apply(move, chance)


class Court(Circus):
    def new_state(self):
        return Keeping(self)


def test_a_card_is_judged_by_holding_it_and_against_another_draw():
    """To forbid the Page would force out the Crown, and make the poorest card look strong."""
    cards = [card("Page", 2, 8), card("Crown", -30, 1), *DECK[:2]]
    for seed in range(3):
        found = report(tt.load(Court, cards=cards), seed=seed)
        assert about(found, "Crown").kind in ("held-card", "strong-card")
        assert not about(found, "Page") or about(found, "Page").kind == "weak-card"


class Miming(Performing):
    def setup(self, chance):
        self.mask = {one.name: one for one in tt.copies(self.game.cards)}["Mask"].name
        super().setup(chance)


class Pantomime(Circus):
    def new_state(self):
        return Miming(self)


@pytest.mark.parametrize("n", [20, 300])
def test_a_rerun_without_a_card_that_the_set_up_needs_is_skipped_with_a_note(n):
    found = report(tt.load(Pantomime, cards=[*DECK, card("Mask", -1, kind="prop")]), n)
    assert "not rerun without Mask, as it cannot be played so (KeyError: 'Mask'" in repr(found)
    assert found.json()["skipped"]
    assert "dead-card" not in [one.kind for one in found.findings]


class Together(Rolling):
    def apply(self, move, chance):
        self.points[0] += chance.roll(6)
        self.end_turn()
        self.finish(range(self.game.players) if self.points[0] == 6 else [])


class Team(DiceRace):
    cooperative = True

    def new_state(self):
        return Together(self)


def test_a_co_operative_game_is_won_or_lost_by_the_team():
    found = report(Team, 2000)
    solo = about(found, "The team")
    assert solo.headline == "The game is hard."
    assert solo.size.low < 1 / 6 < solo.size.high
    assert not about(found, "draws")


GAMBLE = tt.Move("gamble")


class Betting(Rolling):
    """A gamble usually loses by 1, and so loses the game, but it gains on average."""

    def moves(self):
        return [ROLL, GAMBLE] if self.seat == 0 else [ROLL]

    def apply(self, move, chance):
        if move == GAMBLE:
            self.points[0] += 17 if chance.roll(6) == 6 else -1
        self.pass_turn()
        if self.turns == 2:
            self.finish_on_scores()


class Casino(DiceRace):
    objective, unit = "score", "chips"

    def new_state(self):
        return Betting(self)

    def rate(self, state, moves, style=""):
        return [float(move == GAMBLE) for move in moves]


def test_a_game_that_is_played_for_its_score_is_judged_by_it():
    found = report(Casino, 4000)
    seat = about(found, "Seat 1")
    assert (seat.kind, seat.size.low < 1 < seat.size.high) == ("seat-advantage", True)
    assert "chips" in seat.text
    assert "mean score" in about(found, "greedy").text
    assert charts_of(found)


def test_the_released_json_keeps_its_keys_and_still_opens():
    game = circus(card("Cannon", 12), card("Sulk", -1))
    now = report(game, 200).json()
    assert now["format"] == 1
    assert now.keys() >= RELEASED.keys()
    assert now["findings"][0].keys() >= RELEASED["findings"][0].keys()
    for name, rows in RELEASED["tables"].items():
        assert now["tables"][name][0].keys() >= rows[0].keys()
    old = read_report(game, RELEASED)
    assert [one.text for one in old.findings] == [row["text"] for row in RELEASED["findings"]]
    assert all(one.replay().over for one in old.findings)
    assert charts_of(old)
    assert card_table(old)
    assert read_report(game, json.loads(json.dumps(now))).json() == now
