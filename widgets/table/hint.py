"""The best few moves: solved if that is quick, or else as the search bot sees them."""

from collections.abc import Generator

from tabletop.bots import kept
from tabletop.bots.search import BUDGET, Search
from tabletop.bots.unrated import survey
from tabletop.engine.match import Match
from tabletop.engine.pieces import Rows
from tabletop.solver.endgames import attempt

SHOWN = 3


def advise(match: Match) -> Generator[float, None, Rows]:
    """In a game for score, each `chance` is a mean score, and has a `unit`."""
    rows = yield from _best_moves(match)
    if match.game.played_for.by_score:
        found = survey(match.game)
        for row in rows:
            row["unit"] = match.game.unit
            if not row.get("exact"):
                row["chance"] = found.unscaled(row["chance"])
                row["margin"] *= found.stakes.whole
    return rows


def _best_moves(match: Match) -> Generator[float, None, Rows]:
    if solved := (yield from attempt(match.state)):
        values, first = solved.values(match), solved.policy(match)
        return [
            {"key": m.key, "label": m.label, "chance": float(values[m]), "margin": 0, "exact": True}
            for m in sorted(values, key=lambda move: (move not in first, -values[move]))[:SHOWN]
        ]
    seed, guide = (match.moves_made + 1) << 32, kept.player(match.game)
    search = Search(match.state, match.moves(), 2 * BUDGET, seed, guide=guide)
    while search.step():
        yield search.spent / search.budget
    best = search.ranking()[:SHOWN]
    return [
        {"key": one.move.key, "label": one.move.label, "chance": one.chance, "margin": one.margin}
        for one in best
    ]
