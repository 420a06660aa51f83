"""Frontrunner in words: the parts of its log and its view that take more than a line."""

from ...engine.log import Log
from ...engine.pieces import Row
from .components import Components, ElectionCard


def card(
    log: Log, box: Components, kind: str, seat: int, lead: str, shown: ElectionCard, die: int
) -> None:
    """A card is turned face up, with the face of the die that it rolled, or 0."""
    log.used(seat, shown)
    if log.silent:
        return
    face = box.face(shown)
    rolled = f" The die shows {'red' if die > 3 else 'blue'}." if die else ""
    text = f"{lead} {shown.name}. {face['text']}{rolled}"
    log.say(kind, seat, text, card=face, dice=[die] if die else [])


def flips(log: Log, box: Components, before: list[int], after: list[int]) -> None:
    for party, name in enumerate(box.parties):
        won = [
            f"{row['name']} ({row['votes']})"
            for row, old, new in zip(box.board, before, after, strict=True)
            if (old < 0) != (new < 0) == party
        ]
        if won:
            log.say("flip", party, f"The {name} takes {', '.join(won)}.")


def track(box: Components, state: int, marker: int) -> Row:
    """One state's line on the board."""
    row = box.board[state]
    return {
        "code": row["code"],
        "name": row["name"],
        "votes": row["votes"],
        "zone": row["zone"],
        "holder": 0 if marker >= 0 else 1,
        "square": marker + 1 if marker >= 0 else -marker,
        "marker": marker,
        "start": box.start[state],
    }
