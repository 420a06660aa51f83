"""Before a room's first game: who sits where, how long it is, and who is ready. No hand shows."""

from functools import partial
from operator import methodcaller

from tabletop.engine.pieces import Row
from tabletop.sessions.rooms.room import Room
from tabletop.sessions.session import Session
from tabletop.support.words import counted, listed

from ..kit import blocks as b
from ..kit.frames import Block, Blocks
from ..table.board import Board
from ..table.names import Names
from ..table.setup import checked, option_field
from .company import who
from .hosting import Hosting
from .parts import part

OWN_LENGTH = "As it was set up"


def lobby(session: Session, board: Board, hosting: Hosting, notes: Blocks, own: Blocks) -> Block:
    """`own` are the controls of this device's person."""
    room = hosting.room
    host: Blocks = [hosting.levels(), hosting.invitations(), *hosting.closing()]
    return part(
        "lobby",
        items=[
            b.heading(board.title(), 2),
            b.text(board.goal(), "lead"),
            *notes,
            b.stack(
                part("list", label="Seats", rows=_seats(session, board, hosting)),
                b.row(_ready(session, room), *own),
                boxed=True,
            ),
            b.stack(
                _length(session, board, room),
                hosting.rules(),
                *(host if room.is_host else []),
                boxed=True,
            ),
            b.fold("The rules", b.markdown(board.rules())),
        ],
        status=_waiting(room),
    )


def _waiting(room: Room) -> str:
    seats = room.now.record.seats
    late = [seat.name for seat in seats if seat.device and not seat.agrees]
    needs = [f"{listed(dict.fromkeys(late))} to be ready"] if late else []
    if empty := sum(seat.vacant for seat in seats):
        needs.append(f"{counted(empty, 'guest')} to join")
    return f"Waiting for {', and for '.join(needs or ['someone to take a seat'])}."


def _seats(session: Session, board: Board, hosting: Hosting) -> list[Row]:
    room, named, rows = hosting.room, Names.at(session, board), []
    for at, seat in enumerate(room.now.record.seats):
        cells = [
            named(session.match.state.name(at)),
            "(you)" if at in session.people else who(seat),
        ]
        if seat.device:
            cells.append("✓ ready" if seat.agrees else "not ready")
        items = list(hosting.seat(at, seat)) if room.is_host else []
        if session.people and not seat.device:
            move = partial(session.change, methodcaller("change_seats", room.device, at))
            items.insert(0, b.button("Sit here", move, of=at))
        rows.append({"key": at, "cells": cells, "items": items})
    return rows


def _ready(session: Session, room: Room) -> Block | None:
    if not session.people:
        return None
    line, ready = room.now.record.line, room.now.record.seats[session.people[0]].agrees
    say = partial(session.change, lambda now: now.be_ready(room.device, line, not ready))
    return b.button("I am not ready" if ready else "I am ready", say, primary=not ready, of=line)


def _length(session: Session, board: Board, room: Room) -> Block:
    """A game with no presets offers its options themselves."""
    game, lengths = board.game, board.lengths()
    fitting = [label for label, one in lengths.items() if one.items() <= game.options.items()]
    length = fitting[0] if fitting else OWN_LENGTH
    if not room.is_host:
        options = [f"{game.OPTIONS[key].label}: {game.options[key]}." for key in board.options()]
        return b.text(f"Length: {length}." if len(lengths) > 1 else " ".join(options))
    form: Row = {"players": game.players, "length": length}
    typed = dict(game.options)

    def set_up() -> None:
        chosen = checked(game, typed) | lengths.get(form["length"], {})
        room.set_up(game.variant(players=form["players"], **chosen))
        session.follow()

    counts = [count for count in game.player_counts if count > 1 or count == game.players]
    fields = [b.choice("Players", form, "players", counts, set_up)] if len(counts) > 1 else []
    if len(lengths) > 1:
        labels = list(dict.fromkeys([*lengths, length]))
        return b.row(*fields, b.choice("Length", form, "length", labels, set_up))
    return b.row(*fields, *[option_field(game, typed, key, set_up) for key in board.options()])
