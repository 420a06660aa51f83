"""Picks an option or a number in a sheet, and a range for it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tabletop.bots.own import numbers_of
from tabletop.engine.game import Game
from tabletop.playtest.experiments.parameters import (
    Parameter,
    bot_parameters,
    find_parameter,
    in_words,
    parameters,
)
from tabletop.support.errors import TabletopError, whole_number

from ..kit import blocks as b
from ..kit.frames import Action, Blocks
from .bench import Bench

SYNONYMS = {"count": "count number", "cost": "price", "effect": "effect", "defence": "defense"}
LIMIT = 10**6


class Dial:
    def __init__(self, bench: Bench, place: int = 0, with_bots: bool = False) -> None:
        self.with_bots = with_bots
        self.bench = bench
        self.tag = f" {place + 1}" if place else ""  # tells its controls from another dial's
        self.knob, self.low, self.high = "", "", ""
        self.read: Game | None = None
        self.known: dict[str, Parameter] = {}
        self.choices: list[dict[str, str]] = []
        self._read()

    def _read(self) -> None:
        game = self.bench.game
        if self.read is game:
            return
        self.read, self.known = game, parameters(game)
        for name, function in bot_parameters(game).items() if self.with_bots else ():
            if isinstance(value := numbers_of(function)[name.rpartition(".")[2]], int):
                self.known[name] = Parameter(value)
        if len(self.known) > 1:
            del self.known["players"]
        self.choices = [
            {"name": name, "label": in_words(game, name, one), "also": _also(game, name, one)}
            for name, one in self.known.items()
        ]
        if self.knob not in self.known:
            self._pick(next(iter(self.known)))

    def _pick(self, name: object) -> None:
        wanted = find_parameter(self.known, name)
        self.knob = next(key for key, one in self.known.items() if one is wanted)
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
            raise TabletopError(f"There is no value to try from {low} to {self.high}.")
        return values

    def blocks(self) -> Blocks:
        self._read()
        parameter, ranged = self.known[self.knob], not self._listed()
        now = "the usual" if parameter.value is None else parameter.value
        return [
            b.custom(
                Path(__file__).with_name("dial.js"),
                label=f"What to change{self.tag}",
                choices=self.choices,
                chosen=self.knob,
                pick=Action(f"pick number{self.tag}", self._pick),
            ),
            b.heading(f"{in_words(self.bench.game, self.knob, parameter)} (now {now})"),
            b.row(b.entry(f"From{self.tag}", self, "low"), b.entry(f"To{self.tag}", self, "high"))
            if ranged
            else None,
        ]


def _also(game: Game, name: str, parameter: Parameter) -> str:
    """Other words that a search may use for it."""
    if not parameter.sheet:
        return f"option rule {name.replace('_', ' ')}"
    row = game.sheets[parameter.sheet][parameter.row]
    return f"{name} {row.get('kind', '')} {SYNONYMS.get(parameter.column, '')}"
