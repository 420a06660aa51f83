"""The base class of a lesson: two plans to compare in one scene, and questions about them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import ClassVar

from ..engine.chance import Chance, Seeded, check_seed, derive
from ..engine.game import Game
from ..engine.pieces import Move
from ..engine.state import State
from .pictures import Dial, Experiment, Picture, Tree
from .questions import Question, set_question
from .words import in_full

PLANS = (0, 1)
NEITHER = 2  # the prediction that the two plans are equally good
PUPIL = 0  # the pupil's seat

Dials = Mapping[str, int]


class Lesson:
    """A pupil plays each plan `rounds` times, and each round ends in a whole number.

    A subclass writes `arrange`, which sets the scene and its words, and the methods after it.
    """

    name: ClassVar[str]  # its game's
    number: ClassVar[int]  # stands for it in result codes, so it never changes
    title: ClassVar[str]
    subject: ClassVar[str]  # the game, as pupils should hear of it
    credit: ClassVar[str]
    round_name: ClassVar[str]
    on_the_board: ClassVar[str]  # who the pupil is there
    outcome: ClassVar[str]  # what a pupil's rounds add up to, for an axis
    rounds: ClassVar[int] = 5
    most: ClassVar[int] = 1  # that one round can give
    unit: ClassVar[str] = ""  # of a round's number; none if it is 1 for success and 0 for failure
    per: ClassVar[int] = 100  # pupils guess the first plan's total over this many rounds
    fewer_is_better: ClassVar[bool] = False
    hides_odds: ClassVar[bool] = False  # whether the board's own odds would give the game away
    core_questions: ClassVar[Sequence[Callable[..., Question]]]  # each takes the game and luck
    extension_questions: ClassVar[Sequence[Callable[..., Question]]]

    game: Game
    numbers: tuple[object, ...]  # all that the results depend on
    story: list[str]
    rules: list[str]
    plans: tuple[str, str]
    ask: str  # which plan is better
    guess: str
    by_hand: list[str]  # how to play with real dice and no board
    claim: str  # the mistake, as someone might say it
    dials: dict[str, Dial]

    def __init__(self, seed: object) -> None:
        self.seed = check_seed(seed)
        self.arrange(Seeded(derive(self.seed, "scene")))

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

    def explanation(self) -> list[str]:
        """The reply to `claim`, in paragraphs."""
        raise NotImplementedError

    # What follows from those.

    def trial(self, plan: int, chance: Chance) -> int:
        """One whole round by the game's rules."""
        state = self.opening(plan).copy()
        while (result := self.result(state)) is None:
            state.apply(self.move(state, plan), chance)
        return result

    def options(self) -> tuple[str, str, str]:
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

    def highest_guess(self) -> int:
        return min(100, self.per * self.most)

    def usual_dials(self) -> dict[str, int]:
        return {name: dial.start for name, dial in self.dials.items()}

    @cached_property
    def core(self) -> list[Question]:
        return self._set(self.core_questions, [])

    @cached_property
    def extension(self) -> list[Question]:
        return self._set(self.extension_questions, self.core)

    def _set(
        self, writers: Sequence[Callable[..., Question]], earlier: list[Question]
    ) -> list[Question]:
        """Avoids answers that the pupil has seen already, and could copy."""
        dials = self.usual_dials()
        taken = [question.answer for question in earlier]
        taken += [one.exact for one in self.experiments(dials) if one.exact is not None]
        for picture in self.pictures(dials):
            if isinstance(picture, Tree):
                taken += [path.branches[-1].chance for path in picture.walk()]
        questions = []
        for write in writers:
            luck = Seeded(derive(self.seed, write.__name__))
            questions.append(set_question(partial(write, self.game), luck, taken))
            taken.append(questions[-1].answer)
        return questions

    def __repr__(self) -> str:
        return f"<Lesson: {self.title} Seed {self.seed}>"
