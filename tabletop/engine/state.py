"""The base class of a game in progress. A subclass of it is a rulebook in code."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .chance import Chance
from .log import Log
from .native import mypyc_attr
from .pieces import Card, Move, Row, Rows

if TYPE_CHECKING:
    from .game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """An explicit state machine: it never blocks, and takes all its luck from a `Chance`.

    This is all that bots, solvers and tables ask of one. `tt.State` writes most of it for a game.
    """

    __slots__ = ("game", "log", "over", "seat", "stepwise", "turns", "unfinished", "winners")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.log: Log | None = None
        self.seat = 0  # whose decision it is, which need not be whose turn
        self.turns = 0  # turns completed
        self.over = False
        self.unfinished = False
        self.winners: tuple[int, ...] = ()
        self.stepwise = False  # whether a move stops before each of its steps. A copy's does not

    # The rules.

    def setup(self, chance: Chance) -> None:
        """Deal, and play on to the first decision."""
        raise NotImplementedError

    def moves(self) -> list[Move]:
        """The legal moves of `seat`, in a stable order. Callers never change the list."""
        raise NotImplementedError

    def apply(self, move: Move, chance: Chance) -> None:
        """Make a legal move, and play on to the next decision."""
        raise NotImplementedError

    def scores(self) -> Sequence[int]:
        """A public score for each seat. More is better."""
        raise NotImplementedError

    def is_before_step(self) -> bool:
        """Whether a stepwise move has stopped before a step, which needs no decision."""
        return False

    def take_due_step(self, chance: Chance) -> None:
        raise NotImplementedError

    def end_turn(self) -> None:
        """Count a turn and take its history rows. At `max_turns` the game is over, unfinished."""
        self.turns += 1
        if self.log:
            if self.log.silent:
                self.log.history += [{"score": score} for score in self.scores()]
            else:
                self.log.history += self.rows(self.turns)
            self.log.turn = self.turns + 1
        if self.turns >= self.game.max_turns and not self.over:
            self.over = self.unfinished = True

    def pass_turn(self) -> None:
        """End the turn, and give the next to the player on the left."""
        self.end_turn()
        self.seat = (self.seat + 1) % self.game.players

    def finish_on_scores(self) -> None:
        """End the game. The best score wins, and it is a draw if all are level."""
        scores = self.scores()
        leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
        drawn = len(leaders) == len(scores) and not self.game.one_side
        self.finish([] if drawn else leaders)

    def say(self, deed: str, **facts: Any) -> None:
        """Tell everyone what the seat to move does: `say("rolls a 6.", dice=[6])`."""
        if self.log:
            self.log.say("move", self.seat, f"{self.name(self.seat)} {deed}", **facts)

    def finish(self, winners: Iterable[int]) -> None:
        """End the game. No winners is a draw, or a loss in a solo or co-operative game."""
        self.over, self.unfinished = True, False
        self.winners = tuple(winners)

    def secret_choosers(self) -> tuple[int, ...]:
        """In a round of secret choices, the seats still to choose, as they will be asked.

        `seat` is the first. People at separate devices then choose at the same time.
        """
        return ()

    # What can be seen.

    def view(self, seat: int | None) -> Row:
        """What `seat` may know, JSON-ready and sharing nothing with the state."""
        raise NotImplementedError

    def redeal(self, seat: int, chance: Chance) -> None:
        """Deal afresh all that `seat` cannot see, in a way that keeps no trace of it.

        Seat -1 is a spectator.
        """

    def name(self, seat: int) -> str:
        return f"Player {seat + 1}"

    def stats(self) -> dict[str, int]:
        """The game's own public counts. `turns` is added for it."""
        return {}

    def measures(self, seat: int) -> Row:
        """Public numbers for a seat's history row, beside its score."""
        return {}

    def rows(self, turn: int) -> Rows:
        return [
            {"turn": turn, "seat": seat, "name": self.name(seat), "score": score}
            | self.measures(seat)
            for seat, score in enumerate(self.scores())
        ]

    def all_cards(self) -> list[Card]:
        """Every card, wherever it lies, so that a check can tell that none is lost or made."""
        return []

    # Exact odds.

    def results(self, move: Move) -> tuple[str, ...]:
        """The results that `move` can announce. Empty when no die decides it."""
        return self.game.results.get(move.kind, ())

    def contest(self) -> tuple[str, ...]:
        """The results of a contest that is under way and can be forecast. Empty if none is."""
        return ()

    def assumed_reply(self) -> Move | None:
        """The move that odds assume here, between a move and its dice. From public facts only."""
        return None

    def key(self) -> Hashable:
        """Equal for two positions only if their futures are the same."""
        raise NotImplementedError

    def contest_key(self) -> Hashable:
        """The same, where only the result of the contest under way matters."""
        return self.key()

    # Copying.

    def copy(self) -> State:
        """A copy that shares nothing mutable, and has no log."""
        raise NotImplementedError

    def copy_to(self, other: State) -> None:
        """The base class's share of a hand-written `copy`."""
        other.seat = self.seat
        other.turns = self.turns
        other.over = self.over
        other.unfinished = self.unfinished
        other.winners = self.winners


def view_of(state: State, seat: int | None) -> Row:
    """A game's own view, with the keys that every game has."""
    return {
        "seat": seat,
        "to_move": None if state.over else state.seat,
        "turns": state.turns,
        "over": state.over,
        "winners": list(state.winners),
        **state.view(seat),
        "scores": list(state.scores()),
        "names": [state.name(other) for other in range(state.game.seats)],
    }


def moves_for(state: State, seat: int) -> list[Move]:
    """The legal moves of one of the seats that choose at once."""
    other = state.copy()
    other.seat = seat
    return list(other.moves())


def sample(state: State, seat: int, chance: Chance) -> State:
    """A copy that `seat` cannot tell from `state`, with all its secrets dealt afresh."""
    other = state.copy()
    other.redeal(seat, chance)
    return other


def shares(state: State) -> list[float]:
    """Each of the game's rivals' share of the win. A shared win or a draw is split evenly."""
    winners, rivals = state.winners, state.game.rivals
    if not winners and state.game.one_side:
        return [1 / (len(rivals) - 1) if at else 0.0 for at in range(len(rivals))]
    if len(winners) == 1:
        return [1.0 if winners[0] in side else 0.0 for side in rivals]
    won = [not winners or any([seat in winners for seat in side]) for side in rivals]
    return [has_won / sum(won) for has_won in won]


def result(state: State) -> list[float]:
    """The same by seat."""
    return state.game.by_seat(shares(state))
