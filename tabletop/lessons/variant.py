"""A lesson with one seed's numbers: its scene, and the problems that are set on it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from ..engine.chance import Chance, Seeded, check_seed, derive
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.state import State
from .lesson import RELEASED, Lesson
from .numbers import Numbers, filled, paragraphs
from .pictures import Dial, Experiment, Picture, Tree
from .problems import Problem
from .questions import Written, set_problem
from .words import in_full

PLANS = (0, 1)
NEITHER = 2  # the prediction that the two plans are equally good
PUPIL = 0  # the pupil's usual seat

Dials = Mapping[str, int]


class Variant:
    """A pupil plays each plan `rounds` times, and each round ends in a whole number.

    plans.py does all this from what a lesson declares. A scene that needs more, such as real dice
    or diagrams of its own, is a subclass that writes `arrange` and the methods after it.
    """

    round_name = "round"
    on_the_board = ""  # who the pupil is there
    outcome = "Successes"  # what a pupil's rounds add up to, for an axis
    rounds = 5
    least, most = 0, 1  # that one round can give
    unit = ""  # of a round's number; none if it is 1 for success and 0 for failure
    per = 100  # pupils guess the first plan's total over this many rounds
    fewer_is_better = False
    hides_odds = False  # whether the board's own odds would give the game away
    has_board = True
    real_dice = True
    seat = PUPIL

    game: Game
    numbers: tuple[object, ...]  # all that the results depend on
    story: Sequence[str] = ()
    rules: Sequence[str] = ()
    plans: tuple[str, ...] = ()  # two, or none
    ask = ""  # which plan is better
    guess = ""
    by_hand: list[str]  # how to play with real dice and no board
    claim = ""  # the mistake, as someone might say it
    dials: dict[str, Dial]

    def __init__(self, written: Lesson, seed: object) -> None:
        self.written, self.seed = written, check_seed(seed)
        self.name, self.number, self.title = written.name, written.number, written.title
        self.subject, self.credit = written.subject, written.credit
        self.steps = tuple(written.steps)
        self.scene_seed = self.seed if written.scene_seed is None else written.scene_seed
        self.known: Numbers = {}  # that the words and the questions may use
        self.arrange(Seeded(derive(self.scene_seed, "scene")))
        if hasattr(self, "game"):
            self.known = {"game": self.game, **self.known}
        self.story = paragraphs(written.story, self.known) or self.story
        self.rules = paragraphs(list(written.rules), self.known) or self.rules
        for words in ("ask", "guess", "claim"):
            setattr(
                self, words, filled(getattr(written, words), self.known) or getattr(self, words)
            )

    @property
    def released(self) -> bool:
        """Whether it is one of the lessons whose codes and records have their first formats."""
        return self.number < RELEASED

    def arrange(self, luck: Chance) -> None:
        raise NotImplementedError

    # The scene.

    def opening(self, plan: int) -> State:
        """Where a round starts. If both plans give the same object, the first move chooses."""
        raise NotImplementedError

    def move(self, state: State, plan: int) -> Move:
        """The plan's next move, for whichever seat is to move."""
        raise NotImplementedError

    def result(self, state: State) -> int | None:
        """The round's number, once it is over."""
        raise NotImplementedError

    def die(self, state: State, rolled: int) -> str:
        """What the next real die is for, once the move has used `rolled`. Empty to skip it."""
        raise NotImplementedError

    def told(self, result: int) -> str:
        """A round's result in a word or two."""
        raise NotImplementedError

    def exact(self, plan: int) -> Fraction:
        """The average result of a round."""
        raise NotImplementedError

    # The mathematics.

    def experiments(self, dials: Dials) -> list[Experiment]:
        raise NotImplementedError

    def pictures(self, dials: Dials) -> list[Picture]:
        raise NotImplementedError

    def reply(self) -> list[str]:
        """To `claim`, in paragraphs."""
        return []

    # What follows from those.

    def explanation(self) -> list[str]:
        return paragraphs(self.written.explanation, self.known) or self.reply()

    def trial(self, plan: int, chance: Chance) -> int:
        """One whole round by the game's rules."""
        state = self.opening(plan).copy()
        while (result := self.result(state)) is None:
            state.apply(self.move(state, plan), chance)
        return result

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
        return 0

    def highest_guess(self) -> int:
        return min(100, self.per * self.most)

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
