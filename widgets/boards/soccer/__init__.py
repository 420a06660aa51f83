"""Stupid Little Soccer Game's board and charts."""

from .board import SoccerBoard
from .charts import expected_goals, match_timeline, team_strength
from .explorer import duel_grid
from .many_matches import chances_and_results, draft_worth, signing_rates

BOARD = SoccerBoard

__all__ = [
    "chances_and_results",
    "draft_worth",
    "duel_grid",
    "expected_goals",
    "match_timeline",
    "signing_rates",
    "team_strength",
]
