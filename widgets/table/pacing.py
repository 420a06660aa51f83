"""A bot's move, and a replay, at a pace that a person can follow."""

import time
from collections.abc import Generator

from tabletop.engine.pieces import Rows
from tabletop.sessions.session import Session
from tabletop.support.work import Job, Pause

FIRST_PAUSE = 0.65  # seconds before a bot's first move; later ones in a row come faster
QUICKENING = 0.8
SHORTEST_PAUSE = 0.15
REPLAY_PAUSE = 1.2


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


class Replay:
    """The moves from step `first` on again, one at a time. `step` is the one on show."""

    def __init__(self, log: Rows, first: int, pace: float) -> None:
        steps = [entry["step"] for entry in log if entry["step"] >= first]
        self.steps = sorted(set(steps))
        self.step = max(0, min(steps, default=1) - 1)
        self.job = Job(self._play(pace))

    def _play(self, pace: float) -> Generator[float | Pause, None, None]:
        yield Pause(time.monotonic() + pace * FIRST_PAUSE)
        for step in self.steps:
            self.step = step
            yield Pause(time.monotonic() + max(pace * REPLAY_PAUSE, SHORTEST_PAUSE))
