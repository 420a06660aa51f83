"""One round of a lesson's scene: played click by click as a match, or with no board in one."""

from typing import Any, NamedTuple

from ..engine.chance import Seeded, derive
from ..engine.log import Log
from ..engine.match import Match
from ..engine.pieces import Move
from ..lessons.counting import Noting
from ..lessons.variant import Variant
from ..support.errors import TabletopError, whole_number


class Offer(NamedTuple):
    key: str
    label: str


class BareRound:
    """A plan is an experiment, and one click runs it."""

    dice = None

    def __init__(self, lesson: Variant, plans: list[int], seed: int) -> None:
        self.lesson, self.plans = lesson, sorted(plans)
        self.luck = Noting(Seeded(seed))
        self.inputs: list[Any] = []
        self.result: int | None = None

    def offered(self) -> list[Offer]:
        plans = self.plans if self.result is None else []
        return [Offer(str(plan), self.lesson.plans[plan]) for plan in plans]

    def play(self, key: str, real_dice: bool = False) -> None:
        if key not in [offer.key for offer in self.offered()]:
            raise TabletopError("That move is not part of this round.")
        self.result = self.lesson.trial(int(key), self.luck)
        self.plans, self.inputs = [int(key)], [[key, False]]

    def finish(self) -> None:
        for offer in self.offered()[:1]:
            self.play(offer.key)

    def repeat(self, inputs: list[Any]) -> None:
        for key, _ in inputs:
            self.play(key)


class Round:
    """The other seats' moves follow by themselves, unless they wait for real dice."""

    def __init__(self, lesson: Variant, plans: list[int], seed: int) -> None:
        """`plans` are those still to be played, with the one to open on first."""
        opening = lesson.opening(plans[0])
        self.lesson = lesson
        self.plans = [plan for plan in plans if lesson.opening(plan) is opening]
        if len({lesson.move(opening, plan).key for plan in self.plans}) < len(self.plans):
            self.plans = plans[:1]  # the first move cannot choose between them
        self.match = Match(lesson.game, seed)
        self.match.steps = [self.match.steps[0]._replace(state=opening, log=Log())]
        self.inputs: list[Any] = []  # all that the pupil did, which is enough to do it again
        self.waiting: Move | None = None  # for real dice
        self.dice: list[int] | None = None
        self.since = 1  # the step of the pupil's last click

    @property
    def result(self) -> int | None:
        return self.lesson.result(self.match.state)

    def offered(self) -> list[Move]:
        if self.waiting or self.result is not None:
            return []
        return [self.lesson.move(self.match.state, plan) for plan in self.plans]

    def play(self, key: str, real_dice: bool) -> None:
        keys = [move.key for move in self.offered()]
        if key not in keys:
            raise TabletopError("That move is not part of this round.")
        self.inputs.append([key, real_dice])
        self.plans = [self.plans[keys.index(key)]]
        self.since = len(self.match.steps)
        self._carry_on(self.match.move(key), [] if real_dice else None)

    def roll(self, face: object) -> None:
        """A real die for the move that waits. With None, the computer rolls for it instead."""
        if self.waiting and self.dice is not None:
            die = None if face is None else whole_number("A die", face, 1, 6)
            self.inputs.append(die)
            self._carry_on(self.waiting, None if die is None else [*self.dice, die])

    def finish(self) -> None:
        """Play what is left, with the computer's dice."""
        self.roll(None)
        while moves := self.offered():
            self.play(moves[0].key, False)

    def repeat(self, inputs: list[Any]) -> None:
        for done in inputs:
            if isinstance(done, list):
                self.play(done[0], bool(done[1]))
            else:
                self.roll(done)

    def _carry_on(self, move: Move, dice: list[int] | None) -> None:
        while True:
            try:
                self.match.play(move, dice)
            except TabletopError:  # the move is legal and the dice are dice, so they ran out
                if dice is None:
                    raise
                if self.lesson.die(self.match.state, len(dice)):
                    self.waiting, self.dice = move, dice
                    return
                purpose = f"die {len(dice)} of step {len(self.match.steps)}"
                dice = [*dice, Seeded(derive(self.match.seed, purpose)).roll(6)]
                continue
            if self.result is not None or self.match.to_move == self.lesson.seat:
                self.waiting = self.dice = None
                return
            move = self.lesson.move(self.match.state, self.plans[0])
            dice = None if dice is None else []
