"""Race for the Title's board and charts."""

from .board import SeasonBoard
from .charts import deck_growth, league_race
from .explorer import match_grid, points_by_margin, stars_in_line_up
from .seasons import league_fan, league_standings

BOARD = SeasonBoard

__all__ = [
    "deck_growth",
    "league_fan",
    "league_race",
    "league_standings",
    "match_grid",
    "points_by_margin",
    "stars_in_line_up",
]
