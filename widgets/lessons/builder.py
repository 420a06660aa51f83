"""The form that builds an experiment from dice, coins, spinners and bags."""

from functools import partial

from tabletop.engine.pieces import Row
from tabletop.lessons.apparatus import AVERAGE, KINDS, MEASURES, TESTS, WITH_NO_VALUE
from tabletop.lessons.copies import THING, shaped

from ..kit import blocks as b
from ..kit.frames import Block, Blocks

HOW_MANY = {"dice": "How many dice", "coins": "How many coins", "spinner": "Spins", "bag": "Draws"}


def field(label: str, owner: Row, name: str, key: str, hint: str = "", lines: int = 1) -> Block:
    """A box that is kept at each keystroke. A late action finds it by `key`, wherever it is."""
    block = b.entry(label, owner, name, hint, lines=lines, limit=5000, draft=f"edit {key} {name}")
    block["action"].name = f"{label} {key}"
    return block


def new_experiment() -> Row:
    event = {"measure": "total", "test": "is", "value": "7"}
    return {"things": [{"kind": "dice"}], "event": event, "given": event | {"test": "is odd"}}


def _thing(things: list[Row], at: int, key: str) -> Block:
    thing, key = things[at], f"{key} {at}"
    kind = thing["kind"]
    holds = "What is in it" if kind == "bag" else "Its equal sectors"
    return b.row(
        b.choice("And" if at else "Use", thing, "kind", KINDS),
        field(HOW_MANY[kind], thing, "count", key),
        field("Sides", thing, "sides", key) if kind == "dice" else None,
        field(holds, thing, "items", key, "3 red, 2 blue") if kind in ("bag", "spinner") else None,
        b.switch("Put each back", thing, "put_back") if kind == "bag" else None,
        b.button("Take this away", partial(things.pop, at), of=key) if len(things) > 1 else None,
    )


def _event(label: str, event: Row, key: str, tests: list[str]) -> Block:
    measures = {name: measure.label for name, measure in MEASURES.items()}
    return b.row(
        b.choice(label, event, "measure", measures),
        field("Which result", event, "of", key, "heads, red or 6")
        if event["measure"] == "count"
        else None,
        b.choice("Test", event, "test", tests),
        field("Value", event, "value", key) if event["test"] not in WITH_NO_VALUE else None,
    )


def builder(built: Row, key: str) -> Blocks:
    things = built["things"]
    return [
        *[_thing(things, at, key) for at in range(len(things))],
        b.button("Use something else too", lambda: things.append(shaped(None, THING)), of=key),
        _event("Look at", built["event"], f"{key} event", list(TESTS)),
        b.switch("Count only the times that something else is so", built, "has_given"),
        _event("Given that", built["given"], f"{key} given", [t for t in TESTS if t != AVERAGE])
        if built["has_given"]
        else None,
    ]
