"""How soon the static site's lab finds the one card in a workbook of 60 that is too strong."""

import re
import time
from collections.abc import Callable, Iterator
from random import Random

from playwright.sync_api import Page

from tabletop.cards.reading.workbook import write
from tabletop.engine.pieces import Row

CARDS, PLANTED = 60, "Colossus"
PATIENCE = 1_800_000  # ms


def duel(rng: Random) -> Iterator[Row]:
    """Two decks of 30 that share the planted card."""
    yield {"name": PLANTED, "kind": "creature", "cost": 2, "attack": 7, "health": 7}
    for at in range(CARDS - 1):
        cost, card = 1 + at // 2 % 6, {"deck": ("red", "blue")[at % 2]}
        if at // 2 % 5 == 4:
            yield card | {
                "kind": "spell",
                "cost": cost,
                "effect": f"damage {cost + 1} to any target",
            }
        else:
            effect = rng.choice(["", "", "guard", "haste", "drain", "when it dies: draw 1"])
            body = {"attack": cost, "health": cost + (not effect), "effect": effect}
            yield card | {"kind": "creature", "cost": cost, **body}


def deck_builder(rng: Random) -> Iterator[Row]:
    yield {"name": PLANTED, "kind": "action", "cost": 2, "effect": "attack 10"}
    yield {"kind": "treasure", "cost": 0, "count": 0, "start": 8, "effect": "coins 1"}
    yield {"kind": "action", "cost": 0, "count": 0, "start": 2, "effect": "attack 1"}
    for at in range(CARDS - 3):
        cost = 2 + at % 5
        effects = [f"attack {cost}", f"coins 1; attack {cost - 1}", f"attack {cost - 1}; draw 1"]
        card = {"faction": rng.choice(["red", "blue", "green"]), "ally": "attack 1"}
        yield card | {"kind": "action", "cost": cost, "effect": rng.choice(effects)}


def draft(rng: Random) -> Iterator[Row]:
    yield {"name": PLANTED, "points": 15}
    effects = ["score 2", "each 2 score 5", "rising up to 5", "most scores 6 then 2"]
    for at in range(CARDS - 1):
        yield {"group": f"set {at % 8}", "points": rng.randrange(2), "effect": effects[at % 4]}


DECKS: dict[str, Callable[[Random], Iterator[Row]]] = {
    "duel": duel,
    "deck-builder": deck_builder,
    "draft": draft,
}


def workbook(family: str) -> bytes:
    rows = [{"name": f"Card {at}", "count": 1} | r for at, r in enumerate(DECKS[family](Random(1)))]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    cards = [headings, *[[row.get(key, "") for key in headings] for row in rows]]
    return write({"Cards": cards, "Rules": [["setting", "value"], ["family", family]]})


def findings(page: Page, root: str, family: str, whole: bool) -> Iterator[tuple[str, float]]:
    """What shows, and the seconds from the drop."""
    page.set_default_timeout(PATIENCE)
    page.goto(root + "playtest.html")
    choose = page.get_by_label("Choose a sheet")
    choose.wait_for(state="attached")
    named = re.compile(f"{PLANTED} (is|may be) too strong")
    data, began = workbook(family), time.perf_counter()
    choose.set_input_files({"name": "sixty.xlsx", "mimeType": "", "buffer": data})
    page.get_by_text("So far:").wait_for()
    yield "a first finding", time.perf_counter() - began
    yield repr(page.get_by_text(named).first.inner_text()), time.perf_counter() - began
    if whole:
        page.get_by_text("Download the report").wait_for()
        said = page.get_by_text(named).all_inner_texts()
        yield f"the whole report, with {said}", time.perf_counter() - began
