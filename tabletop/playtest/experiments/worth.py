"""Measures a strong or weak card again, in another version, as its report judged it."""

from collections.abc import Collection, Sequence

from ...engine.objective import Objective
from ...support.statistics import Estimate, gap
from ..report.ablation import Rerun, Reruns, taken_by_lot
from ..report.card_checks import NOTABLE
from ..report.findings import Finding, Report
from ..simulation.tracing import Trace, Tracer

SHRUNK = 2 / 3  # a fault that was under its bar already must shrink to this share of itself


class _BesideMarket(Reruns):
    """Every other game is also rerun without one of the other cards that were taken in it."""

    def picked(self, number: int, watched: Trace) -> list[str]:
        others = [name for name in watched.cards if name not in self.limits]
        others = [name for name in others if name not in self.held and watched.cards[name].chosen]
        return super().picked(number, watched) + taken_by_lot(watched, [] if number % 2 else others)


class Worth:
    """A card in a market is set beside the others afresh, as a change to it moves them too."""

    def __init__(self, found: Report, finding: Finding) -> None:
        self.card = finding.subject
        rows = [row for row in found.tables.get("cards", []) if row["card"] == self.card]
        ordinary = rows[0].get("ordinary") if rows else None  # earlier releases have none
        self.in_market = bool(ordinary)
        self.before: float = finding.size.value - (ordinary or 0.0)

    def reruns(self, tracer: Tracer, games: int, held: Collection[str]) -> Reruns:
        return (_BesideMarket if self.in_market else Reruns)(tracer, {self.card: games}, held)

    def size(self, played: Sequence[Rerun], stakes: Objective, tests: int = 1) -> Estimate:
        worths = [pair for one in played for pair in one.worth.items()]
        own = stakes.mean_change([worth for name, worth in worths if name == self.card], tests)
        others = [worth for name, worth in worths if name != self.card]
        return gap(own, stakes.mean_change(others, tests))._replace(n=own.n) if others else own

    def bar(self, stakes: Objective) -> float:
        """How near to 0 it must come."""
        return min(NOTABLE * stakes.whole, SHRUNK * abs(self.before))

    def words(self, size: Estimate, stakes: Objective) -> str:
        beside = " beside the other cards on offer" if self.in_market else ""
        return f"worth {stakes.words(size)}{beside}, and was {stakes.amount(self.before)}"
