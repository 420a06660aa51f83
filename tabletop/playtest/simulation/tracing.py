"""Plays games as `simulate` does, and notes the scores turn by turn and who used which card."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from ...bots.base import Bot
from ...bots.playout import MAX_DECISIONS, seat_bots
from ...cards.sheet import is_modelled
from ...engine.chance import Seeded
from ...engine.drawing import Drawing
from ...engine.game import Game
from ...engine.log import Log
from ...engine.pieces import Card, Move, Row
from ...support.web_workers import give_way
from .failures import GameError, each_game
from .played import Played
from .playing import Recorder, first_seed, play_games, rotated, side_of
from .running import Work

T = TypeVar("T")

TRAILS = 2000  # the games of a run whose scores are kept turn by turn
LONGEST_TRAIL = 2000
NOT_A_USE = ("discard", "pass", "decline")
SETUP = -1  # the step before the first move


class Use(NamedTuple):
    """One card in one game."""

    seen: int  # by how many sides
    used: int
    first: int  # the side that used it first; -1 if none did, or if it befell everyone
    finder: int  # the side that saw it first
    chosen: bool  # whether its first use was a move that named it

    @property
    def holder(self) -> int:
        """The side whose fortunes the card is judged by."""
        return max(0, self.first)


_USES: dict[Use, Use] = {}  # there are only a few, so the games of a run share them


class Trace(NamedTuple):
    played: Played
    trail: list[tuple[int, ...]]  # each rival's score after each turn, from turn 0
    cards: dict[str, Use]


class Record(NamedTuple):
    """What it takes to go back into a watched game."""

    moves: list[Move]
    first_use: dict[str, int]  # the step, by card
    first_seen: dict[str, dict[int, int]]  # the step, by card and then by side


def card_rows(game: Game) -> dict[str, tuple[str, Row]]:
    """Each card that has copies, by name, with the sheet that it is in."""
    return {
        row["name"]: (key, row)
        for key, sheet in game.SHEETS.items()
        if getattr(sheet, "kinds", ())
        for row in game.sheets[key]
        if row["count"] and is_modelled(row)
    }


def rivals(game: Game) -> list[int]:
    """A seat for each score that competes: one of each side, then the automatic seats."""
    return [side[0] for side in game.rivals]


class Tracer:
    """Card use is what the rules tell `Log.seen` and `Log.used`.

    Where they tell it nothing, a card is seen when a legal move names it and used when that move
    is made. Where no move names a card either, it is used by whoever draws it.
    """

    def __init__(self, game: Game, bots: Sequence[Bot], seed: int) -> None:
        self.game = game
        self.bots = list(bots)
        self.seed = seed
        self.source = _source_of_use(game)

    def __call__(self, numbers: range) -> list[Trace]:
        recorder = Recorder(self.game)
        return self.each(lambda number: self.watch(number, recorder)[0], numbers)

    def each(self, play: Callable[[int], T], numbers: range) -> list[T]:
        return each_game(play, numbers, first_seed(self.seed).__add__, self.bots)

    def luck(self, seed: int) -> Seeded:
        return Drawing(seed) if self.source == "draws" else Seeded(seed)

    def infer(
        self, log: Log, seat: int, moves: list[Move], move: Move | None, chance: Seeded
    ) -> None:
        """Tell `log` of the cards in one step, if the rules do not."""
        if self.source == "moves":
            for offered in moves:
                if isinstance(offered.card, Card):
                    log.seen(seat, offered.card)
            if move and isinstance(move.card, Card) and move.kind not in NOT_A_USE:
                log.used(seat, move.card)
        elif self.source == "draws" and isinstance(chance, Drawing):
            for card in chance.drawn:
                log.used(seat, card)
            chance.drawn.clear()

    def watch(self, number: int, recorder: Recorder) -> tuple[Trace, Record]:
        game, seed = self.game, first_seed(self.seed) + number
        rotation = number % len(self.bots)
        seated = seat_bots(game, rotated(self.bots, rotation), seed)
        chance, log, told = self.luck(seed), Log(silent=True), self.source == "log"
        state = game.deal(chance, log)
        self.infer(log, -1, [], None, chance)
        made: list[Move] = []
        marks = [len(log.cards)]  # how many notes of cards there were after each step
        while not state.over:
            give_way()
            seat, moves = state.seat, state.moves()
            move = seated[seat].decide(state, moves)
            offered = moves if told else list(moves)
            state.apply(move, chance)
            if not told:
                self.infer(log, seat, offered, move, chance)
            made.append(move)
            marks.append(len(log.cards))
            if len(made) == MAX_DECISIONS and not state.over:
                state.over = state.unfinished = True
        played = recorder(state, seed, rotation, len(made))
        trail = []
        if number < TRAILS and not state.unfinished and state.turns <= LONGEST_TRAIL:
            scores, seats = [row["score"] for row in log.history], rivals(game)
            starts = range(0, min(len(scores), state.turns * game.seats), game.seats)
            trail = [tuple([scores[start + seat] for seat in seats]) for start in starts]
            trail.append(tuple([played.scores[seat] for seat in seats]))
        cards, record = self._uses(log, marks, made)
        return Trace(played, trail, cards), record

    def _uses(self, log: Log, marks: list[int], made: list[Move]) -> tuple[dict[str, Use], Record]:
        sides = {seat: side_of(self.game, seat) for seat in range(-1, self.game.seats)}
        seen: dict[str, dict[int, int]] = {}
        used: dict[str, list[int]] = {}
        first_use: dict[str, int] = {}
        step = 0
        for at, (what, seat, name) in enumerate(log.cards):
            while marks[step] <= at:
                step += 1
            seen.setdefault(name, {}).setdefault(sides[seat], step + SETUP)
            if what == "used":
                first_use.setdefault(name, step + SETUP)
                used.setdefault(name, []).append(sides[seat])
        cards = {}
        for name, seers in seen.items():
            users = used.get(name, [])
            step = first_use.get(name, SETUP)
            chosen = step != SETUP and str(made[step].card) == name
            use = Use(len(seers), len(set(users)), (users or [-1])[0], next(iter(seers)), chosen)
            cards[name] = _USES.setdefault(use, use)
        return cards, Record(made, first_use, seen)


def games_for(game: Game, bots: Sequence[Bot], seed: int, cards: Sequence[str]) -> Work[Trace]:
    """For an experiment that follows only some cards. With none, it runs as fast as `simulate`."""
    if cards:
        return partial(_following, Tracer(game, bots, seed), cards)
    return partial(_unwatched, game, bots, seed)


def _following(tracer: Tracer, cards: Sequence[str], numbers: range) -> list[Trace]:
    recorder = Recorder(tracer.game)

    def follow(number: int) -> Trace:
        one = tracer.watch(number, recorder)[0]
        return Trace(one.played, [], {name: one.cards[name] for name in cards if name in one.cards})

    return tracer.each(follow, numbers)


def _unwatched(game: Game, bots: Sequence[Bot], seed: int, numbers: range) -> list[Trace]:
    try:
        return [Trace(one, [], {}) for one in play_games(game, bots, seed, numbers)]
    except GameError as error:
        error.done = [Trace(one, [], {}) for one in error.done]
        raise


def _source_of_use(game: Game) -> str:
    """How to tell which cards are used, judged from a few games of random play."""
    named = False
    for seed in range(5):
        chance, log = Seeded(seed), Log()
        state = game.deal(chance, log)
        for _ in range(2000):
            if state.over or any(what == "used" for what, _, _ in log.cards):
                break
            moves = state.moves()
            named |= any(isinstance(move.card, Card) for move in moves)
            state.apply(moves[chance.pick(len(moves), "bot")], chance)
        if any(what == "used" for what, _, _ in log.cards):
            return "log"
    return "moves" if named else "draws"
