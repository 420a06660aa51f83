"""What blocks may hold, and how one drawing of them is sent to the browser."""

import json
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tabletop.support.charts import ChartSpec
from tabletop.support.work import Job

from . import scripts

Block = dict[str, Any]
Blocks = Sequence[Block | None]  # None draws nothing


class Panel(Protocol):
    """A part of a page. It keeps its own state, and is asked for its blocks after every action."""

    def blocks(self) -> Blocks: ...


class Action:
    """A function that the browser may call, by a name that outlives one drawing of the page."""

    def __init__(self, name: str, run: Callable[..., object]) -> None:
        self.name = name
        self.run = run


class Download(NamedTuple):
    """An action that returns one of these makes the browser save a file."""

    name: str
    data: bytes


class Frame:
    """Blocks as JSON, with the actions, the jobs and the modules that they hold.

    A function or an `Action` becomes something that the browser can call, a `Path` a JavaScript
    module, a `Job` work that goes on, and a `ChartSpec` or a `Fraction` its JSON.
    """

    def __init__(self, blocks: object, modules: Iterable[scripts.Module]) -> None:
        self.actions: dict[str, Callable[..., object]] = {}
        self.jobs: list[Job[Any]] = []
        self.modules = dict.fromkeys(modules)
        self.json = json.dumps(blocks, default=self._encode, allow_nan=False)

    def _encode(self, value: object) -> object:
        if isinstance(value, Path):
            self.modules.update(dict.fromkeys(scripts.bundle(value)))
            return scripts.module_name(value)
        if isinstance(module := getattr(value, "module", None), scripts.Module):
            self.modules[module] = None
            return module.name
        if isinstance(value, Job):
            if value.running:
                self.jobs.append(value)
            return {"share": value.share, "running": value.running}
        if isinstance(value, ChartSpec):
            return value.json()
        if isinstance(value, Fraction):
            return float(value)
        if callable(value):
            value = Action(getattr(value, "__name__", "action"), value)
        if not isinstance(value, Action):
            raise TypeError(f"A block cannot hold a {type(value).__name__}.")
        name = value.name
        while name in self.actions:
            name += "'"
        self.actions[name] = value.run
        return name
