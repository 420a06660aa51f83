"""A few games between bots, each kept whole."""

from collections.abc import Sequence

from ...bots import BotLike
from ...bots.playout import MAX_DECISIONS
from ...engine.chance import check_seed
from ...engine.game import Game
from ...engine.match import Match
from ...games import load
from ...support.errors import whole_number
from .playing import first_seed, play_match
from .results import line_up

MAX_MATCHES = 10_000  # each keeps every position, at up to a megabyte


def matches(
    game: str | Game | type[Game],
    bots: Sequence[BotLike] | None = None,
    n: int = 100,
    seed: int | None = None,
) -> list[Match]:
    """`n` finished matches, with a bot for each side and no rotation.

    They have their logs, views and histories, for charts. To count wins, `simulate` is quicker.
    """
    game = load(game)
    players, first = line_up(game, bots), first_seed(check_seed(seed))
    numbers = range(whole_number("n", n, 1, MAX_MATCHES))
    return [play_match(game, players, first + number, MAX_DECISIONS) for number in numbers]
