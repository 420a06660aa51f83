"""The board and charts of The Belgian Beers Race."""

from .board import RaceBoard
from .charts import level_curves, score_by_source, vp_race
from .explorer import journey_time, route_times, way_home
from .journeys import journey, risk_against_time, route_map, trail_map

BOARD = RaceBoard

__all__ = [
    "journey",
    "journey_time",
    "level_curves",
    "risk_against_time",
    "route_map",
    "route_times",
    "score_by_source",
    "trail_map",
    "vp_race",
    "way_home",
]
