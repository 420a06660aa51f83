"""What a designer can say about how a file is read, and the question for when they must."""

from collections.abc import Mapping
from typing import NamedTuple

from ...support.errors import TabletopError

NONE = "none"  # in place of a header, or of a column
LINES = "lines"  # in place of a header: each whole line is a card's name


class Reading(NamedTuple):
    """Whatever is left empty is taken from the file."""

    tab: str = ""
    header: str = ""  # a row's number, NONE or LINES
    columns: Mapping[str, str] = {}  # a heading or NONE, by the column's name
    rows: Mapping[int, bool] = {}  # whether it is a card, by a row's number


class ChoiceError(TabletopError):
    """Two readings are both likely, and give different cards. `answers` label each value."""

    def __init__(self, question: str, how: str, setting: str, answers: Mapping[str, str]) -> None:
        super().__init__(question, how, setting, answers)
        self.question, self.how, self.setting, self.answers = question, how, setting, answers

    def __str__(self) -> str:
        return f"{self.question} {self.how}"
