"""The table widget: it joins a match, its board and the people and bots who play it."""

import time
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tabletop import resources
from tabletop.bots import BotLike, bot
from tabletop.cards.reading.files import Upload
from tabletop.engine.errors import TabletopError
from tabletop.engine.game import Game
from tabletop.engine.match import Match
from tabletop.engine.pieces import Move, Row
from tabletop.engine.saves import MAX_BYTES
from tabletop.games import load, loads

from ..kit import blocks as b
from ..kit.jobs import Job, Pause
from ..kit.page import Action, Block, Blocks, Download, Page, Panel
from . import storage
from .address import read_address
from .board import board_for
from .headline import headline, outcome
from .hint import advise
from .scene import scene
from .setup import Setup, fill_seats
from .sitting import PERSON, Sitting
from .tabs import REVIEW, tabs_for

FIRST_PAUSE = 0.65  # seconds before a bot's first move; later ones in a row come faster
QUICKENING = 0.8
SHORTEST_PAUSE = 0.15


class Table(Page):
    """A game to play at: `Table("frontrunner", seats=["person", "greedy"], seed=7, events=3)`.

    `game` is a name, a loaded game, a game's class, or a match to go on with. Each seat is
    "person", a level ("easy", "medium", "hard"), a bot's name, or a bot of your own. `pace` scales
    the pauses between bots' moves. Other arguments go to `tabletop.load`.
    """

    def __init__(
        self,
        game: str | Game | type[Game] | Match,
        seats: Sequence[BotLike] | None = None,
        seed: int | None = None,
        *,
        pace: float = 1.0,
        **settings: Any,
    ) -> None:
        if isinstance(game, Match):
            match = game
        else:
            if seats is not None and isinstance(game, str | type):
                settings.setdefault("players", len(seats))
            match = load(game, **settings).start(seed)
        super().__init__()
        self.pace = pace
        self.keep_as = f"tabletop:{match.game.name}"
        self._offer: str | None = None  # a game that the browser kept
        self._guiding = False
        self._tips_done: set[str] = set()
        self._sit(match, fill_seats([PERSON], match.game.players) if seats is None else seats)
        self.draw()

    @property
    def match(self) -> Match:
        """The match on the table now."""
        return self._sitting.match

    # Starting.

    def _sit(self, match: Match, seats: Sequence[BotLike]) -> None:
        self._sitting = Sitting(match, board_for(match.game), seats)
        self._tabs = tabs_for(self._sitting, self._play_on)
        self._panels: dict[str, Panel | None] = {}
        self._tab = ""
        self._setup: Setup | None = None
        self._touched = False  # until a person acts, the browser keeps its earlier game
        self._moved(len(match.steps) - 1)

    def _start(self, game: Game, seats: Sequence[BotLike], seed: int | None) -> None:
        self._sit(game.start(seed), seats)

    def _play_on(self, match: Match, seats: Sequence[BotLike] = ()) -> None:
        self._sit(match, seats or fill_seats(self._sitting.seats, match.game.players))
        self._touched, self._offer = True, None

    def arrive(self, query: dict[str, str], kept: str | None) -> None:
        self._offer = kept or None
        try:
            if asked := read_address(query, self.match.game, self._sitting.seats):
                self._start(*asked)
        except TabletopError as error:
            raise TabletopError(f"The address was not followed. {error}") from None

    def keep(self) -> str | None:
        if not self._touched:
            return None
        if "kept" not in self._drawn:
            self._drawn["kept"] = "" if self.match.over else storage.pack(self._sitting)
        return str(self._drawn["kept"])

    def _continue(self) -> None:
        offer, self._offer = self._offer, None
        self._play_on(*storage.unpack(offer or "", self.match.game))

    def _open_setup(self) -> None:
        sitting = self._sitting
        self._setup = Setup(
            sitting.board, sitting.seats, self._start, partial(setattr, self, "_setup", None)
        )

    def _again(self, **options: Any) -> None:
        game = load(self.match.game, **options)
        self._start(game, fill_seats(self._sitting.seats, game.players), None)

    def _save(self) -> Download:
        return Download(f"{self.match.game.name}.json", self.match.dumps().encode())

    def _load(self, upload: Upload) -> None:
        self._play_on(loads(upload.data, self.match.game))

    # Playing.

    def _moved(self, since: int, in_a_row: int = 0) -> None:
        """The position has changed: forget what was drawn, and let a bot move if it is to."""
        self._since = since
        self._close_review()
        self._drawn: dict[str, Any] = {"step": self.match.steps[-1]}
        self._hint: Job[list[Row]] | None = None
        waiting = not self.match.over and self._sitting.asked() is None
        self._job: Job[None] | None = Job(self._move_for_them(in_a_row)) if waiting else None

    def _move_for_them(self, in_a_row: int) -> Generator[float | Pause, None, None]:
        match, sitting = self.match, self._sitting
        pause = max(SHORTEST_PAUSE, FIRST_PAUSE * QUICKENING**in_a_row)
        told = match.log(sitting.seen_by(), len(match.steps) - 1)
        if any(entry.get("dice") for entry in told):
            pause = FIRST_PAUSE  # time for the dice to land
        due = time.monotonic() + self.pace * (pause if told else 0.0)
        move = sitting.automatic()
        if move is None:
            move = yield from sitting.bots[match.state.seat].think(match.state, match.moves())
        yield Pause(due)
        match.play(move)
        self._moved(len(match.steps) - 1, in_a_row + 1)

    def _play(self, move: Move) -> None:
        tip = self._tip()
        self._sitting.play(move)
        self._tips_done.add(tip)
        self._touched, self._offer = True, None
        self._moved(len(self.match.steps) - 1)

    def _undo(self) -> None:
        self._sitting.undo()
        self._moved(len(self.match.steps))

    def _skip(self) -> None:
        self._sitting.skip()
        self._moved(len(self.match.steps))

    def _take_over(self) -> None:
        self._sitting.viewer = self._sitting.asked()
        self._moved(self._since)

    def _finish(self) -> None:
        self._touched, self._offer = True, None
        self._close_review()
        self._job = Job(self._play_to_the_end())

    def _play_to_the_end(self) -> Generator[float | Pause, None, None]:
        match, stand_in = self.match, bot("greedy", self.match.seed)
        ahead = match.rewound(len(match.steps) - 1)
        while not ahead.over:
            ahead.play(stand_in.choose(ahead))
            yield 0.0
        match.steps = ahead.steps
        self._moved(len(match.steps) - 1)

    def _ask_for_hint(self) -> None:
        self._hint = Job(advise(self.match))

    def _guide(self) -> None:
        self._guiding, self._tips_done = not self._guiding, set()

    def _tip(self) -> str:
        seat = self._sitting.seen_by()
        if not self._guiding or seat is None or seat != self._sitting.asked():
            return ""
        tip = self._sitting.board.guide(self.match.view(seat))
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
        sitting, match = self._sitting, self.match
        if self._drawn["step"] is not match.steps[-1]:  # a notebook cell has moved
            self._moved(len(match.steps) - 1)
        seat, asked = sitting.seen_by(), sitting.asked()
        mine = asked is not None and asked == seat
        if "scene" not in self._drawn:
            play = self._play if mine else None
            self._drawn["scene"] = scene(sitting.board, match, seat, play, since=self._since)
            self._drawn["charts"] = [drawn.chart(match) for drawn in sitting.board.charts]
        skippable = sitting.board.skippable(self._drawn["scene"]["view"]) if mine else None
        panel = self._panels.get(self._tab)
        paused = self._tab == REVIEW and self._job is not None
        return [
            b.custom(
                Path(__file__).with_name("table.js"),
                title=sitting.board.title(),
                headline="Paused while the review is open" if paused else headline(sitting),
                yours=mine,
                people=sitting.people,
                scene=self._drawn["scene"],
                charts=self._drawn["charts"],
                tools=self._tools(mine),
                welcome=self._welcome(),
                tip=self._tip(),
                hint=self._hint and {"job": self._hint, "moves": self._hint.result},
                skip=skippable and b.button(skippable[1], self._skip),
                take_over=Action("take over", self._take_over)
                if sitting.needs_hand_over()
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
            b.button("Undo", self._undo, disabled=not self._sitting.last_choice()),
            b.button("Hint", self._ask_for_hint, disabled=not mine),
            b.button("Save", self._save),
            b.upload("Load", self._load, ".json", MAX_BYTES // 4),
            b.button("Let a bot finish", self._finish, disabled=self.match.over),
        ]

    def _welcome(self) -> Block | None:
        """The goal, and what a person who has just come may want."""
        board = self._sitting.board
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
        return outcome(self.match, self._sitting.people) | {"buttons": buttons}
