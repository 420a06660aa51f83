"""A match: one game being played, with its checks, its past and its save."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..support.errors import TabletopError, quote, whole_number
from ..support.files import write_atomically
from ..support.markup import Odds, html
from ..support.subscribers import Subscribers
from ..support.words import listed
from . import odds, saves
from .chance import Recorded, Seeded, check_seed
from .log import Log
from .pieces import Move, Row, Rows
from .state import State, moves_for, sample, view_of

if TYPE_CHECKING:
    import pandas as pd

    from .game import Game


class Step(NamedTuple):
    """The set-up or one move, and all that stood after it. Its state is never changed again."""

    seat: int | None
    move: Move | None
    luck: list[int | str]
    log: Log
    state: State
    streams: dict[str, int]


class Match:
    """Made by `game.start(seed)`. A call that fails leaves the match as it was."""

    steps: list[Step]

    def __init__(self, game: Game, seed: object = None, luck: Any = None) -> None:
        self.game = game
        self.seed = check_seed(seed)
        chance, log = Recorded(self.seed, {}, replay=luck), Log()
        state = game.deal(chance, log)
        chance.check_used_up()
        state.log = None
        self._begin([Step(None, None, chance.outcomes, log, state, chance.streams)])

    @property
    def state(self) -> State:
        """The whole position, secrets too. Read it, but change only a copy."""
        return self.steps[-1].state

    @property
    def to_move(self) -> int | None:
        return None if self.state.over else self.state.seat

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def unfinished(self) -> bool:
        """Whether the match was stopped at `max_turns`."""
        return self.state.unfinished

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.winners

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.state.scores())

    @property
    def stats(self) -> dict[str, int]:
        return {"turns": self.state.turns, **self.state.stats()}

    @property
    def moves_made(self) -> int:
        """Step 0 is the set-up, so this is also the number of the last step."""
        return len(self.steps) - 1

    def past_moves(self) -> list[tuple[int, Move]]:
        """Each move so far with the seat that made it, secret ones too."""
        return [(step.seat or 0, step.move) for step in self.steps if step.move]

    def moves(self) -> list[Move]:
        return [] if self.over else list(self.state.moves())

    def choosing(self) -> tuple[int, ...]:
        """The seats with a choice to make now. Where several choose at once, `to_move` is first."""
        return () if self.over else tuple(self.state.secret_choosers()) or (self.state.seat,)

    def moves_for(self, seat: int) -> list[Move]:
        """The legal moves of one of those seats, which the others' choices do not change."""
        return moves_for(self.state, seat) if seat in self.choosing() else []

    def move(self, wanted: Move | str) -> Move:
        """The legal move that is `wanted`, or that has it as its key or its text."""
        if self.over:
            raise TabletopError("The match is over, so there are no more moves.")
        moves = self.state.moves()
        for move in moves:
            if wanted in (move, move.key, move.label):
                return move
        legal = "; ".join([move.label for move in moves[:6]]) + ("; ..." * (len(moves) > 6))
        raise TabletopError(f"{quote(str(wanted))} is not a legal move now. Legal: {legal}")

    def odds(self, move: Move | str) -> dict[str, Fraction]:
        """The exact chance of each result of a legal move. Empty when no die decides it."""
        return Odds(odds.odds(self.state, self.move(move)))

    def forecast(self) -> dict[str, Fraction]:
        """The exact odds of a contest that is under way. Empty when there is none."""
        return Odds({} if self.over else odds.odds(self.state, None))

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        """Make a move. `dice` are real dice, taken in order as the rules need them."""
        if dice is not None and not hasattr(dice, "__iter__"):
            raise TabletopError(f"dice must be a list such as [3, 6], not {quote(dice)}.")
        self._play(move, Recorded(self.seed, self.steps[-1].streams, dice=dice))

    def undo(self, moves: int = 1) -> None:
        """Take back the last move, or several."""
        if not self.moves_made:
            raise TabletopError("There is no move to take back.")
        del self.steps[-whole_number("moves", moves, 1, self.moves_made) :]
        self._changed()

    def rewound(self, moves: int) -> Match:
        """A separate match, as this one stood after its first `moves` moves."""
        other = Match.__new__(type(self))
        other.game, other.seed = self.game, self.seed
        other._begin(self.steps[: whole_number("moves", moves, 0, self.moves_made) + 1])
        return other

    def follow(self, ahead: Match) -> None:
        """Make, as one change, the moves that were made in a `rewound` copy of this position."""
        if not any(step is self.steps[-1] for step in ahead.steps):
            raise TabletopError("That match does not go on from this position.")
        self.steps = list(ahead.steps)
        self._changed()

    def subscribe(self, callback: Callable[[Match], object]) -> Callable[[], None]:
        """Call `callback(match)` after every move and undo. Returns a function that stops it."""
        return self._subscribers.add(callback)

    def view(self, seat: int | None = None) -> Row:
        """What `seat` may know, JSON-ready. None is a spectator."""
        return view_of(self.state, self._check_seat(seat))

    def sample(self, seat: int | None, seed: object = None) -> State:
        """A state to look ahead in, with all that `seat` cannot see dealt afresh."""
        seat = self._check_seat(seat)
        return sample(self.state, -1 if seat is None else seat, Seeded(check_seed(seed)))

    def log(self, seat: int | None = None, since: int = 0) -> Rows:
        """What `seat` saw happen, from step `since` on: `turn`, `kind`, `seat`, `text` and more."""
        seat = self._check_seat(seat)
        return [entry for step in self.steps[since:] for entry in step.log.read(seat)]

    def events(self, kind: str) -> Rows:
        """The log's entries of one kind that were said to everyone."""
        return [
            dict(entry) for entry in self._gathered(f"event {kind}", lambda log: log.said(kind))
        ]

    def history_rows(self) -> Rows:
        """A row for each turn and seat, from turn 0. The last turn's rows are as things stand."""
        # The names are as they are now: a club may be chosen after turn 0.
        named = [{"name": self.state.name(seat)} for seat in range(self.game.seats)]
        rows: Rows = [r | named[r["seat"]] for r in self._gathered("rows", lambda log: log.history)]
        turn = self.state.turns + (not self.over and not self.steps[-1].log.history)
        return [row for row in rows if row["turn"] < turn] + self.state.rows(turn)

    def history(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.history_rows())

    def rows_by_step(self) -> list[Rows]:
        """History rows for the set-up and each move, for a game whose turns are too coarse."""
        for step in self.steps:
            step.log.standing = step.log.standing or step.state.rows(step.state.turns)
        return [step.log.standing for step in self.steps]

    def card_notes(self) -> list[tuple[int, str, int, str]]:
        """Each time that a card was "seen" or "used": the step, which, the seat and the card."""
        return [(at, *note) for at, step in enumerate(self.steps) for note in step.log.cards]

    def record(self) -> Row:
        """The content of a save."""
        game = self.game
        return {
            "game": game.name,
            **({"family": game.family} if game.family else {}),
            "rules_version": game.rules_in_force,
            "players": game.players,
            "options": game.options,
            "sheets": game.sheets,
            "seed": self.seed,
            "setup": self.steps[0].luck,
            "moves": [[step.move.key, step.luck] for step in self.steps if step.move],
        }

    def outcome(self) -> str:
        """A save notes this, so that edited rules cannot replay it to another result unseen."""
        end = f"won by seats {sorted(self.winners)}" if self.over else "not over"
        return f"{' to '.join(map(str, self.scores))}, {end}"

    def dumps(self) -> str:
        """The text of a save."""
        return saves.seal(self.record() | {"outcome": self.outcome()})

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps().encode())

    def standing(self) -> str:
        """Whose move it is, or how it ended, in a sentence."""
        if not self.over:
            return f"{self.state.name(self.state.seat)} to move."
        if self.unfinished:
            return "Stopped, unfinished."
        nobody = "The game won." if self.game.one_side else "A draw."
        return f"{listed(map(self.state.name, self.winners))} won." if self.winners else nobody

    def _repr_mimebundle_(self, **_: Any) -> Row:
        from widgets.position import display_data  # the engine's one look upwards, for a notebook

        return display_data(self)

    def _repr_html_(self) -> str:
        name, unit = self.state.name, self.game.unit.capitalize()
        scores = [{"Player": name(seat), unit: score} for seat, score in enumerate(self.scores)]
        lately = " ".join([entry["text"] for entry in self.log(None)[-3:]])
        return html(self.game.heading(), self.standing(), scores, lately)

    def __reduce__(self) -> tuple[Any, ...]:
        """By its moves, as a compiled state can be neither pickled nor deeply copied."""
        return replay, (type(self.game), self.record())

    def __repr__(self) -> str:
        stage = "over" if self.over else f"{self.state.name(self.state.seat)} to move"
        return f"<{self.game.heading()}: {stage}, scores {self.scores}>"

    def _play(self, wanted: Move | str, chance: Recorded) -> None:
        move = self.move(wanted)
        state = self.state.copy()
        state.log = log = Log(state.turns + 1)
        state.apply(move, chance)
        chance.check_used_up()
        state.log = None
        self.steps.append(Step(self.state.seat, move, chance.outcomes, log, state, chance.streams))
        self._changed()

    def _gathered(self, name: str, part: Callable[[Log], Rows]) -> Rows:
        """That part of every step's log. It is left with the last, for the next call to add to."""
        at, known = len(self.steps), None
        while at and (known := self.steps[at - 1].log.gathered.pop(name, None)) is None:
            at -= 1
        found: Rows = known or []
        for step in self.steps[at:]:
            found += part(step.log)
        self.steps[-1].log.gathered[name] = found
        return found

    def _begin(self, steps: list[Step]) -> None:
        self.steps = steps
        self._subscribers: Subscribers[Match] = Subscribers()

    def _changed(self) -> None:
        self._subscribers.tell(self)

    def _check_seat(self, seat: object) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, self.game.seats - 1)


