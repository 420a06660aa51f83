"""Picks an option or a number in a sheet, and a range for it."""

from collections.abc import Sequence
from typing import Any

from tabletop.engine.errors import TabletopError, whole_number
from tabletop.engine.game import Game
from tabletop.playtest.experiments.parameters import Parameter, parameters

from ..kit import blocks as b
from ..kit.page import Blocks
from .bench import Bench

OPTIONS = ""  # in place of a row
LIMIT = 10**6


class Dial:
    def __init__(self, bench: Bench, place: int = 0) -> None:
        self.bench = bench
        self.tag = f" {place + 1}" if place else ""  # tells its controls from another dial's
        self.group, self.knob, self.low, self.high = OPTIONS, "", "", ""
        self.read: Game | None = None
        self.known: dict[str, Parameter] = {}
        self.groups: dict[str, dict[str, str]] = {}
        self._read()

    def _read(self) -> None:
        game = self.bench.game
        if self.read is game:
            return
        self.read, self.known, self.groups = game, parameters(game), {}
        for name, knob in self.known.items():
            if knob.sheet:
                row, _, column = name.rpartition(".")
                label = column if knob.nth < 0 else f"number {knob.nth + 1} of its effect"
                self.groups.setdefault(row, {})[name] = f"{label} (now {knob.value})"
            elif name != "players":
                self.groups.setdefault(OPTIONS, {})[name] = game.OPTIONS[name].label
        if not self.groups:
            self.groups[OPTIONS] = {"players": "Players"}
        if self.knob not in self.groups.get(self.group, ()):
            self.group = self.group if self.group in self.groups else next(iter(self.groups))
            self._first_of_group()

    def _first_of_group(self) -> None:
        self.knob = next(iter(self.groups[self.group]))
        self._around_its_value()

    def _around_its_value(self) -> None:
        option, value = self.bench.game.OPTIONS.get(self.knob), self.known[self.knob].value
        if self._listed():
            return
        step, value = option.step if option else 1, 5 if value is None else value
        reach = step * max(2, abs(value) // (3 * step))
        low, high = value - reach, value + reach
        if option:
            low, high = max(option.low, low), min(option.high, high)
        elif self.known[self.knob].nth < 0:
            low = max(min(0, value), low)
        self.low, self.high = str(low), str(high)

    def _listed(self) -> list[Any]:
        """The values of a knob that is not a plain number."""
        game = self.bench.game
        if self.knob == "players":
            return [game.players]
        option = game.OPTIONS.get(self.knob)
        if option and isinstance(option.default, bool):
            return [False, True]
        return list(option.choices) if option else []

    def values(self) -> Sequence[Any]:
        self._read()
        if listed := self._listed():
            return listed
        option = self.bench.game.OPTIONS.get(self.knob)
        step = option.step if option else 1
        low = whole_number("From", self.low, -LIMIT, LIMIT)
        values = range(low + -low % step, whole_number("To", self.high, -LIMIT, LIMIT) + 1, step)
        if not values:
            raise TabletopError(f"There is no value of {self.knob} from {low} to {self.high}.")
        return values

    def blocks(self) -> Blocks:
        self._read()
        groups, ranged = {row: row or "An option" for row in self.groups}, not self._listed()
        return [
            b.choice(f"Change{self.tag}", self, "group", groups, self._first_of_group),
            b.choice(
                f"Which{self.tag}", self, "knob", self.groups[self.group], self._around_its_value
            ),
            b.entry(f"From{self.tag}", self, "low") if ranged else None,
            b.entry(f"To{self.tag}", self, "high") if ranged else None,
        ]
