"""The best few moves, as the search bot sees them from the asking seat."""

from collections.abc import Generator

from tabletop.bots.search import BUDGET, Search
from tabletop.engine.match import Match
from tabletop.engine.pieces import Rows

SHOWN = 3


def advise(match: Match) -> Generator[float, None, Rows]:
    search = Search(match.state, match.moves(), 2 * BUDGET, (match.moves_made + 1) << 32)
    while search.step():
        yield search.spent / search.budget
    best = search.ranking()[:SHOWN]
    return [
        {"key": one.move.key, "label": one.move.label, "chance": one.chance, "margin": one.margin}
        for one in best
    ]
