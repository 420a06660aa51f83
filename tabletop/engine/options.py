"""A game's options: each has a default, limits and a line of help."""

from collections.abc import Sequence
from typing import Any, Final

from ..support.errors import TabletopError, quote, suggest, whole_number

YES: Final = ("true", "yes", "on", "1")
NO: Final = ("false", "no", "off", "0")


class Option:
    """A switch, a whole number or one of some words, by the type of its default.

    A default of None is a number that the game works out, as from the number of players.
    """

    def __init__(
        self,
        default: bool | int | str | None,
        label: str,
        *,
        low: int = 0,
        high: int = 1_000_000,
        step: int = 1,
        choices: Sequence[str] = (),
        source: str = "rulebook",
    ) -> None:
        self.default = default
        self.label = label
        self.low = low
        self.high = high
        self.step = step
        self.choices = tuple(choices)
        self.source = source

    def check(self, name: str, value: Any) -> Any:
        """The value in its proper type. Text is taken too, as from a link or a command line."""
        if isinstance(self.default, bool):
            word = str(value).strip().lower()
            if word not in YES + NO:
                raise TabletopError(f"{name} must be true or false, not {quote(value)}.")
            return word in YES
        if isinstance(self.default, str):
            for choice in self.choices:
                if choice.casefold() == str(value).strip().casefold():
                    return choice
            raise TabletopError(f"{name} cannot be {quote(value)}. {suggest(value, self.choices)}")
        if self.default is None and value in (None, ""):
            return None
        number = whole_number(name, value, self.low, self.high)
        if number % self.step:
            raise TabletopError(f"{name} must be a multiple of {self.step}, not {number}.")
        return number
