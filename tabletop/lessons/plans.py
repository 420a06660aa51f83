"""A lesson's numbers for one seed, and its two plans, which may be played on a game's board."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from ..bots import bot
from ..engine.chance import Chance, Seeded, derive
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError, quote, suggest
from .answers import exactly
from .counting import Counted, Trial, count, is_yes_or_no, sample, until_met
from .lesson import Lesson
from .numbers import Numbers, draw, filled, given, worked_out

PLANS = (0, 1)
SAMPLED = 200  # rounds, to see what results a plan with a formula gives
MOST_MOVES = 500  # in a round
UNBOUNDED = 10**9

Dials = Mapping[str, int]


class Plans:
    """A pupil plays each plan `rounds` times, and each round ends in a whole number."""

    plans: tuple[str, ...] = ()  # two, or none
    unit = ""  # of a round's number; none if it is 1 for success and 0 for failure
    least, most = 0, 1  # that one round can give
    per = 100  # pupils guess the first plan's total over this many rounds
    seat = 0  # the pupil's

    def __init__(self, written: Lesson, scene_seed: int) -> None:
        self.written, self.scene_seed = written, scene_seed
        self.rounds, self.fewer_is_better = written.rounds, written.fewer_is_better
        self.has_board, self.real_dice = written.start is not None, written.dice is not None
        self.example = None if written.plans else written.worked_example()
        if callable(written.numbers):
            own = self.sources = written.numbers(Seeded(derive(scene_seed, "scene")))
        else:
            own = written.numbers
            self.sources = {**own, **(self.example.numbers if self.example else {})}
        self.drawn = self.numbers_at({})
        self.known = {name: self.drawn[name] for name in own}  # for the words and the questions
        self._exact: dict[str, Counted | Fraction] = {}
        self._openings: dict[str, list[State]] = {}
        if written.plans:
            self.plans = tuple(filled(name, self.known) for name in written.plans)
            self._find_range()
        if self.has_board:
            self.game, self.seat = self.opening(0).game, self.opening(0).seat
            self.known = {"game": self.game, **self.known}

    def numbers_at(self, dials: Dials) -> Numbers:
        if callable(self.written.numbers):
            return {**self.sources, **dials}
        luck = Seeded(derive(self.scene_seed, "scene"))
        return draw(self.sources, luck, {}, {**self.written.fixed, **dials})

    def moved(self, dials: Dials) -> str:
        """The same for the same numbers, to keep what was worked out for them."""
        return repr({name: at for name, at in sorted(dials.items()) if at != self.drawn[name]})

    def _find_range(self) -> None:
        written = self.written
        results = (
            [written.most] if written.most else [r for plan in PLANS for r in self._results(plan)]
        )
        for one in results:
            if not is_yes_or_no(one) and one != int(one):
                raise TabletopError(
                    f"A plan gives True, False or a whole number, not {quote(one)}."
                )
        if not all(map(is_yes_or_no, results)):
            self.unit, self.per = written.unit or "points", 10
            self.least, self.most = int(min(0, *results)), int(max(1, *results))
        self._guesses = self.per * self.least, self.per * self.most
        if written.formulas and self.unit and not written.most:
            self.least, self.most = -UNBOUNDED, UNBOUNDED

    def _results(self, plan: int) -> list[Any]:
        found = self._solved(plan, {})
        if isinstance(found, Counted):
            return list(found.chances)
        first = sample(trial := self.trial_at(plan, {}), 1)
        return first if is_yes_or_no(first[0]) else sample(trial, SAMPLED)

    def _solved(self, plan: int, dials: Dials) -> Counted | Fraction:
        if (key := f"{plan}{self.moved(dials)}") not in self._exact:
            name = list(self.written.plans)[plan]
            try:
                if name in self.written.formulas:
                    formula = self.written.formulas[name]
                    self._exact[key] = exactly(worked_out(formula, self.numbers_at(dials)))
                else:
                    self._exact[key] = count(self.trial_at(plan, dials))
            except TabletopError as error:
                raise type(error)(f"The plan {quote(name)}: {error}") from None
        return self._exact[key]

    def exact(self, plan: int, dials: Dials | None = None) -> Fraction:
        """The average result of a round."""
        found = self._solved(plan, dials or {})
        return found.value if isinstance(found, Counted) else found

    def trial_at(self, plan: int, dials: Dials) -> Trial:
        numbers, written = self.numbers_at(dials), list(self.written.plans.values())[plan]
        if not self.has_board:
            return given(written, numbers, 1)
        return partial(self._play_out, self.opening(plan, dials), written, numbers)

    @cached_property
    def _trials(self) -> list[Trial]:
        return [until_met(self.trial_at(plan, {})) for plan in PLANS]

    def trial(self, plan: int, chance: Chance) -> int:
        """One whole round."""
        return int(self._trials[plan](chance))

    def told(self, result: int) -> str:
        """A round's result in a word or two."""
        if callable(self.written.told):
            return self.written.told(result)
        return f"{result} {self.unit}" if self.unit else self.written.told[result]

    # On a board.

    def opening(self, plan: int, dials: Dials | None = None) -> State:
        """Where a round starts. If both plans give the same object, the first move chooses."""
        if (key := self.moved(dials or {})) not in self._openings:
            start = worked_out(self.written.start, self.numbers_at(dials or {}))
            each = start if isinstance(start, list | tuple) and len(start) == 2 else [start]
            self._openings[key] = [_position(one) for one in each]
        openings = self._openings[key]
        return openings[plan % len(openings)]

    def move(self, state: State, plan: int) -> Move:
        """The plan's next move, for whichever seat is to move."""
        return self._move(state, list(self.written.plans.values())[plan], self.known, self.seat)

    def _move(self, state: State, plan: Any, numbers: Numbers, seat: int) -> Move:
        moves = state.moves()
        if len(moves) == 1:
            return moves[0]
        chooser: Callable[..., Any] | str | None = (
            plan if state.seat == seat else self.written.others
        )
        if chooser is None:
            return bot("greedy", 0).decide(state, moves)
        chosen = given(chooser, numbers, 1)(state) if callable(chooser) else chooser
        keys = [move.key for move in moves]
        if (key := getattr(chosen, "key", chosen)) not in keys:
            raise TabletopError(f"{quote(key)} is not a move there. {suggest(key, keys)}")
        return moves[keys.index(key)]

    def result(self, state: State) -> int | None:
        """The round's number, once it is over."""
        found = self._result(state, self.known, self.seat)
        return None if found is None else int(found)

    def _result(self, state: State, numbers: Numbers, seat: int) -> Any:
        if self.written.result is None:
            return seat in state.winners if state.over else None
        found = given(self.written.result, numbers, 1)(state)
        if found is None and state.over:
            raise TabletopError("The game is over, and result still gives None.")
        return found

    def die(self, state: State, rolled: int) -> str:
        """What the next real die is for, once the move has used `rolled`. Empty to skip it."""
        return self.written.dice(state, rolled) if self.written.dice else ""

    def _play_out(self, opening: State, plan: Any, numbers: Numbers, chance: Chance) -> Any:
        state = opening.copy()
        if self._result(state, numbers, opening.seat) is not None:
            raise TabletopError("result must give None at the start, and until the round is over.")
        for _ in range(MOST_MOVES):
            state.apply(self._move(state, plan, numbers, opening.seat), chance)
            if (found := self._result(state, numbers, opening.seat)) is not None:
                return found
        raise TabletopError(f"A round goes on for over {MOST_MOVES} moves.")


def _position(start: object) -> State:
    state = start.state if isinstance(start, Match) else start
    if not isinstance(state, State) or state.over:
        raise TabletopError(
            "start must give a match that is not over, such as tt.load('soccer').start(7), "
            f"and not {quote(start)}."
        )
    return state.copy()
