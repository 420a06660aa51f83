"""An experiment that is built with no code, from dice, coins, spinners and bags. It is plain data:

    {"things": [{"kind": "dice", "count": "2", "sides": "6"}],
     "event": {"measure": "total", "test": "is at least", "value": "9"}}

`given` is a second event, to count only the times that it happens. Every field is text, as typed.
"""

import operator
import re
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ..engine.chance import Chance
from ..support.errors import TabletopError, quote, suggest, whole_number

Item = str | Fraction
Data = Mapping[str, Any]

KINDS = {"dice": "Dice", "coins": "Coins", "spinner": "A spinner", "bag": "A bag"}
MOST_THROWS, MOST_SIDES, MOST_ITEMS, MOST_STEPS = 60, 100, 1000, 40_000
AVERAGE = "on average"


class Measure(NamedTuple):
    """What is read off the results, one at a time, so that many throws stay quick to count."""

    label: str
    add: Callable[[Any, Any, Any], Any]  # what is held so far, a result, and the one looked for
    end: Callable[[Any], Any] = lambda held: held
    numeric: bool = True  # whether it needs every result to be a number


def _ends(held: Any, item: Any, _: Any) -> Any:
    return (min(held[0], item), max(held[1], item)) if held else (item, item)


MEASURES = {
    "total": Measure("the total", lambda held, item, _: (held or 0) + item),
    "count": Measure(
        "how many are…", lambda held, item, of: (held or 0) + (item == of), numeric=False
    ),
    "highest": Measure(
        "the highest", lambda held, item, _: item if held is None else max(held, item)
    ),
    "lowest": Measure(
        "the lowest", lambda held, item, _: item if held is None else min(held, item)
    ),
    "difference": Measure("the highest less the lowest", _ends, lambda held: held[1] - held[0]),
    "product": Measure("the product", lambda held, item, _: item if held is None else held * item),
    "different": Measure(
        "how many different results",
        lambda held, item, _: (held or frozenset()) | {item},
        len,
        False,
    ),
    "first": Measure(
        "the first result", lambda held, item, _: item if held is None else held, numeric=False
    ),
    "last": Measure("the last result", lambda held, item, _: item, numeric=False),
}
TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "is": operator.eq,
    "is not": operator.ne,
    "is at least": operator.ge,
    "is at most": operator.le,
    "is more than": operator.gt,
    "is less than": operator.lt,
    "is one of": lambda one, values: one in values,
    "is a multiple of": lambda one, value: one % value == 0,
    "is even": lambda one, _: one % 2 == 0,
    "is odd": lambda one, _: one % 2 == 1,
    AVERAGE: lambda one, _: one,
}
WITH_NO_VALUE = ("is even", "is odd", AVERAGE)
FOR_WORDS = ("is", "is not", "is one of")


def _item(text: str) -> Item:
    text = " ".join(text.replace("−", "-").casefold().split())
    number = re.fullmatch(r"(-?)[£$€]?(\d{1,9}(?:\.\d{1,6}|/[1-9]\d{0,5})?)", text)
    return Fraction(number[1] + number[2]) if number else text


def _listed(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]| and | or ", text) if part.strip(" .\r")]


def read_items(text: str) -> Counter[Item]:
    """`3 red, 2 blue`, or `1, 1, 2, 5`, or `4 x 0, 1 x 10`."""
    items: Counter[Item] = Counter()
    for part in _listed(text.rstrip(". ")):
        several = re.fullmatch(
            r"(\d+)(?:\s*[×*]\s*|\s*x\s*(?=[-\d£$€])|\s+x\s+|\s+(?=[^\W\d]))(.+)", part
        )
        if not several and re.fullmatch(r"[^\W\d].*[\s:×]x?\d+|[-\d.]+(\s+[-\d.]+)+", part):
            raise TabletopError(
                f"{quote(part)} could mean two things. Put commas between the items, and how many "
                "first, as in “3 red, 2 blue” or “1, 2, 2 x 5”."
            )
        count, name = several.groups() if several else ("1", part)
        items[_item(name)] += whole_number(f"The number of {name}", count, 0, MOST_ITEMS)
    if not items.total():
        raise TabletopError("Say what is on the spinner or in the bag, such as “3 red, 2 blue”.")
    return +items


class Thing(NamedTuple):
    items: Counter[Item]
    throws: int
    kept_out: bool  # whether what is drawn stays out


def _thing(data: Data) -> Thing:
    kind, throws = data["kind"], whole_number("How many", data["count"], 1, MOST_THROWS)
    if kind == "dice":
        sides = whole_number("The number of sides", data["sides"], 2, MOST_SIDES)
        return Thing(Counter(map(Fraction, range(1, sides + 1))), throws, False)
    if kind == "coins":
        return Thing(Counter(["heads", "tails"]), throws, False)
    items, kept_out = read_items(data["items"]), kind == "bag" and not data["put_back"]
    if kept_out and throws > items.total():
        raise TabletopError(f"The bag holds {items.total()}, so {throws} cannot be drawn from it.")
    return Thing(items, throws, kept_out)


