"""One pupil's work on a lesson, and the JSON that keeps it over a reload."""

from collections.abc import Sequence
from typing import Any

from ..engine.chance import check_seed, derive
from ..engine.pieces import Row
from ..lessons import marks
from ..lessons.answers import MAX_LENGTH
from ..lessons.lesson import PLAY, PREDICT
from ..lessons.plans import PLANS
from ..lessons.problems import MAX_TEXT, Problem
from ..lessons.variant import NEITHER, Variant
from ..support.errors import TabletopError, quote, whole_number
from .codes import IDENTIFIERS, NO_PREDICTION, Result, encode, numbers_of, scene_of
from .rounds import BareRound, Round

MAX_WORDS = 10_000  # characters of a pupil's own explanation


def held_at(steps: Sequence[str], step: str, hold: str) -> str:
    """The step that a pupil sees while the teacher holds the class at `hold`, if at any."""
    return min(step, hold or step, key=steps.index)


def is_begun(kept: Row) -> bool:
    return any(kept.get(field) for field in ("committed", "played", "round", "typed", "words"))


class Work:
    """Its dice and its identifier come from a seed of its own, which no link can set."""

    def __init__(self, lesson: Variant, luck: int | None = None) -> None:
        self.lesson = lesson
        self.luck = check_seed(luck)
        self.identifier = derive(self.luck, "identifier") % IDENTIFIERS
        self.step = ""
        self.choice: int | None = None
        self.guess = ""  # as typed
        self.prediction: tuple[int, int] | None = None
        self.real_dice = False
        self.played: list[tuple[int, int]] = []  # plans and results, of rounds put away
        self._round: Round | BareRound | None = None
        self.dials = lesson.usual_dials()
        self.picked: dict[str, list[str]] = {}  # cells and paths, by picture
        self.typed: dict[str, str] = {}  # by question
        self.checked: dict[str, str] = {}  # what was last marked
        self.answered: dict[str, str] = {}  # the last that was a try, which "dunno" is not
        self.tried: list[str] = []
        self.marks: dict[str, int] = {}  # see marks.py
        self.misses: dict[str, int] = {}
        self.words = ""
        self.compared = False

    def reached(self) -> tuple[str, ...]:
        """Nothing after Predict opens until it is locked in, or after Play until it is played."""
        steps = self.lesson.steps
        undone = {PREDICT: not self.prediction, PLAY: not self.finished}
        return steps[: next((at for at, s in enumerate(steps, 1) if undone.get(s)), len(steps))]

    def after(self, step: str) -> str:
        """The next step, or that one if it is the last."""
        steps = self.lesson.steps
        return steps[min(steps.index(step) + 1, len(steps) - 1)]

    @property
    def has_result(self) -> bool:
        return self.finished and bool(self.prediction or PREDICT not in self.lesson.steps)

    def open_step(self) -> str:
        return self.step if self.step in self.reached() else self.lesson.steps[0]

    def commit(self) -> None:
        if self.prediction:
            return
        if self.choice is None:
            raise TabletopError("Pick one of the three answers first.")
        lowest, highest = self.lesson.lowest_guess(), self.lesson.highest_guess()
        try:
            guess = whole_number("guess", self.guess.strip().removesuffix("%"), lowest, highest)
        except TabletopError:
            typed = f", not {quote(self.guess)}" * bool(self.guess.strip())
            raise TabletopError(
                f"Guess a whole number from {lowest} to {highest}{typed}."
            ) from None
        self.prediction = (self.choice, guess)

    # Playing.

    @property
    def round(self) -> Round | BareRound:
        """The one on the board. A finished one stays there until `next_round`."""
        if self._round is None:
            done = [sum([plan == other for other, _ in self.played]) for plan in PLANS]
            left = [plan for plan in PLANS if done[plan] < self.lesson.rounds]
            seed = derive(self.luck, f"round {len(self.played)}")
            kind = Round if self.lesson.has_board else BareRound
            self._round = kind(self.lesson, sorted(left, key=done.__getitem__), seed)
        return self._round

    def results(self, plan: int) -> list[int]:
        rounds = list(self.played)
        if self._round and (result := self._round.result) is not None:
            rounds.append((self._round.plans[0], result))
        return [result for played, result in rounds if played == plan]

    @property
    def finished(self) -> bool:
        played = all(len(self.results(plan)) == self.lesson.rounds for plan in PLANS)
        return played or PLAY not in self.lesson.steps

    def next_round(self) -> None:
        if (result := self.round.result) is not None and not self.finished:
            self.played.append((self.round.plans[0], result))
            self._round = None

    def play_the_rest(self) -> None:
        while not self.finished:
            self.next_round()
            self.round.finish()

    def result(self) -> Result:
        assert self.has_result
        prediction = self.prediction or (NO_PREDICTION, 0)
        first, second = (sum(self.results(plan)) for plan in PLANS)
        lesson, identifier = self.lesson, self.identifier
        return Result(lesson.number, scene_of(lesson), identifier, *prediction, first, second)

    def code(self) -> str:
        return encode(self.result())

    def full_code(self) -> str:
        """The code that also says how each question went, once any has been tried."""
        keys = [question.key for question in self.questions()] if self.marks else []
        return encode(self.result(), [self.marks.get(key, 0) for key in keys])

    # Answering.

    def questions(self) -> list[Problem]:
        return self.lesson.problems()

    def check(self, question: Problem, typed: str) -> None:
        key, typed = question.key, typed[: question.longest]
        mark, again = question.mark(typed), typed.strip() == self.answered.get(key, "").strip()
        self.checked[key] = self.typed[key] = typed
        if mark.tried:
            self.answered[key] = typed
            self.tried += [key] * (key not in self.tried)
            self.marks[key] = marks.after(self.marks.get(key, 0), question, typed)
            self.misses[key] = self.misses.get(key, 0) + (not mark.right and not again)

    def marked(self, question: Problem) -> str | None:
        """The answer that was checked, unless it has been edited since."""
        checked = self.checked.get(question.key)
        same = checked is not None and checked.strip() == self.typed.get(question.key, "").strip()
        return checked if same else None

    # Keeping.

    def to_json(self) -> Row:
        return {
            "scene": numbers_of(self.lesson),
            "luck": self.luck,
            "identifier": self.identifier,
            "step": self.step,
            "choice": self.choice,
            "guess": self.guess,
            "committed": self.prediction is not None,
            "real_dice": self.real_dice,
            "played": self.played,
            "round": self._round.inputs if self._round else [],
            "dials": self.dials,
            "picked": self.picked,
            "typed": self.typed,
            "checked": self.checked,
            "answered": self.answered,
            "tried": self.tried,
            "marks": self.marks,
            "misses": self.misses,
            "words": self.words,
            "compared": self.compared,
        }

    @classmethod
    def from_json(cls, lesson: Variant, kept: Any) -> "Work":
        try:
            if kept["scene"] != numbers_of(lesson):
                raise TabletopError("The lesson's numbers have changed since.")
            work = cls(lesson, kept["luck"])
            work._restore(kept)
        except (TabletopError, LookupError, TypeError, AttributeError, ValueError) as error:
            why = error if isinstance(error, TabletopError) else "It is damaged."
            raise TabletopError(f"The work that this browser kept cannot be used. {why}") from None
        return work

    def _restore(self, kept: Row) -> None:
        lesson = self.lesson
        self.step, self.guess = str(kept["step"]), str(kept["guess"])[:MAX_LENGTH]
        if kept["choice"] is not None:
            self.choice = whole_number("The prediction", kept["choice"], 0, NEITHER)
        if kept["committed"]:
            self.commit()
        if PLAY in self.reached():
            for plan, result in kept["played"]:
                plan = whole_number("A plan", plan, 0, 1)
                self.played.append(
                    (plan, whole_number("A result", result, lesson.least, lesson.most))
                )
            if self.finished or max([len(self.results(plan)) for plan in PLANS]) > lesson.rounds:
                raise TabletopError("It has too many rounds.")
            if kept["round"]:
                self.round.repeat(kept["round"])
        for name, dial in lesson.dials.items():
            value = kept["dials"].get(name, dial.start)
            self.dials[name] = whole_number(dial.label, value, dial.low, dial.high)
        self.picked = {key: list(map(str, parts)) for key, parts in kept["picked"].items()}
        self.typed = {key: str(text)[:MAX_TEXT] for key, text in kept["typed"].items()}
        self.checked = {key: str(text)[:MAX_TEXT] for key, text in kept["checked"].items()}
        self.tried = list(map(str, kept["tried"]))
        self.words = str(kept["words"])[:MAX_WORDS]
        self.real_dice, self.compared = bool(kept["real_dice"]), bool(kept["compared"])
        if "marks" in kept:
            answered = kept.get("answered", self.checked)
            self.answered = {key: str(text)[:MAX_TEXT] for key, text in answered.items()}
            self.identifier = whole_number("The identifier", kept["identifier"], 0, IDENTIFIERS - 1)
            for found, name, most in (
                (self.marks, "marks", marks.STATES - 1 if lesson.released else 2**999),
                (self.misses, "misses", 10**9),
            ):
                found |= {key: whole_number(name, n, 0, most) for key, n in kept[name].items()}
        elif self.checked:  # format 1 knew only the last answer to each question
            typed, checked, self.checked = dict(self.typed), self.checked, {}
            for question in self.questions():
                if question.key in checked:
                    self.check(question, checked[question.key])
            self.typed = typed
