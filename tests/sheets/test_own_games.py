"""The two games of the notebook, as it writes them, and the slips that a first game makes."""

import json
import random
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.playtest.conformance.checks import CHECKS
from tabletop.support import resources


@pytest.fixture(scope="module")
def own():
    """Its classes belong to no module that a worker could import, just as in a kernel."""
    text = (resources.folder("notebooks") / "make-your-own-game.ipynb").read_text(encoding="utf-8")
    sources = ["".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
    names = {"__name__": "__main__"}
    for source in sources:
        if "class " in source or "tt.Sheet(" in source:
            exec(source, names)
    return names


@pytest.mark.slow
@pytest.mark.parametrize("name", ["PearlDivers", "NightMarket"])
def test_it_passes_the_checks_and_every_bot_plays_it(own, name):
    assert tt.check_game(own[name]) == list(CHECKS)
    greedy, _ = tt.simulate(own[name], ["greedy", "random"], n=400, seed=1, jobs=1).rate_rows()
    assert greedy["low"] > 0.5
    played = tt.simulate(own[name], ["search:16", "greedy"], n=2, seed=1, jobs=1).played
    assert [one.stats["turns"] for one in played] == [8, 8]


def test_the_odds_are_exact_and_greedy_surfaces_when_it_should(own):
    match = tt.load(own["PearlDivers"]).start(1)
    match.play("dive", dice=[3])
    match.play("dive", dice=[5])
    assert match.odds("dive") == {"safe": Fraction(2, 3), "out of air": Fraction(1, 3)}
    dive, surface = match.game.rate(match.state, match.moves())
    assert (dive, surface) == (pytest.approx((11 + 12 + 13 + 14) / 6), 8)


@pytest.mark.slow
@pytest.mark.compiled_too
def test_the_report_finds_the_planted_card_on_two_cores(own):
    report = tt.report(own["NightMarket"], n=300, seed=1, jobs=2)
    assert report.findings[0].subject == "Dragon Dance"
    assert "too strong" in report.findings[0].text


def test_its_own_sheet_is_checked_like_any_other(own):
    rows = tt.load(own["NightMarket"]).sheets["cards"]
    with pytest.raises(tt.TabletopError, match="too small: it has 9 cards, and the game needs 14"):
        tt.load(own["NightMarket"], cards=rows[:2])
    with pytest.raises(tt.SheetError, match=r"Did you mean 'steal \{n\}'"):
        tt.load(own["NightMarket"], cards=[*rows, rows[0] | {"name": "Fox", "effect": "steel 1"}])


def test_level_scores_are_a_draw(own):
    match = tt.load(own["PearlDivers"], dives=1).start(1)
    for _ in range(2):
        match.play("dive", dice=[4])
        match.play("surface")
    assert (match.over, match.winners) == (True, ())


def test_the_checks_name_a_beginners_slips(own):
    def check(game, **methods):
        rules = type("Slip", (own[game].RULES,), methods)
        tt.check_game(type("Slipped", (own[game],), {"RULES": rules}))

    def own_luck(self, chance, rng=random.Random(1)):  # noqa: B008
        own["Dive"].setup(self, chance)
        self.banked[0] = rng.randrange(10**6)

    with pytest.raises(tt.TabletopError, match="Take all luck from `chance`"):
        check("PearlDivers", setup=own_luck)
    with pytest.raises(tt.TabletopError, match=r"Write scores\(self\)"):
        check("PearlDivers", scores=tt.State.scores)
    with pytest.raises(tt.TabletopError, match=r"must give tt\.Move"):
        check("PearlDivers", moves=lambda self: ["dive"])
    with pytest.raises(tt.TabletopError, match="learns a secret"):
        check("NightMarket", view=lambda self, seat: {"hands": str(self.hands)})
