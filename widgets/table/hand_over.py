"""People on one device: passing it on, and the decisions that need no look at a hand."""

from functools import partial

from tabletop.engine.pieces import Row
from tabletop.sessions.session import Session

from ..kit.frames import Action
from .board import Board, OpenPass


def open_pass(session: Session, board: Board) -> OpenPass | None:
    """It is offered on public facts alone, so it says nothing of anyone's cards."""
    return board.open_pass(session.match.view(None)) if session.needs_hand_over() else None


def hand_over(session: Session, board: Board) -> Row | None:
    if not session.needs_hand_over():
        return None
    match, revision = session.match, session.revision
    name, passes = match.state.name(match.state.seat), []
    if offer := open_pass(session, board):
        alone = partial(session.submit, match.state.seat, offer.move, revision)
        together = partial(_all_pass, session, board, offer)
        passes = [
            {"label": offer.together, "action": Action(f"all pass {revision}", together)},
            {"label": f"{name} {offer.alone}", "action": Action(f"pass {revision}", alone)},
        ]
    take_over = Action(f"take over {revision}", session.take_over)
    return {"name": name, "take_over": take_over, "passes": passes}


def _all_pass(session: Session, board: Board, offer: OpenPass) -> None:
    while open_pass(session, board) == offer:
        session.submit(session.match.state.seat, offer.move, session.revision)
