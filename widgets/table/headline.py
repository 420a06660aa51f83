"""How things stand, in a sentence."""

from collections.abc import Sequence

from tabletop.engine.match import Match
from tabletop.engine.pieces import Row
from tabletop.sessions.session import Session
from tabletop.support.words import listed

from .board import Board
from .hand_over import open_pass


def headline(session: Session, board: Board) -> str:
    match, asked = session.match, session.asked()
    if session.over:
        return f"Game over. {ending(session)['title']}"
    name = match.state.name(match.state.seat)
    if session.needs_hand_over():
        offer = open_pass(session, board)
        return f"{name} may play a card" if offer else f"Pass the device to {name}"
    if asked is None:
        return "Playing on…" if match.to_move in session.people else f"{name} is playing…"
    prompt = board.prompt(match.view(asked))
    return f"Your turn: {prompt}" if len(session.people) == 1 else f"{name}: {prompt}"


def ending(session: Session) -> Row:
    match, record = session.match, session.store.now.record
    if record.conceded_to is None:
        return outcome(match, session.people, session.stand_in_from)
    title = f"{listed(map(match.state.name, record.resigned))} resigned"
    if len(session.people) == 1 and session.people[0] in record.conceded_to:
        title = f"You win, as {title}"
    elif record.conceded_to:
        title += f" to {listed(map(match.state.name, record.conceded_to))}"
    return outcome(match) | {"title": title}


def outcome(match: Match, people: Sequence[int] = (), stand_in_from: int | None = None) -> Row:
    game = match.game
    people = () if stand_in_from else people  # a bot's ending is nobody's win or loss
    names = match.view(None)["names"]
    winners = " and ".join(names[seat] for seat in match.winners)
    if match.unfinished:
        title = f"Stopped unfinished after {match.stats['turns']} turns"
    elif game.one_side and not game.played_for.by_score:
        who = "You" if people else "The team" if game.players > 1 else names[0]
        won = set(match.winners) & set(game.sides[0])
        verb = ("win" if won else "lose") + "s" * (not people)
        title = f"{who}{' all' * (bool(people) and game.players > 1)} {verb}{'!' * bool(won)}"
    elif game.one_side:
        title = f"A score of {match.scores[0]:,}"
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
    stood_in = f" A bot played every seat from move {stand_in_from}." * bool(stand_in_from)
    return {"title": title, "text": f"{unit}: {scores}.{stood_in} The seed was {match.seed}."}
