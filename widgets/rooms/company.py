"""Who is in a room, whom it is waiting for, and what they ask of each other."""

from collections.abc import Callable, Iterable
from functools import partial

from tabletop.sessions.record import Seat
from tabletop.sessions.referee import Referee
from tabletop.sessions.rooms.room import Room
from tabletop.sessions.session import Session
from tabletop.sessions.together import early
from tabletop.sessions.views import SeatView
from tabletop.support.words import counted, listed

from ..kit import blocks as b
from ..kit.frames import Block
from ..table.names import Names
from .parts import part

Change = Callable[[Callable[[Referee], object]], None]


def _names(now: Referee, seats: Iterable[int]) -> str:
    return listed([now.match.state.name(seat) for seat in seats])


def who(seat: Seat) -> str:
    """To follow a seat's name, which has its person's in it."""
    if not seat.human:
        return f"{seat.own_bot or seat.kind} bot"
    return "nobody yet" if seat.vacant else ""


def headline(session: Session, room: Room) -> str:
    """Empty where the table's own will do."""
    now, present = room.now, room.present
    record = now.record
    if now.over or session.asked() is not None:
        return ""
    if record.undo:
        return "Waiting for an answer about the undo"
    waiting = [at for at in now.waiting_for() if record.seats[at].human]
    others = [at for at in waiting if at not in session.people]
    if not others or (now.match.to_move in session.bots):
        return ""
    chosen = [
        move.label
        for seat in session.sealed()
        if not session.shared
        for move in early(now.match, seat, record.seats[seat].sealed).sealed
    ]
    lead = f"Sealed: {listed(chosen)}. " if chosen else ""
    if empty := [at for at in others if record.seats[at].vacant]:
        return f"{lead}Waiting for someone to join as {_names(now, empty)}"
    away = len(others) == 1 and record.seats[others[0]].device not in present
    return f"{lead}Waiting for {_names(now, others)}" + ", who is away" * away


def seats(session: Session, room: Room, scene: Block) -> Block:
    now, shown = room.now, []
    waiting, secret = now.waiting_for(), not now.match.over and now.match.state.secret_choosers()
    for at, seat in enumerate(now.record.seats):
        there = not seat.human or seat.device in room.present
        states = ["away"] * (not there and not seat.vacant)
        if at in waiting:
            states.append("choosing" if secret else "to move")
        elif waiting and at in now.match.choosing():
            states.append("has chosen")
        shown.append(
            {
                "name": scene["view"]["names"][at],
                "who": "(you)" if at in session.people else who(seat),
                "there": there,
                "state": ", ".join(states),
                "colour": scene["colours"][at],
                "waited": at in waiting,
            }
        )
    watching = len(room.present - {seat.device for seat in now.record.seats} - {room.device})
    aside = f"{watching} watching" if watching else ""
    if not session.people:
        aside = "You are watching" + f", with {counted(watching, 'other')}" * bool(watching)
    return part("company", seats=shown, aside=aside, yours=session.asked() is not None)


def undo_request(session: Session, room: Room, named: Names) -> Block | None:
    now, request, change = room.now, room.now.request(), session.change
    if not now.record.undo:
        return None
    asker, left = now.record.undo
    held = now.record.held_by(room.device)
    silent = [at for at, seat in enumerate(now.record.seats) if seat.human and not seat.agrees]

    def button(label: str, agrees: bool) -> Block:
        answer = partial(change, lambda now: now.answer(room.device, request, agrees))
        return b.button(label, answer, primary=agrees, of=request)

    # The log's words, as the moves' own labels could tell of a hidden card.
    moves = [entry["text"] for entry in SeatView(now.match, session.viewer).latest(0, left + 1)]
    count = counted(now.match.moves_made - left, "move")
    text = f"{_names(now, [asker])} asks to take back {count}."
    if set(held) & set(silent):
        buttons = [button("Agree", True), button("Refuse", False)]
    else:
        text += f" Waiting for {_names(now, silent)}."
        buttons = [button("Never mind", False)] if asker in held else []
    return part("request", text=named(text), moves=named(moves), buttons=buttons)


def rematch(now: Referee) -> str:
    """To follow the result."""
    seated = [(at, seat) for at, seat in enumerate(now.record.seats) if seat.device]
    if not (keen := [at for at, seat in seated if seat.agrees]):
        return ""
    others = [at for at, seat in seated if not seat.agrees]
    return f" {_names(now, keen)} would like a rematch, if {_names(now, others)} would."
