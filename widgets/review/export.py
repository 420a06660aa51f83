"""A finished game as one HTML file that needs no server and no network."""

import gzip
import json
import os
from base64 import b64encode
from fractions import Fraction
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from tabletop.engine.errors import TabletopError
from tabletop.engine.match import Match
from tabletop.engine.saves import write_atomically
from tabletop.playtest.review import Review, review

from ..kit import blocks as b
from ..kit import scripts
from ..kit.charts import Chart
from ..kit.page import Action
from ..table.board import Board, board_for
from ..table.headline import outcome
from .frames import frame, summary

HERE = Path(__file__).parent
KIT = HERE.parent / "kit"


class Packer:
    """Lists each distinct list and dict once, as most of a board is the same from move to move.

    A packed container is `[number]`, its place in `parts`. replay.js undoes this.
    """

    def __init__(self) -> None:
        self.parts: dict[str, int] = {}
        self.modules = dict.fromkeys(scripts.bundle(KIT / "page.js"))

    def pack(self, value: Any) -> Any:
        if isinstance(value, Path):
            self.modules |= dict.fromkeys(scripts.bundle(value))
            return scripts.module_name(value)
        if isinstance(value, Chart):
            return self.pack(value.json())
        if isinstance(value, Action):
            return value.name
        if isinstance(value, dict):
            return self._part({key: self.pack(item) for key, item in value.items()})
        if isinstance(value, list | tuple):
            return self._part([self.pack(item) for item in value])
        return float(value) if isinstance(value, Fraction) else value

    def _part(self, container: object) -> list[int]:
        return [self.parts.setdefault(json.dumps(container), len(self.parts))]


def replay_html(board: Board, reviewed: Review, seat: int | None) -> str:
    match, packer = reviewed.match, Packer()
    steps = range(len(match.steps))
    charts = [b.chart(drawn.chart(match)) for drawn in board.charts]
    content = {
        "review": b.custom(HERE / "review.js", last=steps[-1], go="go", **summary(reviewed, True)),
        "frames": [frame(board, reviewed, step, seat) for step in steps],
        "after": [b.heading("The game in charts", 2), b.columns(*charts)],
    }
    payload = {
        "content": packer.pack(content),
        "parts": list(packer.parts),
        "modules": list(packer.modules),
        "loader": (KIT / "loader.js").read_text(encoding="utf-8"),
    }
    ending = outcome(match)
    # Base64 holds no markup, so whatever a card is called, it cannot end its element.
    return Template((HERE / "replay.html").read_text(encoding="utf-8")).substitute(
        title=escape(board.title()),
        result=escape(f"{ending['title']}. {ending['text']}"),
        game=b64encode(gzip.compress(json.dumps(payload).encode(), 6, mtime=0)).decode(),
        plotly=b64encode(scripts.plotly_js()).decode(),
        script=(HERE / "replay.js").read_text(encoding="utf-8"),
        style=(HERE / "replay.css").read_text(encoding="utf-8"),
    )


def save_replay(game: Match | Review, path: str | os.PathLike[str], seat: int | None = 0) -> None:
    """Write a finished match, or its review, as one offline page. The board is `seat`'s view."""
    match = game.match if isinstance(game, Review) else game
    if not isinstance(match, Match) or not match.over:
        raise TabletopError("Only a finished match can be exported as a replay.")
    match.view(seat)  # refuses a seat that is not one, before the long part
    reviewed = game if isinstance(game, Review) else review(match, seat)
    write_atomically(path, replay_html(board_for(match.game), reviewed, seat).encode())
