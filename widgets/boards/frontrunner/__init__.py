"""Frontrunner's board and charts."""

from .board import FrontrunnerBoard
from .charts import electoral_votes, state_swings

BOARD = FrontrunnerBoard

__all__ = ["electoral_votes", "state_swings"]