class Event:
    def __init__(self, data: Data, things: list[Thing]) -> None:
        items = list(dict.fromkeys(item for thing in things for item in thing.items))
        self.measure, self.test = MEASURES[data["measure"]], TESTS[data["test"]]
        self.of = self._among(data["of"], items) if data["measure"] == "count" else None
        looks_at = {"first": things[0].items, "last": things[-1].items}.get(data["measure"], ())
        words = [
            item for item in (items if self.measure.numeric else looks_at) if isinstance(item, str)
        ]
        if words and (self.measure.numeric or data["test"] not in FOR_WORDS):
            raise TabletopError(f"That needs numbers, and {quote(words[0])} is not one.")
        self.value: Any = None
        if data["test"] not in WITH_NO_VALUE:
            typed = _listed(data["value"]) if data["test"] == "is one of" else [data["value"]]
            values = [self._among(one, items) if words else _item(one) for one in typed or [""]]
            if not words and any(isinstance(value, str) for value in values):
                raise TabletopError(f"After “{data['test']}”, give a number.")
            self.value = values if data["test"] == "is one of" else values[0]
        if data["test"] == "is a multiple of" and not self.value:
            raise TabletopError("Nothing is a multiple of 0.")

    @staticmethod
    def _among(typed: str, items: list[Item]) -> Item:
        if (item := _item(typed)) not in items:
            raise TabletopError(f"No result is {quote(typed)}. {suggest(typed, map(str, items))}")
        return item

    def add(self, held: Any, item: Item) -> Any:
        return self.measure.add(held, item, self.of)

    def result(self, held: Any) -> Any:
        return self.test(self.measure.end(held), self.value)


class Apparatus:
    def __init__(self, data: Data) -> None:
        self.data, self.things = data, [_thing(one) for one in data["things"]]
        if not 1 <= sum([thing.throws for thing in self.things]) <= MOST_THROWS:
            raise TabletopError(f"An experiment has from 1 to {MOST_THROWS} throws in all.")
        given = [data["given"]] if data["given"] else []
        if given and given[0]["test"] == AVERAGE:
            raise TabletopError("A condition must be something that happens or does not.")
        self.events = [Event(one, self.things) for one in (data["event"], *given)]
        self.is_chance = data["event"]["test"] != AVERAGE

    def _added(self, held: tuple[Any, ...], item: Item) -> tuple[Any, ...]:
        return tuple(event.add(one, item) for event, one in zip(self.events, held, strict=True))

    def _result(self, held: tuple[Any, ...]) -> Any:
        result, *met = (event.result(one) for event, one in zip(self.events, held, strict=True))
        return result if all(met) else None

    def trial(self, chance: Chance) -> Any:
        held = (None,) * len(self.events)
        for thing in self.things:
            left = thing.items.copy()
            for _ in range(thing.throws):
                item = chance.take(left)
                left[item] -= thing.kept_out
                held = self._added(held, item)
        return self._result(held)

    def chances(self) -> dict[Any, Fraction]:
        """Of each result, given the condition. Ways that have come to the same thing are merged."""
        ways: Counter[Any] = Counter({(None,) * len(self.events): 1})
        steps = 0
        for thing in self.things:
            states = Counter({(held, tuple(thing.items.values())): n for held, n in ways.items()})
            for _ in range(thing.throws):
                if (steps := steps + len(states) * len(thing.items)) > MOST_STEPS:
                    raise TabletopError(
                        "That can fall in too many ways. Use fewer throws or sides."
                    )
                after: Counter[Any] = Counter()
                for (held, left), number in states.items():
                    for at, item in enumerate(thing.items):
                        if left[at]:
                            rest = (*left[:at], left[at] - thing.kept_out, *left[at + 1 :])
                            after[self._added(held, item), rest] += number * left[at]
                states = after
            ways = Counter()
            for (held, _), number in states.items():
                ways[held] += number
        results: Counter[Any] = Counter()
        for held, number in ways.items():
            results[self._result(held)] += number
        del results[None]
        if not results:
            raise TabletopError("The condition can never be met.")
        return {result: Fraction(number, results.total()) for result, number in results.items()}

    def answer(self) -> Fraction:
        return sum([result * p for result, p in self.chances().items()], Fraction(0))

    def mistakes(self) -> dict[str, Fraction]:
        """The typical wrong experiments. Those that come to the right answer are left out."""
        data, answer, found = self.data, self.answer(), {}
        if any(thing.kept_out and thing.throws > 1 for thing in self.things):
            things = [one | {"put_back": True} for one in data["things"]]
            found["put each one back"] = Apparatus({**data, "things": things}).answer()
        if data["given"]:
            found["ignored the condition"] = Apparatus({**data, "given": None}).answer()
        if len(values := self._values()) > 1:
            event = self.events[0]
            shares = Fraction(sum([event.test(one, event.value) for one in values]), len(values))
            found["took the results as equally likely"] = shares
        if self.is_chance:
            found["gave the chance of the opposite"] = 1 - answer
        return {name: value for name, value in found.items() if value != answer}

    def _values(self) -> list[Any]:
        """What the measure can come to, whatever the test."""
        untested = Apparatus(self.data)
        untested.events[0].test = TESTS[AVERAGE]
        return list(untested.chances())
