"""The blocks that only lessons have."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tabletop.support.errors import TabletopError, quote

from ..kit import blocks as b
from ..kit.frames import Action, Block

SCRIPT = Path(__file__).with_suffix(".js")
LIVE = Path(__file__).with_name("live.js")


def part(name: str, /, **props: Any) -> Block:
    """Drawn by the function of that name in parts.js."""
    return b.custom(SCRIPT, part=name, **props)


def live(name: str, /, **props: Any) -> Block:
    """Drawn by the function of that name in live.js."""
    return b.custom(LIVE, part=name, **props)


def tabs(
    label: str,
    names: Sequence[str],
    current: str,
    go: Callable[[str], object],
    *,
    locked: Sequence[str] = (),
    numbered: bool = False,
    remote: bool = False,
) -> Block:
    """`remote` tabs change another screen, so the focus does not follow them."""

    def choose(name: Any) -> None:
        if name not in names or name in locked:
            raise TabletopError(f"{quote(name)} is not open yet.")
        go(name)

    shown = [{"name": name, "locked": name in locked} for name in names]
    action = Action(label, choose)
    return part(
        "tabs",
        label=label,
        tabs=shown,
        current=current,
        go=action,
        numbered=numbered,
        remote=remote,
    )


def bullets(title: str, lines: Sequence[str]) -> Block | None:
    return part("bullets", title=title, lines=list(lines)) if lines else None


def terms(entries: Mapping[str, str]) -> Block:
    return part("terms", entries=list(entries.items()))
