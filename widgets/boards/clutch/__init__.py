"""Clutch's board and charts."""

from .board import ClutchBoard
from .careers import hp_r_fan, when_to_rebuild
from .charts import hp_r_curves, survival_curves, trade_off

BOARD = ClutchBoard

__all__ = ["hp_r_curves", "hp_r_fan", "survival_curves", "trade_off", "when_to_rebuild"]
