"""Bots by name."""

from typing import Any

from ..engine.chance import check_seed
from ..engine.errors import TabletopError, quote, suggest
from .base import Bot, BotFunction, FunctionBot, GreedyBot, RandomBot

BotLike = str | Bot | BotFunction

NAMES = ("random", "greedy")


def bot(kind: BotLike, seed: int | None = None, **settings: Any) -> Bot:
    """A bot by name, or from a function `(view, moves, rng) -> move`.

    `greedy` takes a `style`, which may also follow its name: `greedy:income`.
    """
    if isinstance(kind, Bot) and seed is None and not settings:
        return kind
    number = check_seed(seed)
    name, _, detail = kind.strip().partition(":") if isinstance(kind, str) else ("", "", "")
    made: Bot
    if isinstance(kind, Bot):
        made = kind.reseeded(number)
    elif callable(kind):
        made = FunctionBot(kind, number)
    elif name == "random" and not detail:
        made = RandomBot(number)
    elif name == "greedy":
        made = GreedyBot(number, str(settings.pop("style", detail)))
    else:
        raise TabletopError(f"There is no bot called {quote(kind)}. {suggest(kind, NAMES)}")
    if settings:
        raise TabletopError(f"The {made.name} bot has no setting {quote(next(iter(settings)))}.")
    return made
