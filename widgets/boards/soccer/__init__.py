"""Stupid Little Soccer Game's board and charts."""

from .board import SoccerBoard
from .charts import expected_goals, match_timeline, team_strength
from .explorer import duel_grid

BOARD = SoccerBoard

__all__ = ["duel_grid", "expected_goals", "match_timeline", "team_strength"]
