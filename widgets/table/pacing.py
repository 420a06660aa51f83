"""A bot's move, at a pace that a person can follow."""

import time
from collections.abc import Generator

from tabletop.sessions.session import Session
from tabletop.support.work import Pause

FIRST_PAUSE = 0.65  # seconds before a bot's first move; later ones in a row come faster
QUICKENING = 0.8
SHORTEST_PAUSE = 0.15


def paced_move(
    session: Session, pace: float, in_a_row: int
) -> Generator[float | Pause, None, None]:
    revision = session.revision
    pause = max(SHORTEST_PAUSE, FIRST_PAUSE * QUICKENING**in_a_row)
    told = session.match.log(session.viewer, session.match.moves_made)
    if any(entry.get("dice") for entry in told):
        pause = FIRST_PAUSE  # time for the dice to land
    due = time.monotonic() + pace * (pause if told else 0.0)
    yield from session.think()
    yield Pause(due)
    if revision == session.revision:
        session.play_bot()
