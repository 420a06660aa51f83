"""Secret choices that are made at the same time, in an engine that asks one seat after another.

A seat that chooses before it is asked has its choice sealed until then.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.declared.steps import CHOOSERS
from ..engine.log import Log
from ..engine.match import Match
from ..engine.pieces import Move
from ..engine.state import State
from ..support.errors import TabletopError

MAX_STAND_INS = 200  # moves, in case a game never comes round to the seat


class Early(NamedTuple):
    sealed: list[Move]
    match: Match | None  # at the seat's next choice, if it has one more to make


def round_start(match: Match) -> int:
    """The step at which the present round of choices began. An ordinary move is a round."""
    steps, at = match.steps, match.moves_made
    while at and _same_round(steps[at - 1].state, steps[at].state):
        at -= 1
    return at


def early(match: Match, seat: int, sealed: Sequence[str]) -> Early:
    """How things stand for a seat that is yet to be asked, after the choices that it has sealed.

    Those before it are given their first legal move, unlogged. The seat cannot see what they chose.
    """
    ahead, made = match.rewound(match.moves_made), list[Move]()
    for _ in range(MAX_STAND_INS):
        if ahead.to_move == seat:
            break
        if not _plays_within_round(ahead, ahead.moves()[0]):
            return Early(made, None)
        ahead.steps[-1] = ahead.steps[-1]._replace(log=Log())
    for key in sealed:
        try:
            made.append(ahead.move(key))
        except TabletopError:  # an earlier seat's real choice has ruled it out
            return Early(made, None)
        if not _plays_within_round(ahead, key):
            return Early(made, None)
    return Early(made, ahead if ahead.to_move == seat else None)


def _plays_within_round(match: Match, move: Move | str) -> bool:
    """What follows a round's last move shows every choice, so it must never be looked at."""
    before = match.state
    match.play(move)
    return not match.over and _same_round(before, match.state)


def _same_round(before: State, after: State) -> bool:
    """Hand-written rules may ask one seat twice running, as a draft does for two cards."""
    was, now = before.secret_choosers(), after.secret_choosers()
    return bool(now) and (now == was[1:] or (now == was and not getattr(after, CHOOSERS, ())))
