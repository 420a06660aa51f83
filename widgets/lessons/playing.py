"""The first three steps: predict, play and pool."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tabletop.classroom.rounds import BareRound, Offer
from tabletop.classroom.work import Work
from tabletop.engine.pieces import Move
from tabletop.lessons.answers import MAX_LENGTH
from tabletop.lessons.plans import PLANS
from tabletop.lessons.variant import NEITHER
from tabletop.sessions.views import SeatView
from tabletop.support.errors import whole_number

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks
from ..table.board import board_for
from ..table.scene import scene
from .handing_in import HandIn
from .parts import bullets, part
from .step import Step, draft_key, prediction_in_words, scene_in_words

MOST_SHOWN = 40  # of a round's rolls and draws


def without_odds(value: Any) -> Any:
    """Blanks the odds in what a board is sent, with the averages and notes that stand by them."""
    if isinstance(value, list):
        return [without_odds(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "odds" not in value:
        return {key: without_odds(item) for key, item in value.items()}
    blank = {key: 0 for key, item in value.items() if isinstance(item, float)}
    return value | blank | {"odds": [], "note": ""}


class OnTheBoard(Step):
    def begin(self) -> None:
        self.board = board_for(self.lesson.game) if self.lesson.has_board else None

    def scene(self, live: bool) -> Block | None:
        current = self.work.round
        if isinstance(current, BareRound):
            shown = current.luck.shown
            shown = shown if len(shown) <= MOST_SHOWN else ["…", *shown[-MOST_SHOWN:]]
            return part("luck", shown=shown) if shown and live else None
        assert self.board
        play = (lambda move: self.play(move.key)) if live else None
        drawn = scene(
            self.board,
            SeatView(current.match, self.lesson.seat),
            play,
            moves=current.offered(),
            since=current.since,
            stamp=f"{self.work.luck}.{len(self.work.played)}.{len(current.inputs)}",
        )
        if self.lesson.hides_odds:
            drawn |= {"forecast": []} | {
                key: without_odds(drawn[key]) for key in ("moves", "notes")
            }
        return drawn

    def play(self, key: str) -> None:
        self.work.round.play(key, self.work.real_dice)


class Predict(OnTheBoard):
    name = "Predict"

    def blocks(self) -> Blocks:
        lesson = self.lesson
        words = scene_in_words(lesson)
        if self.work.prediction:
            return [*words, b.text(prediction_in_words(self.work), "note")]
        unnamed = "" if self.setting.in_class else ", and it has no name on it"
        form = b.stack(
            part(
                "options",
                group=f"prediction {id(self)}",
                ask=lesson.ask,
                options=lesson.options(),
                chosen=self.work.choice,
                choose=Action("choose", self._choose),
            ),
            part(
                "guess",
                ask=lesson.guess,
                value=self.work.guess,
                hint=f"{lesson.lowest_guess()} to {lesson.highest_guess()}",
                whole=lesson.lowest_guess() >= 0,  # a phone's number pad has no minus
                key=draft_key(self.work, "guess"),
                draft=Action("guess", self._guess),
                submit=Action("commit", self._commit),
            ),
            b.text(f"A hunch is fine. It is not marked{unnamed}.", "quiet"),
            boxed=True,
        )
        if not lesson.has_board:
            return [part("column", items=[*words, form])]
        return [part("split", narrow=[*words, form], wide=[self.scene(live=False)], under=[])]

    def _choose(self, option: Any) -> None:
        self.work.choice = whole_number("The prediction", option, 0, NEITHER)

    def _guess(self, typed: Any) -> None:
        if not self.work.prediction:
            self.work.guess = str(typed)[:MAX_LENGTH]

    def _commit(self, typed: Any) -> None:
        self._guess(typed)
        self.work.commit()
        self.work.step = self.work.after(self.name)


class Play(OnTheBoard):
    name = "Play"
    leads_on = False  # its prompt does

    def blocks(self) -> Blocks:
        work, lesson = self.work, self.lesson
        tried_both = all(work.results(plan) for plan in PLANS)
        switch = b.switch("I have real dice, and will tap in my rolls", work, "real_dice")
        above = [
            b.text(f"{lesson.on_the_board} Try each plan {lesson.rounds} times."),
            tally(work),
            switch if lesson.real_dice and not work.finished else None,
        ]
        hurry = b.button("Play the rest for me", work.play_the_rest)
        under = [
            hurry if tried_both and not work.finished else None,
            bullets("The rules", lesson.rules),
        ]
        board = [self.scene(live=True), self._prompt()]
        if not lesson.has_board:
            return [part("column", items=[*above, *board, *under])]
        return [part("split", narrow=above, wide=board, under=under)]

    def _prompt(self) -> Block:
        work, lesson, current = self.work, self.lesson, self.work.round
        roll = None
        buttons: dict[str, Callable[[], object]] = {}
        progress = f"{lesson.round_name.capitalize()} {len(work.played) + 1} of {2 * lesson.rounds}"
        if len(current.plans) == 1:
            progress += f" · {lesson.plans[current.plans[0]]}"
        if current.result is not None:
            text = f"{lesson.told(current.result)}."
            after = work.after(self.name)
            if work.finished and self.setting.hold == self.name:
                text += f" Your teacher has not opened {after} yet."
            elif work.finished:
                if after != self.name:
                    buttons[f"Next: {after}"] = partial(setattr, work, "step", after)
            else:
                buttons[f"Next {lesson.round_name}"] = work.next_round
        elif not isinstance(current, BareRound) and current.dice is not None:
            text = f"Roll a die {lesson.die(current.match.state, len(current.dice))}."
            roll = Action("roll", current.roll)
            buttons["Roll for me"] = partial(current.roll, None)
        else:
            choosing = len(current.plans) > 1
            text = "Choose a plan." if choosing else "Your move."
            moves: Sequence[Move | Offer] = current.offered()
            for plan, move in zip(current.plans, moves, strict=True):
                buttons[lesson.plans[plan] if choosing else move.label] = partial(
                    self.play, move.key
                )
        offered = [{"label": label, "action": Action(label, run)} for label, run in buttons.items()]
        return part("prompt", progress=progress, text=text, roll=roll, buttons=offered)


class Pool(Step):
    name = "Pool"

    def begin(self) -> None:
        self.hand_in = HandIn(self.work, self.setting)

    def blocks(self) -> Blocks:
        work, lesson = self.work, self.lesson
        own = lesson.better(*[sum(work.results(plan)) for plan in PLANS])
        verdict = "are level" if own == NEITHER else f"favour “{lesson.plans[own]}”"
        return [
            b.text(
                f"Your own results {verdict}. But can {lesson.rounds} tries be trusted? Let's put "
                "the whole class's together.",
                "lead",
            ),
            tally(work),
            self.hand_in.block(),
            b.text("Working alone? Go straight on.", "quiet") if self.setting.self_paced else None,
        ]


def tally(work: Work) -> Block:
    lesson, plans = work.lesson, []
    for plan in PLANS:
        results = work.results(plan)
        told = [lesson.told(result) for result in results] + [""] * (lesson.rounds - len(results))
        total = f"{lesson.outcome}: {sum(results)}"
        plans.append({"name": lesson.plans[plan], "results": told, "total": total})
    return part("tally", plans=plans)
