"""A lesson with one seed's numbers: its scene, and the problems that are set on it."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from ..engine.chance import Seeded, check_seed, derive
from ..support.errors import TabletopError, TooLargeError, quote, suggest
from .counting import picture_of, until_met
from .lesson import RELEASED, Lesson
from .numbers import filled, paragraphs, worked_out
from .pictures import Dial, Experiment, Picture, Tree
from .plans import Dials, Plans
from .problems import Problem
from .questions import Written, set_problem
from .words import in_full

NEITHER = 2  # the prediction that the two plans are equally good
RELEASED_GUESS = 100  # the most that a TT1 or TT2 code has room for


class Variant(Plans):
    def __init__(self, written: Lesson, seed: object) -> None:
        self.seed = check_seed(seed)
        super().__init__(written, self.seed if written.scene_seed is None else written.scene_seed)
        self.name, self.number, self.title = written.name, written.number, written.title
        self.subject, self.credit = written.subject, written.credit
        self.steps, self.round_name = tuple(written.steps), written.round_name
        self.hides_odds = written.hides_odds
        self.dials = self._dials()
        self._pictures: dict[str, list[Picture]] = {}
        # All that the results depend on, so that only like results are pooled.
        self.numbers = tuple(self.drawn[name] for name in written.pooled_by) or (
            *[str(self.drawn[name]) for name in self.sources],
            *self.plans,
        )
        self.story = paragraphs(written.story, self.known)
        self.rules = paragraphs(list(written.rules), self.known)
        self.claim = filled(written.claim, self.known)
        ask, guess = self._usual_predictions() if self.plans else ("", "")
        self.ask = filled(written.ask, self.known) or ask
        self.guess = filled(written.guess, self.known) or guess
        self.outcome = written.outcome or self.unit[:1].upper() + self.unit[1:] or "Successes"
        self.by_hand = [filled(words, self.known) for words in written.by_hand]
        if self.plans and not self.by_hand:
            yes_or_no = "" if self.unit else f"1 for “{self.told(1)}”, and 0 for “{self.told(0)}”"
            self.by_hand = [f"Write {yes_or_no or f'your {self.unit}'}."] * 2
        self.on_the_board = written.on_the_board
        if self.has_board and not self.on_the_board:
            self.on_the_board = f"You are {self.opening(0).name(self.seat)}."

    @property
    def released(self) -> bool:
        """Whether it is one of the lessons whose codes and records have their first formats."""
        return self.number < RELEASED

    def _usual_predictions(self) -> tuple[str, str]:
        if self.unit:
            which = "fewer" if self.fewer_is_better else "more"
            ask = f"Which gives {which} {self.unit} in the long run?"
            return ask, f"“{self.plans[0]}”: how many {self.unit} would 10 tries give in all?"
        ask = f"Which succeeds {'less' if self.fewer_is_better else 'more'} often?"
        return ask, f"“{self.plans[0]}”: out of 100 tries, how many will succeed?"

    def _dials(self) -> dict[str, Dial]:
        dials = self.written.sliders or {
            name: Dial(name.replace("_", " ").capitalize(), source[0], source[-1])
            for name, source in self.sources.items()
            if isinstance(source, range) and source.step == 1 and len(source) > 1
        }
        for name in dials.keys() - self.drawn.keys():
            nearest = suggest(name, self.drawn)
            raise TabletopError(f"The slider {quote(name)} is not one of the numbers. {nearest}")
        return {
            name: dial._replace(label=filled(dial.label, self.known), start=self.drawn[name])
            for name, dial in dials.items()
        }

    # To try out.

    def experiments(self, dials: Dials) -> list[Experiment]:
        if self.written.simulations:
            return list(worked_out(self.written.simulations, self.numbers_at(dials)))
        if self.example:
            problem = self.example.problem(self.numbers_at(dials), "example")
            assert problem.trial
            trial = until_met(problem.trial)
            return [Experiment(problem.text, trial, problem.answer, problem.is_chance)]
        found = []
        for plan, name in enumerate(self.plans):
            with suppress(TooLargeError):  # a slider has gone further than can be counted
                trial = until_met(self.trial_at(plan, dials))
                found.append(Experiment(name, trial, self.exact(plan, dials), not self.unit))
        return found

    def pictures(self, dials: Dials) -> list[Picture]:
        if (key := self.moved(dials)) not in self._pictures:
            self._pictures[key] = self._draw_pictures(dials)
        return self._pictures[key]

    def _draw_pictures(self, dials: Dials) -> list[Picture]:
        numbers = self.numbers_at(dials)
        if self.written.diagrams:
            return list(worked_out(self.written.diagrams, numbers))
        if self.example:
            trials = {filled(self.example.text, numbers): self.example.trial(numbers)}
        else:
            trials = {f"{name}.": self.trial_at(at, dials) for at, name in enumerate(self.plans)}
        found = [trial and picture_of(trial, title) for title, trial in trials.items()]
        return [picture for picture in found if picture]

    # What follows from those.

    def explanation(self) -> list[str]:
        return paragraphs(self.written.explanation, self.known)

    def options(self) -> tuple[str, ...]:
        return (*self.plans, "It makes no difference")

    def best(self) -> int:
        return self.better(self.exact(0), self.exact(1))

    def better(self, first: Fraction | int, second: Fraction | int) -> int:
        """The option that two plans' results speak for."""
        return NEITHER if first == second else int((first > second) == self.fewer_is_better)

    def verdict(self, plan: int) -> str:
        """A plan's exact value in words."""
        value = in_full(self.exact(plan), not self.unit)
        return f"{value} {self.unit} a {self.round_name}" if self.unit else value

    def lowest_guess(self) -> int:
        return self._guesses[0]

    def highest_guess(self) -> int:
        return min(RELEASED_GUESS, self._guesses[1]) if self.released else self._guesses[1]

    def usual_dials(self) -> dict[str, int]:
        return {name: dial.start for name, dial in self.dials.items()}

    @cached_property
    def core(self) -> list[Problem]:
        return self._set(self.written.keyed()[0], [])

    @cached_property
    def extension(self) -> list[Problem]:
        return self._set(self.written.keyed()[1], self.core)

    def problems(self) -> list[Problem]:
        return self.core + self.extension

    def _set(self, written: Mapping[str, Written], earlier: list[Problem]) -> list[Problem]:
        """Avoids answers that the pupil has seen already, and could copy."""
        dials = self.usual_dials()
        taken = [question.answer for question in earlier]
        taken += [one.exact for one in self.experiments(dials) if one.exact is not None]
        for picture in self.pictures(dials):
            if isinstance(picture, Tree):
                taken += [path.branches[-1].chance for path in picture.walk()]
        questions = []
        for key, one in written.items():
            luck = Seeded(derive(self.seed, key.replace(" ", "_")))
            questions.append(set_problem(one, key, luck, self.known, taken))
            taken.append(questions[-1].answer)
        return questions

    def __repr__(self) -> str:
        return f"<Lesson: {self.title} Seed {self.seed}>"
