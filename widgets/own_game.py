"""The pages of a designer's game, for the notebooks that `serve` and `site` write."""

import json
import re
from collections.abc import Callable

from tabletop.engine.game import Game
from tabletop.games import find, load
from tabletop.own_games import game_in, is_file
from tabletop.support.errors import explain

from .kit import blocks as b
from .kit.page import Page
from .kit.show import show
from .start import StartPage
from .table_page import Table

FAULT = "The game does not open"


def _lab(game: Game) -> Page:
    from .lab import Lab

    return Lab(game)


def _rooms(game: Game) -> Page:
    from .rooms.page import RoomsPage

    return RoomsPage(game)


PAGES: dict[str, Callable[[Game], Page]] = {
    "table": Table,
    "lab": _lab,
    "start": StartPage,
    "rooms": _rooms,
}


def own_page(game: str, page: str) -> Page:
    """A game's file is run afresh, so a reload shows an edit, or else the mistake in it."""
    try:
        return PAGES[page](load(game_in(game) if is_file(game) else find(game)))
    except Exception as error:
        return show(
            b.heading(FAULT, 1),
            b.text(explain(error), "bad"),
            b.text("Mend it, save it, and reload this page."),
        )


def fault_in(said: object) -> str:
    """The mistake that such a page shows, if there is one among a kernel's messages."""
    if isinstance(said, dict):
        if re.search(r'"text": "The (game|lesson) does not open"', str(said.get("frame"))):
            return str(json.loads(said["frame"])[1][1]["text"])
        said = list(said.values())
    return next(filter(None, map(fault_in, said)), "") if isinstance(said, list) else ""
