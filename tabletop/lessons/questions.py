"""A question as its author writes it, and how a seed makes it a problem with numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from hashlib import sha256
from typing import Any, TypeVar

from ..engine.chance import Chance
from ..support.errors import TabletopError, explain, quote, suggest
from .answers import exactly
from .counting import Trial, count, is_yes_or_no, sample
from .numbers import Numbers, Words, draw, filled, given, takes_luck, worked_out
from .problems import CHOICE, NUMBER, TEXT, Problem, Slip

T = TypeVar("T")

MAX_DRAWS = 500
MOST_COUNTED = 30  # different draws of one question, as each may count thousands of paths
HINT = "Not yet. List the ways that it can turn out, and how likely each is."


@dataclass(frozen=True, eq=False)
class Question:
    """Words and an experiment: `Question("A total of {n}?", total_is, numbers={"n": range(3, 9)})`.

    An experiment that gives True or False asks for a probability, and one that gives a number for
    its mean. One that gives None did not meet the condition. `formula` or `answer` gives the value
    where it cannot be counted. With `choices`, `answer` is one of them. With none of these, the
    question takes free text.

    `mistakes` names each typical one, and gives its wrong experiment, formula or value, or a pair
    of that and its feedback.
    """

    text: Words
    experiment: Callable[..., Any] | None = None
    _: KW_ONLY
    numbers: Numbers = field(default_factory=dict)
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    formula: Callable[..., Any] | None = None
    answer: Any = None
    choices: Sequence[Any] = ()
    hint: Words = ""
    working: Words = ""
    unit: str = ""
    key: str = ""  # names it in pupils' work, so that it can be reworded

    def __post_init__(self) -> None:
        solved = self.experiment is not None or self.formula is not None
        fault = ""
        if not callable(self.text) and not (isinstance(self.text, str) and self.text.strip()):
            fault = "needs some words"
        elif not all(one is None or callable(one) for one in (self.experiment, self.formula)):
            fault = "needs a function as its experiment or formula. Give a value as answer="
        elif not isinstance(self.numbers, Mapping) or not isinstance(self.mistakes, Mapping):
            fault = "needs a dict for its numbers, and for its mistakes"
        elif self.formula is not None and self.answer is not None:
            fault = "takes a formula or an answer, and not both"
        elif isinstance(self.choices, str) or len(self.choices) == 1:
            fault = "needs a list of two or more choices"
        elif self.choices and (solved or self.answer is None):
            fault = "has choices, so it needs answer= one of them, and no experiment"
        elif self.mistakes and self.kind == TEXT:
            fault = "has mistakes, but no answer"
        if fault:
            raise TabletopError(f"The question {quote(self.text)} {fault}.")

    @property
    def kind(self) -> str:
        if self.choices:
            return CHOICE
        sources = (self.experiment, self.formula, self.answer)
        return TEXT if all(source is None for source in sources) else NUMBER

    def trial(self, numbers: Numbers) -> Trial | None:
        return self.experiment and given(self.experiment, numbers, 1)

    def problem(self, numbers: Numbers, key: str) -> Problem:
        trial, choices, is_chance = self.trial(numbers), self._choices(numbers), False
        answer: Any = worked_out(self.formula or self.answer, numbers)
        if self.kind == CHOICE:
            answer = _among(filled(str(answer), numbers), choices)
        elif trial and answer is None:
            counted = count(trial)
            answer, is_chance = counted.value, counted.is_chance
        elif self.kind == NUMBER:
            answer = exactly(answer)
            is_chance = is_yes_or_no(sample(trial, 1)[0]) if trial else 0 <= answer <= 1
        numbers = {"answer": answer, **numbers}
        slips = [self._slip(name, wrong, numbers, choices) for name, wrong in self.mistakes.items()]
        named = [answer, *[slip.value for slip in slips]]
        hint = filled(self.hint, numbers) or (HINT if trial else "Not yet. Try again.")
        slips += [Slip(one, hint, f"chose “{one}”") for one in choices if one not in named]
        return Problem(
            key,
            filled(self.text, numbers),
            answer,
            hint,
            filled(self.working, numbers),
            slips,
            self.unit,
            is_chance and not self.unit,
            self.kind,
            choices,
            trial,
        )

    def _choices(self, numbers: Numbers) -> tuple[str, ...]:
        choices = tuple(filled(one if callable(one) else str(one), numbers) for one in self.choices)
        if len(set(choices)) < len(choices):
            raise SameChoicesError(f"Two of its choices are the same: {quote(choices)}.")
        return choices

    def _slip(self, name: str, wrong: Any, numbers: Numbers, choices: Sequence[str]) -> Slip:
        feedback: Words = ""
        if isinstance(wrong, tuple):
            wrong, feedback = wrong
        try:
            if choices:
                value: Any = _among(filled(str(worked_out(wrong, numbers)), numbers), choices)
            elif callable(wrong) and takes_luck(wrong, numbers):
                value = count(given(wrong, numbers, 1)).value
            else:
                value = exactly(worked_out(wrong, numbers))
        except TabletopError as error:
            raise TabletopError(f"In the mistake {quote(name)}: {error}") from None
        usual = f"It looks as if you {name}. {filled(self.hint, numbers)}".strip()
        return Slip(value, filled(feedback, numbers) or usual, name)


class SameChoicesError(TabletopError):
    """Other numbers may do better."""


# A question, or a function that draws its own numbers and returns one.
Written = Question | Callable[..., Question]


def _among(choice: str, choices: Sequence[str]) -> str:
    if choice not in choices:
        raise TabletopError(
            f"{quote(choice)} is not one of its choices. {suggest(choice, choices)}"
        )
    return choice


def key_of(written: Written) -> str:
    if not isinstance(written, Question):
        return written.__name__.replace("_", " ")
    words = written.text if isinstance(written.text, str) else written.text.__name__
    return written.key or sha256(words.encode()).hexdigest()[:8]


def one_of(things: Iterable[T], luck: Chance) -> T:
    choices = list(things)
    if not choices:
        raise TabletopError("The game's cards no longer suit this lesson.")
    return luck.draw(choices)


def set_problem(
    written: Written, key: str, luck: Chance, known: Numbers, taken: Sequence[Fraction]
) -> Problem:
    """Draws numbers until the problem is sound and, if it can be, has an answer not `taken`.

    If none is, a mistake that could be taken for the answer is left out, and `check` names it.
    """
    made: dict[str, Problem] = {}
    fault = TabletopError()
    for tried in range(MAX_DRAWS):
        try:
            question = written if isinstance(written, Question) else given(written, known, 1)(luck)
            if not isinstance(question, Question):
                raise TabletopError(f"It must return a Question, and not {quote(question)}.")
            numbers = draw(question.numbers, luck, known, {})
            drawn = repr([question.text, question.answer, *map(numbers.get, question.numbers)])
            if drawn not in made or question is not written:
                if question.experiment and len(made) == MOST_COUNTED:
                    break
                made[drawn] = question.problem(numbers, key)
        except SameChoicesError as error:
            fault = error
            continue
        except Exception as error:
            raise TabletopError(f"{_named(written)}: {explain(error)}") from error
        problem = made[drawn]
        if (problem.answer not in taken or tried > MAX_DRAWS // 5) and problem.is_sound():
            return problem
        if question is written and not question.numbers:
            break
    if not made:
        raise TabletopError(f"{_named(written)}: {fault}")
    best = min(made.values(), key=lambda one: (len(one.clashes()), one.answer in taken))
    clashes = best.clashes()
    slips = [slip for slip in best.slips if slip.name not in clashes]
    return replace(best, slips=slips, left_out=tuple(clashes.values()))


def _named(written: Written) -> str:
    words = written.text if isinstance(written, Question) else None
    return f"The question {quote(words if isinstance(words, str) else key_of(written))}"