def replay(kind: type[Game], save: Row) -> Match:
    """The match in an opened save, by the rules that it was played under."""
    version, latest = save["rules_version"], kind.rules_version
    if version > latest:
        raise TabletopError(
            f"This save follows newer rules of {kind.name} (version {version}). "
            "Upgrade tabletop-notebooks to open it."
        )
    if version < latest and version not in kind.older_rules:
        raise TabletopError(
            f"This save follows version {version} of the rules of {kind.name}, which are now at "
            f"version {latest} and could play it differently. To open it, add {version} to the "
            "game's older_rules, and keep the old rules for when game.rules_in_force is that."
        )
    reserved = {"players", "rules_version", *kind.SHEETS}
    if save["options"].keys() & reserved or save["sheets"].keys() - kind.SHEETS:
        raise TabletopError(f"This save's options and sheets are not those of {kind.name}.")
    older = {"rules_version": version} if version < latest else {}
    game = kind(save["players"], **save["options"], **save["sheets"], **older)
    where = "the set-up"
    try:
        match = Match(game, save["seed"], save["setup"])
        for number, (key, luck) in enumerate(save["moves"], 1):
            where = f"move {number}"
            match._play(key, Recorded(match.seed, match.steps[-1].streams, replay=luck))
    except TabletopError as error:
        raise TabletopError(f"This save does not follow the rules at {where}. {error}") from None
    return match
