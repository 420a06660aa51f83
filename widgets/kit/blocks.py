"""The blocks that pages are made of. All text stays text, except in `markdown`.

A control edits one attribute of its owner, or one key if the owner is a dict, and then calls
`then`. What the browser sends is checked first.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from tabletop.cards.reading.files import Upload
from tabletop.engine.pieces import Rows
from tabletop.support import markup
from tabletop.support.charts import ChartSpec
from tabletop.support.errors import TabletopError, quote, whole_number
from tabletop.support.work import Job

from .frames import Action, Block

Then = Callable[[], object] | None

MAX_TEXT = 2_000


def heading(words: str, level: int = 3) -> Block:
    return {"type": "heading", "text": words, "level": level}


def text(words: str, tone: str = "") -> Block:
    """A paragraph. `tone` is `quiet`, `lead`, or `note`, `good` or `bad` for a call-out."""
    return {"type": "text", "text": words, "tone": tone}


def markdown(source: str) -> Block:
    """Our own prose. Never put a user's text in it."""
    return {"type": "prose", "html": markup.markdown(source)}


def row(*items: Block | None) -> Block:
    """Controls side by side, wrapping."""
    return {"type": "row", "items": items}


def columns(*items: Block | None) -> Block:
    """Equal columns, which stack on a phone."""
    return {"type": "columns", "items": items}


def stack(*items: Block | None, boxed: bool = False) -> Block:
    return {"type": "stack", "items": items, "boxed": boxed}


def fold(label: str, *items: Block | None, opened: bool = False) -> Block:
    """Folded away until it is opened, unless it is `opened` when it first appears."""
    return {"type": "fold", "label": label, "items": items, "opened": opened}


def figure(label: str, value: str, note: str = "") -> Block:
    """One number, large."""
    return {"type": "figure", "label": label, "value": value, "note": note}


def table(rows: Rows, caption: str = "") -> Block:
    return {"type": "table", "rows": rows, "caption": caption}


def chart(drawn: ChartSpec) -> Block:
    return {"type": "chart", "chart": drawn}


def odds(chances: Mapping[str, Fraction]) -> Block:
    """A bar for each result, with its fraction and percentage."""
    return {"type": "odds", "odds": odds_rows(chances)}


def odds_rows(chances: Mapping[str, Fraction]) -> Rows:
    return [
        {"name": name, "p": float(p), "fraction": str(p) if p.denominator < 10**6 else ""}
        for name, p in chances.items()
    ]


def link(label: str, notebook: str) -> Block:
    """A link to another page, by the notebook's path from this one."""
    return {"type": "link", "label": label, "to": notebook}


def custom(script: Path, **props: Any) -> Block:
    """Drawn by a module's default export, `(page, props) => nodes`, with the .css beside it."""
    return {"type": "custom", "script": script, **props}


def button(
    label: str,
    run: Callable[[], object],
    *,
    primary: bool = False,
    disabled: bool = False,
    single: bool = False,
    of: object = None,
) -> Block:
    """With `single`, a double click counts once.

    In a list, say what it is `of`, so that a late click cannot land on the row that took its place.
    """
    action = None if disabled else Action(label if of is None else f"{label} {of}", run)
    return {
        "type": "button",
        "label": label,
        "action": action,
        "primary": primary,
        "single": single or of is not None,
    }


def when_seen(run: Callable[[], object]) -> Block:
    """Calls `run` on coming into sight, so that work below the fold does not delay the page."""
    return {"type": "seen", "action": Action("seen", run)}


def top() -> Block:
    """When this first appears, the page scrolls to it."""
    return {"type": "top"}


def progress(job: Job[Any] | None, label: str) -> Block | None:
    """Keeps a job running, with a bar and a Stop button. Draws nothing once it has ended."""
    if job is None or not job.running:
        return None
    return {"type": "progress", "job": job, "label": label, "stop": Action("Stop", job.cancel)}


def upload(label: str, run: Callable[[Upload], object], accept: str, limit: int) -> Block:
    """A button that also takes a dropped file, of at most `limit` bytes."""
    action = Action(label, lambda name, data=b"": run(Upload(str(name), data)))
    return {"type": "upload", "label": label, "action": action, "accept": accept, "limit": limit}


def slider(
    label: str, owner: Any, name: str, low: int, high: int, step: int = 1, then: Then = None
) -> Block:
    block = _control(
        "slider", label, owner, name, lambda v: whole_number(label, v, low, high), then
    )
    return block | {"low": low, "high": high, "step": step}


def switch(label: str, owner: Any, name: str, then: Then = None) -> Block:
    return _control("switch", label, owner, name, bool, then)


def choice(
    label: str,
    owner: Any,
    name: str,
    options: Mapping[Any, str] | Sequence[Any],
    then: Then = None,
) -> Block:
    """A drop-down list of values, or of labels by value."""
    labels = options if isinstance(options, Mapping) else {v: str(v) for v in options}
    values = list(labels)

    def pick(shown: Any) -> Any:
        for value in values:
            if labels[value] == shown:
                return value
        raise TabletopError(f"{label} cannot be {quote(shown)}.")

    block = _control("choice", label, owner, name, pick, then)
    return block | {"options": list(labels.values()), "value": labels.get(block["value"], "")}


def entry(
    label: str,
    owner: Any,
    name: str,
    hint: str = "",
    then: Then = None,
    *,
    lines: int = 1,
    limit: int = MAX_TEXT,
    draft: str = "",
) -> Block:
    """A box to type in. `then` is called when it loses the focus, or on Enter.

    With `draft`, a key that no other box on the site has, the owner is also updated during the
    typing, and a reload loses none of it.
    """

    def typed(value: Any) -> str:
        if len(str(value)) <= limit:
            return str(value)
        if lines == 1:
            raise TabletopError(f"{label} takes at most {limit:,} characters.")
        (owner if isinstance(owner, dict) else vars(owner))[name] = str(value)[:limit]
        raise TabletopError(f"That box holds {limit:,} characters, so it has kept only those.")

    block = _control("entry", label, owner, name, typed, then) | {"hint": hint, "lines": lines}
    if draft:
        quietly = _control("entry", label, owner, name, typed, None)["action"].run
        block |= {"draft": draft, "typing": Action(f"typing {draft}", quietly)}
    return block


def _control(
    kind: str, label: str, owner: Any, name: str, check: Callable[[Any], Any], then: Then
) -> Block:
    store = owner if isinstance(owner, dict) else vars(owner)

    def change(value: Any) -> object:
        store[name] = check(value)
        return then() if then else None

    value = owner[name] if isinstance(owner, dict) else getattr(owner, name)
    return {"type": kind, "label": label, "value": value, "action": Action(label, change)}
