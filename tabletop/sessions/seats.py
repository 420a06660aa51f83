"""Who can sit in a seat: a person, or a bot by level, by name or of one's own."""

from collections.abc import Sequence

from ..bots import BotLike, bot
from ..bots.base import Bot
from ..engine.chance import derive
from ..engine.game import Game
from ..engine.match import Match
from ..solver.endgames import PerfectBot
from ..support.errors import TabletopError

PERSON = "person"
GUEST = "guest"  # a person at another device. Outside a room they play at this one
PERFECT = "perfect"  # solves what it can, and is the hard bot elsewhere
LEVELS = {"easy": "random", "medium": "greedy", "hard": "search", PERFECT: PERFECT}
USUAL = "medium"
UNRATED = {USUAL: "search:60"}  # with no `rate`, greedy never takes a risk or makes an investment
DECLINING = ("pass", "decline")  # kinds of move


def fill_seats(seats: Sequence[BotLike], players: int) -> list[BotLike]:
    """As many seats as players, with the usual bot in any that are missing."""
    return [*seats, *[USUAL] * players][:players]


def against(seats: Sequence[BotLike], level: str | None) -> list[BotLike]:
    """The same seats with that level of bot in each but the first person's. None changes none."""
    if level is None:
        return list(seats)
    mine = seats.index(PERSON) if PERSON in seats else 0
    return [PERSON if seat == mine else level for seat in range(len(seats))]


def check_seats(game: Game, seats: Sequence[BotLike]) -> None:
    if isinstance(seats, str) or not isinstance(seats, Sequence) or len(seats) != game.players:
        raise TabletopError(
            f"Give {game.players} seats, each 'person' or a bot, such as ['person', 'greedy']."
        )


def bots_in_seats(match: Match, seats: Sequence[BotLike]) -> dict[int, Bot]:
    """The bot in each seat that has one. Its luck follows from the match's seed."""
    check_seats(match.game, seats)
    levels = LEVELS if match.game.writes_rate else LEVELS | UNRATED
    kinds = [levels.get(who, who) if isinstance(who, str) else who for who in seats]
    kinds = [PerfectBot(0) if kind == PERFECT else kind for kind in kinds]
    return {
        seat: bot(kind, derive(match.seed, f"bot {seat}"))
        for seat, kind in enumerate(kinds)
        if kind not in (PERSON, GUEST)
    }


def bot_name(own: BotLike) -> str:
    return str(getattr(own, "__name__", getattr(own, "name", own)))


def seat_names(seats: Sequence[BotLike]) -> list[str]:
    """For storing. A save never names code, so a bot of one's own becomes the usual one."""
    return [who if isinstance(who, str) else USUAL for who in seats]
