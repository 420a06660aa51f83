"""The start page: a picture of each game, and where else to go."""

from base64 import b64encode
from pathlib import Path

from tabletop.engine.game import Game
from tabletop.engine.pieces import Row
from tabletop.games import load, names, others_than_ours
from tabletop.hosting.visitor import PUPIL, Visitor
from tabletop.own_games import notebook_of
from tabletop.support import resources

from .kit import blocks as b
from .kit.frames import Blocks
from .kit.page import Page
from .table.board import board_for
from .table.themes import LASTING, lasting_theme, themed

FURTHER = {
    "rooms.ipynb": ("Play together", "Each at their own device, with friends or a whole class."),
    "lessons/teacher.ipynb": ("For teachers", "Eight lessons to teach or edit, with their keys."),
    "playtest.ipynb": ("Playtest lab", "Drop in a card sheet, and see what it does to the game."),
    "write-a-bot.ipynb": ("Write a bot", "From three lines to one that looks ahead."),
    "make-your-own-game.ipynb": ("Make your own game", "One file gives a table, bots and cards."),
    "write-a-lesson.ipynb": ("Write a lesson", "Describe the dice, and the answers follow."),
    "solve-a-game.ipynb": ("Solve a game", "Pig, from its rules to its best play."),
}


def _tile(game: Game) -> Row:
    name, board, notebooks = game.name, board_for(game), resources.folder("notebooks")
    counts = sorted(game.player_counts)
    joint = " or " if len(counts) == 2 else " to "
    picture, lesson = notebooks / "pictures" / f"{board.say(name)}.png", f"lessons/{name}.ipynb"
    theme, school = lasting_theme(game), themed(game, LASTING)
    # A data address, because a widget cannot know where its server keeps files.
    data = b64encode(picture.read_bytes()).decode() if picture.exists() else ""
    return {
        "title": board.title(),
        "blurb": board.blurb or game.goal,
        "players": joint.join(dict.fromkeys([str(counts[0]), str(counts[-1])])),
        "minutes": board.minutes,
        "picture": data and f"data:image/png;base64,{data}",
        "to": notebook_of(name) + f"?theme={theme}" * bool(theme),
        # The browser picks, as the static site's start page has no Python to ask.
        "themes": {} if school is game else {LASTING: _tile(school)},
        "lesson": lesson if (notebooks / lesson).exists() else None,
    }


class StartPage(Page):
    """`own` is a designer's game, to show first."""

    def __init__(self, own: Game | None = None) -> None:
        self._own = others_than_ours(own)
        super().__init__()
        self.draw()

    def blocks(self) -> Blocks:
        further = [
            {"to": notebook, "title": title, "blurb": blurb}
            for notebook, (title, blurb) in FURTHER.items()
            if (resources.folder("notebooks") / notebook).exists()
        ]
        games = sorted((_tile(load(name)) for name in names()), key=lambda tile: tile["minutes"])
        if (visitor := Visitor.current()) and visitor.role == PUPIL:
            games = [tile["themes"].get(LASTING, tile) for tile in games]
        games = [*map(_tile, self._own), *games]
        return [b.custom(Path(__file__).with_suffix(".js"), games=games, further=further)]
