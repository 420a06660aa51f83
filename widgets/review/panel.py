"""The Review tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tabletop.engine.match import Match
from tabletop.playtest.review.moments import Review
from tabletop.support.errors import whole_number
from tabletop.support.work import Job

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download
from ..table.board import Board
from ..table.names import Names
from .export import replay_html
from .frames import frame, summary


class ReviewPanel:
    def __init__(
        self,
        board: Board,
        match: Match,
        seat: int | None,
        play_on: Callable[[Match], None],
        stood_in: frozenset[int] = frozenset(),
        named: Names | None = None,
    ) -> None:
        self.board = board
        self.named = named or Names(board, [], {})
        self.review = Review(match, seat)
        self.review.stood_in = stood_in
        made = [at for at, (by, _) in enumerate(match.past_moves(), 1) if by == seat]
        self.partly = any(at > min(stood_in, default=at) and at not in stood_in for at in made)
        self.job = Job(self.review.work())
        self.play_on = play_on
        self.seat = seat
        self.step = 0
        self._made: dict[str, tuple[object, Any]] = {}

    def blocks(self) -> Blocks:
        review, running = self.review, self.job.running
        last = review.match.moves_made
        traced = len(review.moments)
        stage = (traced // 10, traced > last, len(review.checks), running)
        whole = self._once(
            "summary", stage, lambda: self.named(summary(review, not running)) if traced else {}
        )
        shown = self._once(
            "frame",
            (self.step, self.seat, stage),
            lambda: frame(self.board, review, self.step, self.seat, self.named),
        )
        return [
            self._note(),
            b.custom(
                Path(__file__).with_name("review.js"),
                last=last,
                go=Action("go", self._go),
                job=self.job,
                tools=self._tools(),
                **shown,
                **whole,
            ),
        ]

    def _once(self, name: str, key: object, make: Callable[[], Any]) -> Any:
        if name not in self._made or self._made[name][0] != key:
            self._made[name] = key, make()
        return self._made[name][1]

    def _note(self) -> Block | None:
        doubt = self._once("doubt", self.job.running, lambda: self.review.doubt)
        words = f"{self._limits()} {doubt}".strip()
        return b.text(words, "note") if words else None

    def _limits(self) -> str:
        if stood_in := self.review.stood_in:
            who = "a bot made some of the people's moves" if self.partly else "a bot played for you"
            return f"From move {min(stood_in)} {who}. Its moves are not judged."
        if not self.review.hidden:
            return ""
        limit = "what you can see. Only your own moves are judged, and counted as luck."
        if self.seat is None:
            limit = "what a spectator can see. The moves are judged when it is over."
        return f"This game is still in play, so the review uses only {limit}"

    def _tools(self) -> Blocks:
        review, match = self.review, self.review.match
        eyes: dict[int | None, str] = {None: "A spectator"}
        eyes |= dict(enumerate(self.named(review.names[: match.game.players])))
        mistaken = self.step < len(review.moments) and review.moments[self.step].mistake
        return [
            None if review.hidden else b.choice("Seen by", self, "seat", eyes),
            b.button(
                "Play on from here",
                partial(self._play_on, self.step),
                disabled=match.over and self.step == match.moves_made,
            ),
            b.button("Try that move again", partial(self._play_on, self.step - 1))
            if mistaken
            else None,
            b.button("Export the replay", self._export, disabled=self.job.running)
            if match.over
            else None,
        ]

    def _go(self, step: object) -> None:
        self.step = whole_number("The move", step, 0, self.review.match.moves_made)

    def _play_on(self, step: int) -> None:
        self.play_on(self.review.match.rewound(step))

    def _export(self) -> Download:
        html = replay_html(self.board, self.review, self.seat, self.named)
        return Download(f"{self.board.say(self.board.game.name)}-replay.html", html.encode())
