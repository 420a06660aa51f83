"""The table as a panel: it draws a session through one seat's eyes, and submits its moves."""

import time
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tabletop import resources
from tabletop.bots import BotLike
from tabletop.cards.reading.files import Upload
from tabletop.engine.errors import TabletopError
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move, Row
from tabletop.engine.saves import MAX_BYTES
from tabletop.games import load
from tabletop.sessions.seats import fill_seats
from tabletop.sessions.session import Session

from ..kit import blocks as b
from ..kit.jobs import Job, Pause
from ..kit.page import Action, Block, Blocks, Download, Panel
from . import storage
from .address import read_address
from .board import board_for
from .headline import headline, outcome
from .hint import advise
from .scene import scene
from .setup import Setup
from .tabs import REVIEW, tabs_for

FIRST_PAUSE = 0.65  # seconds before a bot's first move; later ones in a row come faster
QUICKENING = 0.8
SHORTEST_PAUSE = 0.15


class TablePanel:
    """`redraw` is called after every change to the session, whoever made it."""

    def __init__(
        self, session: Session, pace: float = 1.0, redraw: Callable[[], None] = lambda: None
    ) -> None:
        self.pace = pace
        self._redraw = redraw
        self._offer: str | None = None  # a game that the browser kept
        self._guiding = False
        self._tips_done: set[str] = set()
        self._watch(session)

    @property
    def match(self) -> Match:
        return self.session.match

    def close(self) -> None:
        self._unsubscribe()

    # Starting.

    def sit(self, session: Session) -> None:
        """Show another session. Its revisions go on from the last one's."""
        self._unsubscribe()
        session.outdate(self.session.revision)
        self._watch(session)

    def _watch(self, session: Session) -> None:
        self.session = session
        self.board = board_for(session.match.game)
        self._unsubscribe = session.subscribe(self._on_change)
        self._tabs = tabs_for(session, self.board, self._play_on)
        self._panels: dict[str, Panel | None] = {}
        self._tab = ""
        self._setup: Setup | None = None
        self._touched = False  # until a person acts, the browser keeps its earlier game
        self._made = self._since = session.match.moves_made
        self._in_a_row = 0
        self._refresh()

    def _start(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        self.sit(Session(game.start(seed), seats))

    def _play_on(self, match: Match, seats: Sequence[BotLike] = ()) -> None:
        self._go_on(Session(match, seats or fill_seats(self.session.seats, match.game.players)))

    def _go_on(self, session: Session) -> None:
        self.sit(session)
        self._touched, self._offer = True, None

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        self._offer = kept or None
        try:
            if asked := read_address(query, self.match.game, self.session.seats):
                self._start(*asked)
        except TabletopError as error:
            raise TabletopError(f"The address was not followed. {error}") from None

    def keep(self) -> str | None:
        if not self._touched:
            return None
        if "kept" not in self._drawn:
            self._drawn["kept"] = "" if self.match.over else storage.pack(self.session)
        return str(self._drawn["kept"])

    def _continue(self) -> None:
        offer, self._offer = self._offer, None
        self._play_on(*storage.unpack(offer or "", self.match.game))

    def _open_setup(self) -> None:
        cancel = partial(setattr, self, "_setup", None)
        self._setup = Setup(self.board, self.session.seats, self._start, cancel)

    def _again(self, **options: Any) -> None:
        game = load(self.match.game, **options, rules_version=None)
        self._start(game, fill_seats(self.session.seats, game.players), None)

    def _save(self) -> Download:
        return Download(f"{self.match.game.name}.json", self.session.dumps().encode())

    def _load(self, upload: Upload) -> None:
        self._go_on(Session.loads(upload.data, self.match.game, self.session.seats))

    # Playing.

    def _on_change(self, session: Session) -> None:
        made = session.match.moves_made
        if made != self._made:
            self._since = made if made > self._made else made + 1  # an undo shows nothing as new
        self._made = made
        self._in_a_row = self._in_a_row + 1 if self._job else 0
        if session.last_choice():
            self._touched, self._offer = True, None
        self._refresh()
        self._redraw()

    def _refresh(self) -> None:
        """Forget what was drawn, and let a bot move if it is to."""
        self._close_review()
        self._drawn: dict[str, Any] = {}
        self._hint: Job[list[Row]] | None = None
        waiting = self.session.waiting_for_a_bot()
        self._job: Job[None] | None = Job(self._pace_a_bot()) if waiting else None

    def _pace_a_bot(self) -> Generator[float | Pause, None, None]:
        session, revision = self.session, self.session.revision
        pause = max(SHORTEST_PAUSE, FIRST_PAUSE * QUICKENING**self._in_a_row)
        told = self.match.log(session.viewer, self.match.moves_made)
        if any(entry.get("dice") for entry in told):
            pause = FIRST_PAUSE  # time for the dice to land
        due = time.monotonic() + self.pace * (pause if told else 0.0)
        yield from session.think()
        yield Pause(due)
        if revision == session.revision:
            session.play_bot()

    def _play(self, revision: int, move: Move) -> None:
        tip = self._tip()
        self.session.submit(self.match.state.seat, move, revision)
        self._tips_done.add(tip)

    def _skip(self, scope: object) -> None:
        board = self.board
        self.session.skip(
            lambda view: (now := board.skippable(view)) is not None and now[0] == scope
        )

    def _finish(self) -> None:
        self._touched, self._offer = True, None
        self._close_review()
        self._job = Job(self.session.let_a_bot_finish())

    def _ask_for_hint(self) -> None:
        self._hint = Job(advise(self.match))

    def _guide(self) -> None:
        self._guiding, self._tips_done = not self._guiding, set()

    def _tip(self) -> str:
        seat = self.session.viewer
        if not self._guiding or seat is None or seat != self.session.asked():
            return ""
        tip = self.board.guide(self.match.view(seat))
        return "" if tip in self._tips_done else tip

    def _open_tab(self, name: str) -> None:
        if name in self._tabs and name not in self._panels:
            self._panels[name] = self._tabs[name]()
        self._tab = name if name in self._tabs and name != self._tab else ""

    def _close_review(self) -> None:
        """A review is of one position, through one seat's eyes, so it must not outlast them."""
        self._panels.pop(REVIEW, None)
        self._tab = "" if self._tab == REVIEW else self._tab

    # Drawing.

    def blocks(self) -> Blocks:
        session, match = self.session, self.match
        mine = session.viewer is not None and session.viewer == session.asked()
        if "scene" not in self._drawn:
            seen = session.seen_by(session.viewer)
            play = partial(self._play, session.revision) if mine else None
            self._drawn["scene"] = scene(self.board, seen, play, since=self._since)
            self._drawn["charts"] = [drawn.chart(seen) for drawn in self.board.charts]
        skippable = self.board.skippable(self._drawn["scene"]["view"]) if mine else None
        panel = self._panels.get(self._tab)
        paused = self._tab == REVIEW and self._job is not None
        return [
            b.custom(
                Path(__file__).with_name("table.js"),
                title=self.board.title(),
                headline="Paused while the review is open"
                if paused
                else headline(session, self.board),
                yours=mine,
                people=session.people,
                scene=self._drawn["scene"],
                charts=self._drawn["charts"],
                tools=self._tools(mine),
                welcome=self._welcome(),
                tip=self._tip(),
                hint=self._hint and {"job": self._hint, "moves": self._hint.result},
                skip=skippable and b.button(skippable[1], partial(self._skip, skippable[0])),
                take_over=Action("take over", session.take_over)
                if session.needs_hand_over()
                else None,
                result=self._result() if match.over else None,
                setup=self._setup and self._setup.blocks(),
                job=None if self._setup or paused else self._job,
                tabs=list(self._tabs),
                tab=self._tab,
                open_tab=Action("tab", self._open_tab),
                panel=panel.blocks() if panel else None,
            )
        ]

    def _tools(self, mine: bool) -> Blocks:
        return [
            b.button("New game", self._open_setup),
            b.button("Undo", self.session.undo, disabled=not self.session.last_choice()),
            b.button("Hint", self._ask_for_hint, disabled=not mine),
            b.button("Save", self._save),
            b.upload("Load", self._load, ".json", MAX_BYTES // 4),
            b.button("Let a bot finish", self._finish, disabled=self.match.over),
        ]

    def _welcome(self) -> Block | None:
        """The goal, and what a person who has just come may want."""
        board = self.board
        buttons: list[Block | None] = []
        if self._offer:
            buttons.append(b.button("Continue your last game", self._continue, primary=True))
        if self._guiding:
            buttons.append(b.button("Stop guiding", self._guide))
        elif not self._touched or self.match.state.turns < board.game.seats:
            buttons.append(b.button("Guide my first turn", self._guide))
        if not self._touched:
            options = board.game.settings().items()
            buttons += [
                b.button(label, partial(self._again, **preset))
                for label, preset in board.presets.items()
                if not preset.items() <= options
            ]
        return {"goal": board.goal(), "buttons": buttons}

    def _result(self) -> Row:
        name = self.match.game.name
        lesson = f"lessons/{name}.ipynb"
        has_lesson = (resources.folder("notebooks") / lesson).exists()
        review = b.button("Review this game", partial(self._open_tab, REVIEW))
        buttons = [
            b.button("Play again", self._again, primary=True),
            review if self._tab != REVIEW else None,
            b.link("The lesson", lesson) if has_lesson else None,
        ]
        return outcome(self.match, self.session.people) | {"buttons": buttons}
