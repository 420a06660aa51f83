"""Spends fresh games on the suspect cards, in rounds, and most on those still in doubt."""

from collections.abc import Iterator, Sequence

from ...engine.chance import derive
from ...engine.objective import Objective
from ...support.statistics import Estimate, gap
from ..simulation.running import Run
from ..simulation.tracing import Tracer
from .ablation import OrdinaryReruns, Rerun, Reruns
from .card_use import ABSENT, DEAD, FEWEST, CardUse, Suspects, card_use
from .findings import Sample
from .verdicts import Verdict, weigh

STRONG = 0.15  # the worth, either way, at which a card is a problem
RERUN_COST = 0.8  # of a whole game
ROUNDS = ((0.35, 99), (0.25, 11), (0.2, 7), (0.2, 5))  # its share of the work, and its most cards
MOST_RERUNS = 400  # of one card in one round, in a report of the usual size or less
NOTHING = Estimate(0.0, 0.0, 0.0, 0)


class Inquiry:
    """All that it knows comes from seeds that played no part in picking the suspects."""

    def __init__(self, sample: Sample, suspects: Suspects, stakes: Objective, held: frozenset[str]):
        self.sample, self.suspects, self.stakes, self.held = sample, suspects, stakes, held
        self.reruns: list[Rerun] = []
        self.cards: dict[str, CardUse] = {}  # in the fresh games
        self.worths: dict[str, list[float]] = {card.name: [] for card in suspects.swinging}
        self.skipped: dict[str, str] = {}
        self.ordinary_reruns: list[Rerun] = []
        # A bar is tested on one side, and after each round: half a two-sided test a round.
        self.tests = len(suspects.swinging) * len(ROUNDS) // 2
        self.dead_tests = len(suspects.dead) * len(ROUNDS) // 2

    def worth(self, name: str, tests: int = 0) -> Estimate:
        return self.stakes.mean_change(self.worths[name], tests or self.tests)

    def ordinary(self, card: CardUse, tests: int = 0) -> Estimate:
        """What the other cards on offer are worth, where that would flatter or damn this one.

        To take any card beats going without, so a whole market of equal cards has worth.
        """
        reruns = self.ordinary_reruns if card.on_offer else []
        worths = [worth for one in reruns for name, worth in one.worth.items() if name != card.name]
        size = self.stakes.mean_change(worths, tests or self.tests)
        own = self.worth(card.name).value
        return size if size.n >= FEWEST and size.value * own > 0 else NOTHING

    def excess(self, card: CardUse, tests: int = 0) -> Estimate:
        """Its worth beyond an ordinary card's."""
        size, ordinary = self.worth(card.name, tests), self.ordinary(card, tests)
        return gap(size, ordinary)._replace(n=size.n) if ordinary.n else size

    def measure_ordinary(self, run: Run, seed: int, offered: Sequence[str], games: int) -> None:
        """Spends the work of `games` games on those cards."""
        tracer = Tracer(self.sample.game, self.sample.bots, derive(seed, "ordinary"))
        n = round(games / (1 + RERUN_COST))
        reruns = OrdinaryReruns(tracer, dict.fromkeys(offered, n), self.held)
        (self.ordinary_reruns,) = run.play_all([(reruns, n)], counts_as=games)

    def strength(self, card: CardUse) -> Verdict:
        size, scale = self.excess(card), self.stakes.whole
        bar, games = STRONG * scale * (1 if size.value >= 0 else -1), size.n / card.rerunnable
        return weigh(size, bar, size.value >= 0, 0.03 * scale, self.tests, round(games))

    def disuse(self, name: str) -> tuple[Estimate, Verdict, bool]:
        """How much a card is used, whether that is too little, and whether anyone could."""
        card, tests = self.cards[name], self.dead_tests
        within_reach = len(card.seen) >= FEWEST and len(card.seen) > 2 * ABSENT * card.games
        size, bar = (card.taken(tests), DEAD) if within_reach else (card.appears(tests), ABSENT)
        return size, weigh(size, bar, False, bar / 3, tests, card.games), within_reach

    def rounds(self, run: Run, seed: int, games: int) -> Iterator[None]:
        """Spends the work of at most `games` games. Yields after each round."""
        game, bots = self.sample.game, self.sample.bots
        for at, (share, most) in enumerate(ROUNDS):
            cards, work = self._in_doubt()[:most], round(share * games)
            dead = [card.name for card in self.suspects.dead]
            unsure = any(name not in self.cards or self.disuse(name)[1].more_games for name in dead)
            if run.cancelled or not (cards or unsure):
                run.play_all([], counts_as=work)
                continue
            n, limits = plan_reruns(cards, work, max(MOST_RERUNS, len(self.sample.played) // 10))
            tracer = Tracer(game, bots, derive(seed, f"confirmation {at}"))
            (reruns,) = run.play_all([(Reruns(tracer, limits, self.held), n)], counts_as=work)
            self.reruns += reruns
            for rerun in reruns:
                self.skipped |= rerun.skipped
                for name, worth in rerun.worth.items():
                    self.worths[name].append(worth)
            self.cards = card_use(game, [rerun.watched for rerun in self.reruns], self.held)
            yield

    def _in_doubt(self) -> list[CardUse]:
        """Those that may yet prove a problem, the likeliest first."""

        def promise(card: CardUse) -> float:
            size = self.worth(card.name, 1)
            return abs(size.value) + min(size.high - size.low, 0.6 * self.stakes.whole) / 2

        cards = [card for card in self.suspects.swinging if card.name not in self.skipped]
        cards = [c for c in cards if len(self.worths[c.name]) < 2 or self.strength(c).more_games]
        return sorted(cards, key=promise, reverse=True)


def plan_reruns(cards: Sequence[CardUse], games: int, most: int) -> tuple[int, dict[str, int]]:
    """How many games to watch, and in how many of them to rerun each card, for this much work."""
    wanted, n = min(most, 0.7 * games / RERUN_COST / max(1, len(cards))), max(1.0, games)
    for _ in range(20):
        n = max(1, games / (1 + RERUN_COST * sum(min(wanted / n, c.rerunnable) for c in cards)))
    return round(n), {card.name: int(wanted / card.rerunnable) + 1 for card in cards}
