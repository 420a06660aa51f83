"""Clutch's board and charts."""

from .board import ClutchBoard
from .charts import hp_r_curves, survival_curves, trade_off

BOARD = ClutchBoard

__all__ = ["hp_r_curves", "survival_curves", "trade_off"]
