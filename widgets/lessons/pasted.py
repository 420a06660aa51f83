"""The codes that a teacher has pasted. Each paste is a record, so no tab can undo another's."""

from tabletop.classroom.codes import find_codes
from tabletop.support.errors import TabletopError

from ..kit.frames import Action, Block
from ..kit.records import Record, Records, new_name
from .parts import part

MAX_CODES = 5_000
MAX_PASTE = 500_000  # characters


class Pasted:
    """`pile` is a lesson's number, or stands for a class."""

    def __init__(self, records: Records, pile: str) -> None:
        self.records, self.pile = records, pile

    def _pastes(self) -> list[Record]:
        return [one for one in self.records.all() if one.about.get("pile") == self.pile]

    def codes(self) -> list[str]:
        """Oldest first."""
        pastes = sorted(self._pastes(), key=lambda paste: paste.at)
        return [code for paste in pastes for code in paste.text.splitlines()]

    def add(self, text: str) -> int:
        if len(text) > MAX_PASTE:
            raise TabletopError(f"Paste at most {MAX_PASTE:,} characters at a time.")
        found = find_codes(text)
        if not found:
            raise TabletopError("There is no code in that. A code starts with TT1, TT2 or TT3.")
        if len(self.codes()) + len(found) > MAX_CODES:
            raise TabletopError(f"The page holds at most {MAX_CODES:,} codes. Clear it first.")
        self.put(new_name(), found)
        return len(found)

    def put(self, name: str, codes: list[str]) -> None:
        self.records.put(name, "\n".join(codes), {"pile": self.pile})

    def clear(self) -> None:
        for paste in self._pastes():
            self.records.delete(paste.name)

    def box(self, add: Action) -> Block:
        return part("paste", add=add, limit=MAX_PASTE)
