"""The scene of a lesson that declares it: two plans, perhaps on a board, or a worked example."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from ..bots import bot
from ..engine.chance import Chance, Seeded, derive
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError, TooLargeError, quote, suggest
from .answers import exactly
from .counting import Counted, Trial, count, is_yes_or_no, picture_of, sample, until_met
from .numbers import Numbers, draw, filled, given, worked_out
from .pictures import Dial, Experiment, Picture
from .variant import PLANS, Dials, Variant

SAMPLED = 200  # rounds, to see what results a plan with a formula gives
MOST_MOVES = 500  # in a round
UNBOUNDED = 10**9


class Planned(Variant):
    real_dice = False
    hides_odds = True

    def arrange(self, luck: Chance) -> None:
        written = self.written
        self.example = None if written.plans else written.worked_example()
        self.sources = {**written.numbers, **(self.example.numbers if self.example else {})}
        drawn = self._numbers({})
        self.known = {name: drawn[name] for name in written.numbers}
        self.numbers = tuple(str(drawn[name]) for name in self.sources)
        self.dials = {
            name: Dial(name.replace("_", " ").capitalize(), source[0], source[-1], drawn[name])
            for name, source in self.sources.items()
            if isinstance(source, range) and source.step == 1 and len(source) > 1
        }
        self._exact: dict[str, Counted | Fraction] = {}
        self._openings: dict[str, State] = {}
        self._pictures: dict[str, list[Picture]] = {}
        if written.plans:
            self._compare()

    def _numbers(self, dials: Dials) -> Numbers:
        luck = Seeded(derive(self.scene_seed, "scene"))
        return draw(self.sources, luck, {}, {**self.written.fixed, **dials})

    def _compare(self) -> None:
        written = self.written
        first, second = self.plans = tuple(filled(name, self.known) for name in written.plans)
        self.numbers = (*self.numbers, first, second)
        self.rounds, self.fewer_is_better = written.rounds, written.fewer_is_better
        self.has_board = written.start is not None
        if self.has_board:
            opening = self.opening(0)
            self.game, self.seat = opening.game, opening.seat
            self.on_the_board = f"You are {opening.name(self.seat)}."
        results = [one for plan in PLANS for one in self._results(plan)]
        for one in results:
            if not is_yes_or_no(one) and one != int(one):
                raise TabletopError(
                    f"A plan gives True, False or a whole number, not {quote(one)}."
                )
        if all(map(is_yes_or_no, results)):
            self.ask = f"Which succeeds {'less' if self.fewer_is_better else 'more'} often?"
            self.guess = f"“{first}”: out of 100 tries, how many will succeed?"
        else:
            self.unit, self.per = written.unit or "points", 10
            self.outcome = self.unit[:1].upper() + self.unit[1:]
            self.least, self.most = int(min(0, *results)), int(max(1, *results))
            which = "fewer" if self.fewer_is_better else "more"
            self.ask = f"Which gives {which} {self.unit} in the long run?"
            self.guess = f"“{first}”: how many {self.unit} would 10 tries give in all?"
        self.outcome = written.outcome or self.outcome
        self._guesses = self.per * self.least, self.per * self.most
        if written.formulas and self.unit:
            self.least, self.most = -UNBOUNDED, UNBOUNDED
        yes_or_no = f"1 for “{written.told[1]}”, and 0 for “{written.told[0]}”"
        self.by_hand = [f"Write {f'your {self.unit}' if self.unit else yes_or_no}."] * 2

    def _results(self, plan: int) -> list[Any]:
        found = self._solved(plan, {})
        if isinstance(found, Counted):
            return list(found.chances)
        first = sample(trial := self._trial(plan, {}), 1)
        return first if is_yes_or_no(first[0]) else sample(trial, SAMPLED)

    def _solved(self, plan: int, dials: Dials) -> Counted | Fraction:
        if (key := repr((plan, self.usual_dials() | dict(dials)))) not in self._exact:
            name = list(self.written.plans)[plan]
            try:
                if name in self.written.formulas:
                    formula = self.written.formulas[name]
                    self._exact[key] = exactly(worked_out(formula, self._numbers(dials)))
                else:
                    self._exact[key] = count(self._trial(plan, dials))
            except TabletopError as error:
                raise type(error)(f"The plan {quote(name)}: {error}") from None
        return self._exact[key]

    def _value(self, plan: int, dials: Dials) -> Fraction:
        found = self._solved(plan, dials)
        return found.value if isinstance(found, Counted) else found

    def _trial(self, plan: int, dials: Dials) -> Trial:
        numbers, written = self._numbers(dials), list(self.written.plans.values())[plan]
        if self.written.start is None:
            return given(written, numbers, 1)
        return partial(self._play_out, self._opening(dials), written, numbers)

    def exact(self, plan: int) -> Fraction:
        return self._value(plan, {})

    @cached_property
    def _trials(self) -> list[Trial]:
        return [until_met(self._trial(plan, {})) for plan in PLANS]

    def trial(self, plan: int, chance: Chance) -> int:
        return int(self._trials[plan](chance))

    def told(self, result: int) -> str:
        return f"{result} {self.unit}" if self.unit else self.written.told[result]

    def lowest_guess(self) -> int:
        return self._guesses[0]

    def highest_guess(self) -> int:
        return self._guesses[1]

    # On a board.

    def _opening(self, dials: Dials) -> State:
        if (key := repr(self.usual_dials() | dict(dials))) not in self._openings:
            start = worked_out(self.written.start, self._numbers(dials))
            state = start.state if isinstance(start, Match) else start
            if not isinstance(state, State) or state.over:
                raise TabletopError(
                    "start must give a match that is not over, such as tt.load('soccer').start(7), "
                    f"and not {quote(start)}."
                )
            self._openings[key] = state.copy()
        return self._openings[key]

    def opening(self, plan: int) -> State:
        return self._opening({})

    def move(self, state: State, plan: int) -> Move:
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
        found = self._result(state, self.known, self.seat)
        return None if found is None else int(found)

    def _result(self, state: State, numbers: Numbers, seat: int) -> Any:
        if self.written.result is None:
            return seat in state.winners if state.over else None
        found = given(self.written.result, numbers, 1)(state)
        if found is None and state.over:
            raise TabletopError("The game is over, and result still gives None.")
        return found

    def _play_out(self, opening: State, plan: Any, numbers: Numbers, chance: Chance) -> Any:
        state = opening.copy()
        if self._result(state, numbers, opening.seat) is not None:
            raise TabletopError("result must give None at the start, and until the round is over.")
        for _ in range(MOST_MOVES):
            state.apply(self._move(state, plan, numbers, opening.seat), chance)
            if (found := self._result(state, numbers, opening.seat)) is not None:
                return found
        raise TabletopError(f"A round goes on for over {MOST_MOVES} moves.")

    # To try out.

    def experiments(self, dials: Dials) -> list[Experiment]:
        if self.example:
            problem = self.example.problem(self._numbers(dials), "example")
            assert problem.trial
            return [
                Experiment(
                    problem.text, until_met(problem.trial), problem.answer, problem.is_chance
                )
            ]
        found = []
        for plan, name in enumerate(self.plans):
            with suppress(TooLargeError):  # a slider has gone further than can be counted
                trial = until_met(self._trial(plan, dials))
                found.append(Experiment(name, trial, self._value(plan, dials), not self.unit))
        return found

    def pictures(self, dials: Dials) -> list[Picture]:
        if (key := repr(self.usual_dials() | dict(dials))) not in self._pictures:
            self._pictures[key] = self._draw_pictures(dials)
        return self._pictures[key]

    def _draw_pictures(self, dials: Dials) -> list[Picture]:
        if self.example:
            numbers = self._numbers(dials)
            trials = {filled(self.example.text, numbers): self.example.trial(numbers)}
        else:
            trials = {f"{name}.": self._trial(at, dials) for at, name in enumerate(self.plans)}
        found = [trial and picture_of(trial, title) for title, trial in trials.items()]
        return [picture for picture in found if picture]
