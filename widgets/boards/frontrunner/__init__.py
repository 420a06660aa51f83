"""Frontrunner's board and charts."""

from .board import FrontrunnerBoard
from .charts import electoral_votes, state_swings
from .elections import electoral_map, swing_fan, tipping_points, vote_distribution

BOARD = FrontrunnerBoard

__all__ = [
    "electoral_map",
    "electoral_votes",
    "state_swings",
    "swing_fan",
    "tipping_points",
    "vote_distribution",
]
