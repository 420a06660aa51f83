"""What a game gives the table. This base class is the plain board that any game gets."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from inspect import cleandoc
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from tabletop.engine.game import Game
from tabletop.engine.pieces import Card, Move, Row, Rows
from tabletop.games import find, names
from tabletop.sessions.views import MatchLike, SeatView
from tabletop.support import resources
from tabletop.support.charts import COLOURS, ChartFunction, ChartSpec, chart, seat_lines

from ..kit.frames import Blocks, Panel
from .pen import Pen
from .places import parts
from .shapes import declared_in, shapes
from .spoken import component, words

USUAL_LENGTH = "The usual game"


@chart
def scores_by_turn(match: MatchLike) -> ChartSpec:
    """Each seat's score after each turn."""
    view = match.view(None)
    standing = zip(view["names"], view["scores"], strict=True)
    reading = ", ".join(f"{name} has {score}" for name, score in standing) + "."
    unit = match.game.unit.capitalize()
    # Room to grow into, or a new game's one point gets axes from -1 to 1.
    axes = {
        "xaxis": {"range": [-0.3, max(10, view["turns"] + 1.5)]},
        "yaxis": {"autorangeoptions": {"include": [0, 5]}},
    }
    return ChartSpec("The score", reading, "Turn", unit, seat_lines(match.history_rows()), axes)


class OpenPass(NamedTuple):
    """A move that plays no card, which people on one device can make with no hand on show."""

    move: str  # its key
    alone: str  # on its button, after a name
    together: str  # on the button that makes it for all who are asked
    scope: object = None  # which goes on until this changes


