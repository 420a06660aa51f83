"""Who can sit in a seat: a person, or a bot by level, by name or of one's own."""

from collections.abc import Generator, Sequence
from typing import Any

from ..bots import BotLike, bot, kept
from ..bots.base import Bot
from ..bots.search import BUDGET, SearchBot
from ..engine.chance import derive
from ..engine.game import Game
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..solver.endgames import PerfectBot
from ..support.errors import TabletopError

PERSON = "person"
GUEST = "guest"  # a person at another device. Outside a room they play at this one
PERFECT = "perfect"  # solves what it can, and is the hard bot elsewhere
LEVELS = {"easy": "random", "medium": "greedy", "hard": "search", PERFECT: PERFECT}
USUAL = "medium"
LEARNING = (USUAL, "hard")  # the levels that a trained player takes over, in a game with no `rate`
TABLE_EFFORT = 0.4
DECLINING = ("pass", "decline")  # kinds of move


class LearningBot(Bot):
    """The kept player, or search over it. Until there is one it only searches."""

    def __init__(self, seed: int, level: str) -> None:
        super().__init__(level, seed)
        self._trained: Bot | None = None
        self._playing: Bot = SearchBot(seed, 60 if level == USUAL else BUDGET)

    def _now(self, game: Game) -> Bot:
        if (trained := kept.player(game)) and trained is not self._trained:
            self._trained, own = trained, trained.reseeded(self.seed)
            self._playing = own if self.name == USUAL else SearchBot(self.seed, BUDGET, own)
        return self._playing

    def decide(self, state: State, moves: list[Move]) -> Move:
        return self._now(state.game).decide(state, moves)

    def think(self, state: State, moves: list[Move]) -> Generator[float, None, Move]:
        return self._now(state.game).think(state, moves)

    def reseeded(self, seed: int) -> Bot:
        return LearningBot(seed, self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return LearningBot, (self.seed, self.name)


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
    levels: dict[str, BotLike] = {**LEVELS}
    if not match.game.writes_rate:
        levels |= {level: LearningBot(0, level) for level in LEARNING}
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
