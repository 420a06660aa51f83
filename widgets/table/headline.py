"""How things stand, in a sentence."""

from collections.abc import Sequence

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.sessions.session import Session

from .board import Board


def headline(session: Session, board: Board) -> str:
    match, asked = session.match, session.asked()
    if match.over:
        return "Game over"
    name = match.state.name(match.state.seat)
    if session.needs_hand_over():
        return f"Pass the device to {name}"
    if asked is None:
        return "Playing on…" if match.to_move in session.people else f"{name} is playing…"
    prompt = board.prompt(match.view(asked))
    return f"Your turn: {prompt}" if len(session.people) == 1 else f"{name}: {prompt}"


def outcome(match: Match, people: Sequence[int] = ()) -> Row:
    game = match.game
    names = match.view(None)["names"]
    winners = " and ".join(names[seat] for seat in match.winners)
    if match.unfinished:
        title = f"Stopped unfinished after {match.stats['turns']} turns"
    elif not winners:
        title = "A draw"
    elif len(people) == 1 and people[0] in match.winners:
        title = "You win!" if len(match.winners) == 1 else f"You win, as {winners}!"
    else:
        title = f"{winners} {'wins' if len(match.winners) == 1 else 'win'}"
    shown = [side[0] for side in game.rivals]
    ranked = sorted(shown, key=lambda seat: -match.scores[seat])
    scores = ", ".join(f"{match.scores[seat]} for {names[seat]}" for seat in ranked)
    unit = game.unit[:1].upper() + game.unit[1:]
    return {"title": title, "text": f"{unit}: {scores}. The seed was {match.seed}."}