class Board:
    """One is made for each game that is set up. It gets a seat's view, never the match."""

    # Exports `board(t)`, and may export `hand(t)`, `die(face)` and `printed(face, notes)`. See
    # scene.js for `t`.
    script: ClassVar[Path] = Path(__file__).with_name("plain.js")
    charts: ClassVar[Sequence[ChartFunction[[MatchLike]]]] = (scores_by_turn,)
    size: ClassVar[tuple[float, float]] = (600, 360)  # of what `draw` draws
    blurb: ClassVar[str] = ""  # for the start page
    minutes: ClassVar[int] = 10  # against a bot
    presets: ClassVar[dict[str, dict[str, Any]]] = {}  # options, by a button's label
    opponents: ClassVar[dict[str, str]] = {}  # the level of bot that a preset brings, by its label

    def __init__(self, game: Game) -> None:
        self.game = game

    def title(self) -> str:
        return self.game.heading()

    def goal(self) -> str:
        return self.game.goal

    def options(self) -> list[str]:
        """The options that the New game form offers."""
        return list(self.game.OPTIONS)

    def prompt(self, view: Row) -> str:
        """What the seat to move has to do, to follow "Your turn: "."""
        return f"choose what to {view['asked_to']}" if "asked_to" in view else "choose a move"

    def guide(self, view: Row) -> str:
        """A tip for a newcomer at this decision. Each tip is shown until it is acted on once."""
        return ""

    def score_line(self, view: Row) -> str:
        """How things stand, for a phone to keep in sight while the board scrolls."""
        names, scores = view["names"], view["scores"]
        return " · ".join(f"{names[seat]}: {scores[seat]}" for seat, *_ in self.game.rivals)

    def aliases(self, seat: int) -> list[str]:
        """What else the log calls a seat, apart from its name."""
        return []

    def in_words(self, view: Row) -> dict[str, list[str]]:
        """The position for a screen reader: sentences, by their heading."""
        names = view["names"]
        table: list[str] = []
        seats = [[f"Score: {score}."] for score in view["scores"]]
        for key, shape in shapes(self.game, view).items():
            label = words(key).capitalize()
            if "owners" not in shape:
                table += component(label, shape, view[key], names)
                continue
            for at, (owners, value) in enumerate(zip(shape["owners"], view[key], strict=False), 1):
                lines = seats[owners[0]] if owners else table
                lines += component(label if owners else f"{label} {at}", shape, value, names)
        return {"The table": table} | dict(zip(names, seats, strict=True))

    def lengths(self) -> dict[str, Row]:
        """The options of the usual game, and of each preset that only makes it shorter."""
        presets = {
            label: options
            for label, options in self.presets.items()
            if label not in self.opponents and not options.keys() & {"theme", "players"}
        }
        usual = {key: self.game.OPTIONS[key].default for one in presets.values() for key in one}
        return {USUAL_LENGTH: usual} | {label: usual | one for label, one in presets.items()}

    def colours(self, view: Row) -> list[int]:
        """Each seat's colour, as a place in `COLOURS`."""
        return [seat % len(COLOURS) for seat in range(len(view["names"]))]

    def draw(self, pen: Pen, view: Row, moves: list[Move]) -> None:
        """Draw the middle of the table, in place of the plain board's counters and piles."""

    def notes(self, seen: SeatView) -> Row:
        """More for the script to draw, as `t.notes`, from what the seat may know."""
        if self.script != Board.script:
            return {}
        pen, view = Pen(), seen.view(seen.seat)
        self.draw(pen, view, seen.moves())
        drawing = {"size": self.size, "shapes": pen.shapes} if pen.shapes else None
        return {"drawing": drawing, "shapes": shapes(self.game, view)}

    def describe(self, seen: SeatView, move: Move) -> Row:
        """More fields for a legal move. `note` is shown with its odds."""
        found, declared = parts(self.game, seen.view(seen.seat), move), declared_in(self.game)
        # Where a click can mean several kinds of move, it never plays the only legal one unasked.
        kinds = {kind for key, *_ in found if key in declared for kind in declared[key].moves}
        about: Row = {"parts": found, "confirm": move.kind in kinds and len(kinds) > 1}
        if isinstance(card := move.card, Card):
            cells = {k: v for k, v in card.row.items() if type(v) is int and v and k != "count"}
            numbers = ", ".join(f"{key.replace('_', ' ')} {cell}" for key, cell in cells.items())
            note = ". ".join(filter(None, [numbers.capitalize(), card.text]))
            about |= {"numbers": numbers, "note": note}
        return about

    def faces(self) -> dict[str, Row]:
        """By name, what the script needs to print a card, beyond its row and its text."""
        return {}

    def print_notes(self) -> Row:
        """The `notes` that the script's `printed` is given."""
        return {}

    def skippable(self, view: Row) -> tuple[object, str] | None:
        """A scope and a button's label, where a person may pass until the scope changes."""
        return None

    def open_pass(self, view: Row) -> OpenPass | None:
        """How to get past this decision with no hand-over. The view is a spectator's."""
        return None

    def cancellable(self, view: Row) -> str:
        """The kind of move that began the step in progress, if it showed nothing new."""
        return ""

    def breakdown(self, view: Row) -> Rows:
        """How the final scores were made up, as a table."""
        return []

    def say(self, text: str) -> str:
        """The table's own words, in the game's theme."""
        return text

    def about_blanks(self, options: Row, players: int, written: int) -> Blocks:
        """What the New game form says under the blank cards. It may edit `options`."""
        return []

    def out_of_play(self, effect: str) -> str:
        """Why a blank card cannot do that, where the game knows better than its phrases."""
        return ""

    def explorer(self) -> Panel | None:
        """The Odds explorer tab."""
        return None

    def rules(self) -> str:
        """The rules as Markdown: the game's page in the docs, without its reference part."""
        if not built_in(self.game):
            return cleandoc(type(self.game).__doc__ or self.game.goal)
        page = resources.folder("docs") / "games" / f"{self.game.name}.md"
        return page.read_text(encoding="utf-8").split("\n## Reference")[0].split("\n", 1)[1]


def built_in(game: Game) -> bool:
    return game.name in names() and isinstance(game, find(game.name))


def board_for(game: Game) -> Board:
    """A game's own `BOARD`. A built-in game's is in its folder of `widgets.boards`."""
    if isinstance(own := getattr(game, "BOARD", None), type) and issubclass(own, Board):
        return own(game)
    module = f"widgets.boards.{game.name.replace('-', '_')}"
    if built_in(game) and find_spec(module):
        board: Board = import_module(module).BOARD(game)
        return board
    return Board(game)
