"""Runs inside the notebook's kernel, and answers in JSON."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import ipywidgets

import tabletop as tt
from widgets import Table
from widgets.kit import blocks as b
from widgets.kit import scripts
from widgets.kit.frames import Block
from widgets.kit.page import HERE, Page
from widgets.position import Position

SEED = 7
PLAYED = 0.6  # of the game that a table's picture shows
TICKS = 10_000
SAID = ("title", "reading", "text", "value", "rows", "table", "x", "y", "z")


def _worked_out(expression: str, names: dict[str, Any]) -> Any:
    try:
        return eval(expression, names)  # the project's own notebooks, which have just been run
    except Exception as error:
        raise RuntimeError(f"{expression} in the prose raises {error!r}") from None


def numbers(fields: list[str], names: dict[str, Any]) -> str:
    return json.dumps({one: _worked_out(f'f"""{{{one}}}"""', names) for one in fields})


def false_claims(claims: list[str], names: dict[str, Any]) -> str:
    return json.dumps([claim for claim in claims if not _worked_out(claim, names)])


def _part_played(table: Table) -> Page:
    """A table's deal is random, so it is given a seeded game, which later charts follow too."""
    (match,) = tt.matches(table.match.game, n=1, seed=SEED)
    table.match = match.rewound(round(PLAYED * match.moves_made))
    return Position(table.match, 0)


def _control(widget: Any) -> Block | None:
    about = {"label": getattr(widget, "description", ""), "action": "none"}
    if isinstance(widget, ipywidgets.IntSlider):
        reach = {"low": widget.min, "high": widget.max, "step": widget.step}
        return {"type": "slider", "value": widget.value} | about | reach
    if isinstance(widget, ipywidgets.Checkbox):
        return {"type": "switch", "value": widget.value} | about
    if hasattr(widget, "options"):
        label = getattr(widget, "label", None) or ", ".join(map(str, widget.value))
        return {"type": "choice", "value": label, "options": [label]} | about
    return None


def _parts(widget: Any) -> Iterator[Any]:
    if isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from _parts(child)
    else:
        yield widget


def _finished(page: Page) -> list[Any]:
    """A page's blocks, once it has done all that it would do in sight of a reader."""
    for _ in range(TICKS):
        about, blocks = json.loads(page.frame)
        if about["error"]:
            raise RuntimeError(about["error"])
        if any(block and block["type"] == "seen" for block in blocks):
            page.act("seen")
        elif about["tick"] is None:
            return list(blocks)
        else:
            page.act("tick")
    raise RuntimeError("A widget never finishes its work. Tag its cell `unsaved`.")


def _found(value: Any, keys: tuple[str, ...]) -> Iterator[Any]:
    """What is under those keys, at any depth."""
    if isinstance(value, dict):
        for key in sorted(value.keys() - {"layout"}):
            yield from [value[key]] if key in keys else _found(value[key], keys)
    elif isinstance(value, list):
        for item in value:
            yield from _found(item, keys)


def _digest(said: Any) -> str:
    """Floats are cut short, as their last places differ between machines."""
    rounded = json.loads(json.dumps(said), parse_float=lambda text: round(float(text), 5) + 0.0)
    return sha256(json.dumps(rounded, sort_keys=True).encode()).hexdigest()[:16]


def _packed(charts: list[Any], controls: list[Block]) -> str:
    """For the static site. It is one string, as a notebook would give each number a line."""
    if not charts:
        return ""
    shown = [{"type": "chart", "chart": chart} for chart in charts]
    if settings := [f"{one['label']}: {one['value']}" for one in controls]:
        shown.insert(0, b.text(f"Drawn with {'; '.join(settings)}.", "quiet"))
    short = json.loads(json.dumps(shown), parse_float=lambda text: float(f"{float(text):.5g}"))
    return json.dumps(short, separators=(",", ":"), ensure_ascii=False)


def still(model: str) -> str:
    """What to draw in place of a widget, what that says in words, and a digest of its numbers."""
    widget = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model}", None)
    parts = [_part_played(part) if isinstance(part, Table) else part for part in _parts(widget)]
    pages = [part for part in parts if isinstance(part, Page)]
    controls = [block for part in parts if (block := _control(part))]
    blocks = [{"type": "row", "items": controls}] if controls else []
    charts: list[Any] = []
    words, said = [], [list(_found(controls, SAID))]
    for page in pages:
        drawn = _finished(page)
        blocks.append({"type": "stack", "items": drawn})
        if isinstance(page, Position):  # a board's looks may change, and its game stay the same
            words.append(f"The board after {page.match.moves_made} moves.")
            said.append([move.key for _, move in page.match.past_moves()])
        else:
            charts += (found := list(_found(drawn, ("chart",))))
            words += [f"{one['title']}. {one['reading']}" for one in found]
            said.append(list(_found(drawn, SAID)))
    modules = [*scripts.bundle(HERE / "page.js"), *[one for page in pages for one in page.modules]]
    return json.dumps(
        {
            "modules": list(dict.fromkeys(modules)),
            "blocks": blocks,
            "wide": any(isinstance(page, Position) for page in pages),
            "text": " ".join(words) or "A still picture. Run the cell to use it.",
            "digest": _digest(said),
            "charts": _packed(charts, controls),
        }
    )
