"""The board and charts of The Belgian Beers Race."""

from .board import RaceBoard
from .charts import level_curves, score_by_source, vp_race
from .explorer import journey_time, route_times, way_home

BOARD = RaceBoard

__all__ = ["journey_time", "level_curves", "route_times", "score_by_source", "vp_race", "way_home"]
