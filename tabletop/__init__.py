"""Play tabletop games, find their exact odds and playtest them, from one piece of rules code."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from .bots import bot
from .cards.decks.deck import deck
from .cards.phrases import Phrase
from .cards.problems import SheetWarning
from .cards.sheet import Column, Sheet, SheetError
from .engine.chance import Chance
from .engine.game import Game
from .engine.match import Match
from .engine.odds import settle
from .engine.options import Option
from .engine.pieces import Card, Move, copies, deal_afresh
from .engine.secrets import SecretState, hidden, private
from .engine.state import State
from .games import export_sheet, known, load, resume
from .lessons import check_answer
from .own_games import game_in
from .playtest.conformance.checks import check_game
from .playtest.experiments.overruling import overrule
from .playtest.review.moments import review
from .playtest.simulation.matches import matches
from .playtest.simulation.results import simulate
from .sessions.session import Session
from .solver.best import solve
from .solver.distribution import Distribution, outcomes
from .solver.fixed import exact
from .support.errors import TabletopError
from .support.markup import tabulate

if TYPE_CHECKING:
    from .bots.learning.training import train
    from .playtest.experiments.comparison import compare
    from .playtest.experiments.sweeping import sweep
    from .playtest.experiments.tuning import tune
    from .playtest.report.reporting import report

    games = known
else:
    _LAZY = {
        "compare": "playtest.experiments.comparison",
        "report": "playtest.report.reporting",
        "sweep": "playtest.experiments.sweeping",
        "train": "bots.learning.training",
        "tune": "playtest.experiments.tuning",
    }

    def __getattr__(name):
        """Experiments and training load when first asked for, as playing needs neither."""
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_LAZY})

    # `tabletop.games` is both the folder of games and the function that lists them.
    class _Games(ModuleType):
        __call__ = staticmethod(known)

    sys.modules[f"{__name__}.games"].__class__ = _Games

    # The engine knows no widgets, so a match is joined to its board here, when a notebook asks.
    Match._board = lambda match: import_module("widgets.position").display_data(match)

__all__ = [
    "Card",
    "Chance",
    "Column",
    "Distribution",
    "Game",
    "Match",
    "Move",
    "Option",
    "Phrase",
    "SecretState",
    "Session",
    "Sheet",
    "SheetError",
    "SheetWarning",
    "State",
    "TabletopError",
    "bot",
    "check_answer",
    "check_game",
    "compare",
    "copies",
    "deal_afresh",
    "deck",
    "exact",
    "export_sheet",
    "game_in",
    "games",
    "hidden",
    "load",
    "matches",
    "outcomes",
    "overrule",
    "private",
    "report",
    "resume",
    "review",
    "settle",
    "simulate",
    "solve",
    "sweep",
    "tabulate",
    "train",
    "tune",
]
