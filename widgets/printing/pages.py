"""Cards as one HTML file to print: nine poker cards a page, with cut marks."""

from base64 import b64encode
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError, quote, suggest
from tabletop.support.markup import render
from tabletop.support.words import counted, listed

from ..kit import scripts
from ..table.board import Board
from .cards import Printable

HERE = Path(__file__).parent
PAPERS = {"a4": ("A4", 210, 297), "letter": ("Letter", 215.9, 279.4)}  # in millimetres
PER_PAGE = 9
MOST_CARDS = 2000
# What fits at the smallest size in pages.js. The page itself measures, and has the last word.
LINE, LINES = 44, 21


class Printed(NamedTuple):
    html: str
    summary: str
    notes: list[str]


def _too_long(face: Row) -> bool:
    sentences = str(face["text"]).replace(". ", ".\n").splitlines()
    return sum(len(wrap(one, LINE)) for one in [face["name"], *sentences]) > LINES + 1


def print_and_play(cards: Printable, paper: str = "a4") -> Printed:
    if paper.lower() not in PAPERS:
        raise TabletopError(f"There is no paper called {quote(paper)}. {suggest(paper, PAPERS)}")
    faces = [face for face in cards.faces if face["count"]]
    if (total := sum(face["count"] for face in faces)) > MOST_CARDS:
        raise TabletopError(f"That is {total:,} cards, and one file takes {MOST_CARDS:,}.")
    copies = [at for at, face in enumerate(faces) for _ in range(face["count"])]
    pages = [copies[start : start + PER_PAGE] for start in range(0, total, PER_PAGE)]
    size, width, height = PAPERS[paper.lower()]
    summary = f"{counted(total, 'card')} on {counted(len(pages), 'page')} of {size}"
    board = cards.board
    script = board.script if board else Board.script
    modules = dict.fromkeys([*scripts.bundle(script), *scripts.bundle(HERE / "pages.js")])
    html = render(
        HERE / "pages.html.j2",
        title=cards.title,
        game=board.game.name if board else "list",
        summary=summary,
        notes=cards.notes,
        size=size,
        width=width,
        height=height,
        pages=pages,
        faces=faces,
        about={"faces": faces, "notes": board.print_notes() if board else {}},
        script=f"tt:{scripts.module_name(script)}",
        imports={
            f"tt:{one.name}": "data:text/javascript;base64,"
            + b64encode(one.source.encode()).decode()
            for one in modules
        },
        styles=[(HERE.parent / "kit" / "page.css").read_text("utf-8"), *[m.style for m in modules]],
    )
    long = [face["name"] for face in faces if _too_long(face)]
    warnings = [f"Too much text to fit on a card: {listed(long)}."] if long else []
    return Printed(html, summary, [*cards.notes, *warnings])
