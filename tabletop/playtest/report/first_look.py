"""Something to read while a report's players are trained, which in a browser takes minutes.

None of it is in the finished report.
"""

from collections.abc import Iterator

from ...bots.base import Bot, RandomBot
from ...bots.unrated import survey
from ...engine.chance import derive
from ..simulation.running import Run
from ..simulation.tracing import Trace, Tracer, card_rows
from . import balance
from .ablation import held_cards
from .card_checks import CardChecks
from .card_use import Suspects, card_use, suspects
from .findings import Sample, Section
from .inquiry import Inquiry

GAMES = 16
DECISIONS = 70_000  # of random play, to pick the suspects. As many again confirm them
MOST_SUSPECTS = 3
NOTE = "What random bots find is a first look. Trained players will then judge the cards afresh."


def length_and_endings(tracer: Tracer, n: int, run: Run) -> tuple[list[Section], int]:
    """And the number of games behind them."""
    watched: list[Trace] = []

    def play() -> Iterator[float]:
        for number in range(min(n, GAMES)):
            watched.extend(tracer(range(number, number + 1)))
            yield 0

    run.follow(play(), 0)
    if run.cancelled:
        return [], 0
    sample = Sample(tracer.game, tracer.bots, [one.played for one in watched])
    return [balance.length(sample), balance.endings(sample)], len(watched)


def plainly_strong(main: Tracer, n: int, run: Run) -> tuple[list[Section], int]:
    """The cards that win games even in random hands, which are the quickest bots by far."""
    game, seed = main.game, derive(main.seed, "first look")
    if run.cancelled or not card_rows(game):
        return [], 0
    bots: list[Bot] = [RandomBot(0)] * len(game.sides)
    tracer, games = Tracer(game, bots, seed), min(3 * n, round(DECISIONS / survey(game).decisions))
    run.total = 2 * games + games // 3
    watched = run.play(tracer, games)
    if run.cancelled:
        return [], 0
    sample, held = Sample(game, bots, [one.played for one in watched]), held_cards(tracer)
    stakes, cards = game.played_for.seen_in(sample.played), card_use(game, watched, held)
    lifts = {one: stakes.mean_change(one.signs).low for one in suspects(cards, stakes).swinging}
    likeliest = sorted(lifts, key=lambda one: -lifts[one])[:MOST_SUSPECTS]
    checks = CardChecks(Inquiry(sample, Suspects(likeliest, []), stakes, held), cards)
    for _ in checks.inquiry.rounds(run, seed, games):
        pass
    checks.compare_market(run, seed, games // 3)
    strong = [one for one in checks.section().findings if one.kind == "strong-card"]
    return [Section(strong, {}, [NOTE] if strong else [])], games + checks.games
