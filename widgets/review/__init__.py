"""A game's review: its charts, and the replay as one offline file."""

from .charts import chances_of_winning, luck_so_far
from .export import save_replay

__all__ = ["chances_of_winning", "luck_so_far", "save_replay"]
