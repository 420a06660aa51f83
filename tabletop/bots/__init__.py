"""Bots by name."""

from typing import Any

from ..engine.chance import check_seed
from ..support.errors import TabletopError, quote, suggest, whole_number
from .base import Bot, BotFunction, FunctionBot, GreedyBot, RandomBot
from .own import with_numbers
from .search import BUDGET, MAX_BUDGET, SearchBot

BotLike = str | Bot | BotFunction

NAMES = ("random", "greedy", "search")


def bot(kind: BotLike, seed: int | None = None, **settings: Any) -> Bot:
    """A bot by name, or from a function `(view, moves, rng) -> move`.

    `greedy` takes a `style`, and `search` a `budget` of simulations a move. Either may also
    follow the name: `greedy:income`, `search:200`. A function takes its own numbers. `search`
    also takes `over`, a bot to play its simulations.
    """
    if isinstance(kind, Bot) and seed is None and not settings:
        return kind
    number = check_seed(seed)
    name, _, detail = kind.strip().partition(":") if isinstance(kind, str) else ("", "", "")
    made: Bot
    if isinstance(kind, Bot):
        made = kind.reseeded(number)
    elif callable(kind):
        made, settings = FunctionBot(with_numbers(kind, settings) if settings else kind, number), {}
    elif name == "random" and not detail:
        made = RandomBot(number)
    elif name == "greedy":
        made = GreedyBot(number, str(settings.pop("style", detail)))
    elif name == "search":
        budget = settings.pop("budget", None)
        budget = (detail or BUDGET) if budget is None else budget
        budget, guide = whole_number("The search budget", budget, 1, MAX_BUDGET), None
        if "over" in settings:
            guide = bot(settings.pop("over"), 0)
        made = SearchBot(number, budget, guide)
    else:
        raise TabletopError(f"There is no bot called {quote(kind)}. {suggest(kind, NAMES)}")
    if settings:
        raise TabletopError(f"The {made.name} bot has no setting {quote(next(iter(settings)))}.")
    return made
