"""The playtest lab, the report as a page or a file, and the charts of every experiment."""

from ..findings.charts import (
    card_map,
    card_worth,
    game_lengths,
    lead_changes,
    leader_holds_on,
    round_robin,
    seat_wins,
    skill_ladder,
    strategy_wins,
)
from .charts import differences, sweep_line, tuning_trials
from .export import save_report
from .page import Lab
from .reporting import Playtest

__all__ = [
    "Lab",
    "Playtest",
    "card_map",
    "card_worth",
    "differences",
    "game_lengths",
    "lead_changes",
    "leader_holds_on",
    "round_robin",
    "save_report",
    "seat_wins",
    "skill_ladder",
    "strategy_wins",
    "sweep_line",
    "tuning_trials",
]
