"""The table as a panel: it draws a session through one seat's eyes, and submits its moves."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tabletop.engine.match import Match
from tabletop.engine.pieces import Move, Row
from tabletop.engine.saves import MAX_BYTES
from tabletop.sessions.seats import GUEST, PERSON
from tabletop.sessions.session import Session
from tabletop.sessions.views import SeatView
from tabletop.support import resources
from tabletop.support.work import Job

from ..kit import blocks as b
from ..kit.frames import Action, Block, Blocks, Download, Panel
from .board import Board
from .charting import Charting
from .dealer import Dealer
from .guests import no_room
from .hand_over import hand_over
from .headline import ending, headline
from .hint import advise
from .in_words import AS_TEXT, in_words
from .learning import LEARNER
from .names import Names, name_boxes
from .pacing import Replay, paced_move
from .scene import LOG_LINES, scene
from .seating import Seating

REVIEW = "Review"
# How to make each tab's panel, given the session, its board, and what plays on from a position.
Tabs = Callable[[Session, Board, Callable[[Match], None]], dict[str, Callable[[], Panel | None]]]


class TablePanel:
    """`redraw` is called after every change to the session, whoever made it."""

    def __init__(
        self,
        session: Session,
        tabs: Tabs,
        pace: float = 1.0,
        redraw: Callable[[], None] = lambda: None,
    ) -> None:
        self.pace = pace
        self.dealer = Dealer(session, self._watch)
        self._tabs_for, self._redraw = tabs, redraw
        self._sitting = 0  # counts the sessions, so that the browser can tell when there is another
        self._guiding = False
        self._tips_done: set[str] = set()
        self._unsubscribe: Callable[[], None] = lambda: None
        self._watch()

    @property
    def match(self) -> Match:
        return self.session.match

    def close(self) -> None:
        self._unsubscribe()

    # Starting.

    def _watch(self) -> None:
        self._unsubscribe()
        self.session, self.board = session, board = self.dealer.session, self.dealer.board
        self._unsubscribe = session.subscribe(self._on_change)
        self._tabs = self._tabs_for(session, board, self._play_on) | {AS_TEXT: lambda: None}
        self._charting = Charting(board)
        self._panels: dict[str, Panel | None] = {}
        self._tab = ""
        self._whole_log = False
        self._made = self._since = session.match.moves_made
        self._in_a_row = 0
        self._sitting += 1
        self._refresh()

    def _play_on(self, match: Match) -> None:
        self.dealer.play_on(match)

    def _save(self) -> Download:
        name = self.board.say(self.match.game.name)
        return Download(f"{name}.json", self.session.dumps().encode())

    # Playing.

    def _on_change(self, session: Session) -> None:
        made = session.match.moves_made
        if made != self._made:
            self._since = made if made > self._made else made + 1  # an undo shows nothing as new
        self._made = made
        self._in_a_row = self._in_a_row + 1 if self._job else 0
        self.dealer.begun = self.dealer.begun or bool(session.last_choice())
        self._refresh()
        self._redraw()

    def _refresh(self) -> None:
        """Forget what was drawn, and let a bot move if it is to."""
        self._close_review()
        self._seen = self.session.seen_by(self.session.viewer)
        self._named = Names.at(self.session, self.board)
        self._drawn: Block = {}
        self._replay: Replay | None = None
        self._hint: Job[list[Row]] | None = None
        self._job = self._next_job()

    def _next_job(self) -> Job[None] | None:
        if not self.session.waiting_for_a_bot():
            return None
        LEARNER.begin(self.session)
        return Job(paced_move(self.session, self.pace, self._in_a_row))

    def _play(self, revision: int, move: Move) -> None:
        tip = self._tip()
        if isinstance(self.dealer.form, Seating):  # to move is to take the seats as they are
            self.dealer.shut()
        self.session.submit(self.match.state.seat, move, revision)
        self._tips_done.add(tip)

    def _skip(self, scope: object) -> None:
        board = self.board
        self.session.skip(
            lambda view: (now := board.skippable(view)) is not None and now[0] == scope
        )

    def _cancel(self, kind: str) -> None:
        kinds = [move.kind for _, move in reversed(self.match.past_moves())]
        self.session.take_back(kinds.index(kind) + 1)

    def _finish(self) -> None:
        self.dealer.begun, self.dealer.form = True, None
        self._close_review()
        self._job = Job(self.session.let_a_bot_finish())

    def _ask_for_hint(self) -> None:
        self._hint = Job(advise(self.match))

    def _start_replay(self) -> None:
        self._replay = Replay(self._drawn["log"], self.session.last_seen(), self.pace)

    def _rename(self, seat: int, name: str) -> None:
        self.session.rename(seat, name)

    def _guide(self) -> None:
        self._guiding, self._tips_done = not self._guiding, set()

    def _tip(self) -> str:
        seat = self.session.viewer
        if not self._guiding or seat is None or seat != self.session.asked():
            return ""
        tip = self.board.guide(self.match.view(seat))
        return "" if tip in self._tips_done else tip

    def open_tab(self, name: str) -> None:
        if name in self._tabs and name not in self._panels:
            self._panels[name] = self._tabs[name]()
        self._tab = name if name in self._tabs and name != self._tab else ""

    def _close_review(self) -> None:
        """A review is of one position, through one seat's eyes, so it must not outlast them."""
        self._panels.pop(REVIEW, None)
        self._tab = "" if self._tab == REVIEW else self._tab

    # Drawing.

    def blocks(self) -> Blocks:
        session, form, named = self.session, self.dealer.form, self._named
        mine = session.viewer is not None and session.viewer == session.asked()
        if not self._drawn:
            play = partial(self._play, session.revision) if mine else None
            self._drawn = scene(
                self.board,
                self._seen,
                play,
                since=self._since,
                told_from=self.session.last_seen(),
                stamp=session.ticket,
                named=named,
            )
        replay = self._replay if self._replay and self._replay.job.running else None
        shown = self._replayed(replay.step) if replay else self._drawn
        paused = self._tab == REVIEW and self._job is not None
        words = "Paused while the review is open" if paused else named(self._headline())
        result = self._result() if session.over else None
        calls = words if session.asked() is not None else ""
        return [
            b.custom(
                Path(__file__).with_name("table.js"),
                title=self.board.title(),
                headline="Replaying…" if replay else words,
                calls=f"{words} {result['text']}" if result else calls,
                yours=mine and not replay,
                people=session.people,
                sitting=self._sitting,
                scene=shown,
                score_line=self.board.score_line(shown["view"]),
                account=self._account(replay),
                replaying=replay and replay.job,
                charts=self._charting.props(self._seen, named),
                earlier=self._earlier_log(),
                tools=self._tools(mine),
                menu=self._menu(),
                welcome=self._welcome(),
                company=self._company(),
                clock=None,
                tip=self._tip(),
                hint=self._hint and {"job": self._hint, "moves": named(self._hint.result)},
                shortcuts=self._shortcuts() if mine and not replay else [],
                hand_over=named(hand_over(session, self.board)),
                result=None if replay else result,
                setup=form and form.blocks(),
                job=None if paused or replay else self._job,
                tabs=list(self._tabs),
                tab=self._tab,
                open_tab=Action("tab", self.open_tab),
                panel=self._panel(),
            )
        ]

    def _headline(self) -> str:
        return headline(self.session, self.board)

    def _replayed(self, step: int) -> Block:
        seen = SeatView(self.match.rewound(step), self.session.viewer)
        return scene(self.board, seen, stamp=f"replay {step}", named=self._named)

    def _account(self, replay: Replay | None) -> Row:
        since, log = self.session.last_seen(), self._drawn["log"]
        title = "Since your last move" if since else "So far"
        news = bool(log) and log[-1]["step"] > since
        button = b.button("Replay", self._start_replay, disabled=not news)
        return {
            "title": "Lately" if self.session.viewer is None else title,
            "since": since,
            "replay": b.button("Stop", replay.job.cancel) if replay else button,
        }

    def _panel(self) -> Blocks | None:
        if self._tab == AS_TEXT:
            drawn = self._drawn
            return in_words(self.board, drawn, lambda key: drawn["play"].run(key, drawn["stamp"]))
        panel = self._panels.get(self._tab)
        return panel.blocks() if panel else None

    def _company(self) -> Blocks:
        note = b.text(self.dealer.note, "note") if self.dealer.note else None
        if GUEST in self.session.seats and not self.session.over:
            return [note, no_room(bool(self.dealer.host))]
        return [note, *LEARNER.blocks()]

    def _earlier_log(self) -> Row:
        """What the scene's log has no room for. It is sent only when it is asked for."""
        shown = self._drawn["log"]
        if not self._whole_log:
            button = b.button("Show earlier lines", partial(setattr, self, "_whole_log", True))
            return {"lines": [], "button": button if len(shown) >= LOG_LINES else None}
        log = self._seen.latest(0, 0)[: -len(shown)]
        lines = [{"seat": entry["seat"], "text": self._named(entry["text"])} for entry in log]
        return {"lines": lines, "button": None}

    def _shortcuts(self) -> Blocks:
        view, buttons = self._drawn["view"], []
        if skippable := self.board.skippable(view):
            buttons.append(b.button(skippable[1], partial(self._skip, skippable[0]), single=True))
        if kind := self.board.cancellable(view):
            buttons.append(b.button("Cancel", partial(self._cancel, kind), single=True))
        return buttons

    def _tools(self, mine: bool) -> Blocks:
        session = self.session
        return [
            b.button("Undo", session.undo, disabled=not session.last_choice(), single=True),
            b.button("Hint", self._ask_for_hint, disabled=not mine),
        ]

    def _menu(self) -> Blocks:
        """A wide table keeps the first beside its tools."""
        dealer = self.dealer
        return [
            b.button("New game", dealer.new_game),
            b.button("Your games", partial(dealer.your_games, partial(self.open_tab, REVIEW)))
            if dealer.kept
            else None,
            b.button("Save", self._save, single=True),
            b.upload("Load", dealer.load, ".json", MAX_BYTES // 4),
            b.button("Let a bot finish", self._finish, disabled=self.session.over, single=True),
            *name_boxes(self.session, self._rename),
        ]

    def _welcome(self) -> Block | None:
        """The goal, and what a person who has just come may want."""
        board, dealer = self.board, self.dealer
        buttons: list[Block | None] = []
        if not dealer.begun and dealer.kept and (last := dealer.kept.last()):
            reopen = partial(dealer.reopen, last.name)
            buttons.append(b.button("Continue your last game", reopen, primary=True, single=True))
        if self._guiding:
            buttons.append(b.button("Stop guiding", self._guide))
        elif not dealer.begun or self.match.state.turns < board.game.seats:
            buttons.append(b.button("Guide my first turn", self._guide))
        if not dealer.begun:
            options = board.game.settings().items()
            buttons += [
                b.button(
                    label, partial(dealer.again, board.opponents.get(label), **preset), single=True
                )
                for label, preset in board.presets.items()
                if not preset.items() <= options
                or board.opponents.get(label, PERSON) not in (PERSON, *self.session.seats)
            ]
        return {"goal": board.goal(), "buttons": buttons}

    def _result(self) -> Row:
        session = self.session
        lesson = f"lessons/{self.match.game.name}.ipynb"
        has_lesson = (resources.folder("notebooks") / lesson).exists()
        review = b.button("Review this game", partial(self.open_tab, REVIEW), single=True)
        buttons = [
            b.button("Play again", self.dealer.again, primary=True, single=True),
            review if self._tab != REVIEW else None,
            b.link("The lesson", lesson) if has_lesson else None,
        ]
        breakdown = self.board.breakdown(self._drawn["view"])
        return self._named(ending(session)) | {"buttons": buttons, "breakdown": breakdown}
