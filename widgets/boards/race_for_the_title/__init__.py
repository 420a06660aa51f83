"""Race for the Title's board and charts."""

from .board import SeasonBoard
from .charts import deck_growth, league_race
from .explorer import match_grid, points_by_margin, stars_in_line_up

BOARD = SeasonBoard

__all__ = ["deck_growth", "league_race", "match_grid", "points_by_margin", "stars_in_line_up"]
