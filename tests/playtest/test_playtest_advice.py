"""Notes that luck does not earn, pairs of cards, and the changes that are offered for a card."""

import json
import threading

import pytest

import tabletop as tt
from benchmarks.even_decks import DECK as GOODS
from benchmarks.even_decks import PAIR, Bazaar, Exchange, Fair, with_pair
from tabletop.playtest.experiments.parameters import turned
from tabletop.playtest.experiments.retest import retest
from tabletop.playtest.report.ablation import held_cards
from tabletop.playtest.report.findings import read_report
from tabletop.playtest.report.pairs import PairReruns, synergy
from tabletop.playtest.simulation.results import line_up
from tabletop.playtest.simulation.tracing import Tracer
from tests.playtest.test_playtest_lab import do
from tests.playtest.toys import DECK, Circus, Performing, card, circus
from widgets.lab import Lab


def report(game, n=400, seed=1, **more):
    return tt.report(game, n=n, seed=seed, **{"jobs": 1} | more)


def notes(found):
    faults = [one for one in found.findings if one.level != "fine"]
    return {one.subject: one for one in faults if one.kind.endswith(("-card", "-pair"))}


def goods(game, *points):
    """With other points on the first few cards."""
    changed = [row | {"points": n} for row, n in zip(GOODS, points, strict=False)]
    return tt.load(game, cards=changed + GOODS[len(changed) :])


@pytest.mark.slow
def test_a_market_of_equal_cards_gets_no_notes_although_each_card_is_worth_having():
    reports = [report(Exchange, 500, seed) for seed in range(3)]
    assert sum(len(notes(found)) for found in reports) <= 1
    assert max(found.cards["worth"].max() for found in reports) > 0.15


@pytest.mark.slow
def test_a_strong_card_in_that_market_is_judged_and_mended_against_the_rest():
    found = report(goods(Exchange, 14), 1500)
    finding = notes(found)["White 1"]
    assert "The other cards on offer average +" in finding.text
    assert retest(found, finding, tt.load(Exchange), 3000, 1, 1).verdict == "Yes"
    offered = tt.remedy(found, "White 1", n=3000, seed=1, jobs=1)
    assert offered.change.knob == "White 1.points"
    assert 4 <= offered.change.new <= 6


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fair", "bazaar"])
def test_a_planted_pair_is_named_and_its_removal_is_a_fix(name):
    game = with_pair(name)
    found = report(game, 1500)
    (pair,) = [one for one in found.findings if one.kind == "strong-pair"]
    assert pair.subject == " + ".join(sorted(PAIR))
    assert pair.replay().over
    kept = read_report(game, json.loads(json.dumps(found.json())))
    assert kept.json() == found.json()
    assert retest(kept, pair, game, 2500, 1, 1).verdict == "No"
    assert retest(kept, pair, game.variant(cards=game.sheets["cards"][1:]), jobs=1).verdict == "Yes"


@pytest.mark.slow
@pytest.mark.parametrize("game", [Fair, Bazaar])
def test_two_cards_that_are_strong_apart_gain_nothing_together(game):
    game, pair = goods(game, 12, 7), ("White 1", "White 2")
    tracer = Tracer(game, line_up(game, None), 1)
    played = PairReruns(tracer, [pair], held_cards(tracer)).play(range(3000))
    gain, _, apart = synergy(pair, played, game.played_for)
    assert apart > 0.1
    assert gain.n > 30
    assert gain.low < 0 and gain.value < 0.05


@pytest.mark.slow
def test_a_report_with_pairs_and_a_market_is_the_same_when_resumed(tmp_path):
    game, path, stop = with_pair("bazaar"), tmp_path / "run.jsonl", threading.Event()

    def near_the_end(done, total):
        if done > 0.85 * total:
            stop.set()

    assert report(game, 1500, resume=path, cancel=stop, progress=near_the_end).cancelled
    assert '"PairRerun"' in path.read_text()
    assert report(game, 1500, resume=path).json() == report(game, 1500).json()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("broken", "knob"),
    [
        (card("Act", 12), "Act.points"),
        (card("Act", 3, effect="cheer 9"), "Act.effect"),  # fewer points would only hide it
        (card("Act", 4, later=-12), "Act.later"),
    ],
)
def test_the_change_that_is_offered_is_enough_and_a_much_smaller_one_is_not(broken, knob):
    found = report(circus(broken))
    offered, finding = tt.remedy(found, "Act", seed=1, jobs=1), notes(found)["Act"]
    change = offered.change
    assert (change.knob, offered.confirmed) == (knob, True)
    assert retest(found, finding, offered.game, 2000, 2, 1).verdict == "Yes"
    less = turned(found.game, {knob: change.by(change.size - 2).new})
    assert retest(found, finding, less, 2000, 2, 1).verdict == "No"


class Starring(Performing):
    """The rules themselves favour the Star, and break if a card has too few points."""

    def apply(self, move, chance):
        if move.card and move.card.name == "Star":
            self.later[self.seat] += 60 + 0 // max(0, move.card.row["points"] + 1)
        super().apply(move, chance)


class Revue(Circus):
    def new_state(self):
        return Starring(self)


def test_no_change_is_offered_where_no_number_helps():
    found = report(tt.load(Revue, cards=[*DECK, card("Star", 4)]), 150)
    offered = tt.remedy(found, "Star", n=400, seed=1, jobs=1)
    assert (offered.change, offered.game, offered.cancelled) == (None, found.game, False)
    assert offered.text.startswith("No change to one number")
    with pytest.raises(tt.TabletopError, match=r"does not call .Stra. a strong or weak card.*Star"):
        tt.remedy(found, "Stra")
    stop = threading.Event()
    stop.set()
    assert tt.remedy(found, "Star", cancel=stop).text.startswith("Stopped before")


@pytest.mark.slow
def test_the_lab_offers_a_change_and_applies_it_only_to_the_version_that_was_checked(monkeypatch):
    monkeypatch.setattr("tabletop.playtest.report.sizing.MOST_GAMES", 150)
    lab = Lab(circus(card("Cannon", 12)))
    do(lab, "Seed", "1")
    do(lab, "Run the report")
    assert "Cannon: points from 12 to 3." in do(lab, "remedy 0")
    checked = lab.game
    lab.game = turned(checked, {"Mime.points": 2})
    assert "Apply this change" not in do(lab, "lab tab", "Report")
    lab.game = checked
    assert "Applied." in do(lab, "apply 0")
    assert lab.game.sheets["cards"][-1]["points"] == 3
    assert "Did that fix it? Yes." in do(lab, "Did that fix it?")
