"""The commentary: a line for each thing that happens. In a match, each carries `ball`."""

from typing import Final

from ...engine.log import Log
from ...engine.pieces import Move, Row
from .components import (
    DEFEND,
    LONG_PASS,
    LONG_SHOT,
    MIDFIELD,
    PASS,
    RESULTS,
    SHOOT,
    TEAMS,
    PlayerCard,
)
from .sheets import ZONES

ACTIONS: Final[dict[str, tuple[str, ...]]] = {
    SHOOT: ("{} shoots!", "{} turns and fires!", "{} has only the keeper to beat!"),
    LONG_SHOT: ("{} tries a long shot!", "{} lets fly from distance!", "A long shot from {}!"),
    LONG_PASS: ("{} hits a long pass.", "{} sends a long pass upfield."),
    DEFEND: ("{} goes for the ball.", "{} slides in.", "In comes {} with a tackle."),
}
ATTEMPTS: Final = {"shoot": "shot", "long-shot": "shot", "long-pass": "pass", "defend": "tackle"}
# By result: a narrow one, a clear one, and one that nobody contested.
OUTCOMES: Final[dict[str, tuple[str, ...]]] = {
    "goal": (
        "GOAL! {reactor} gets a hand to it, but {actor} scores.",
        "GOAL! {actor} gives {reactor} no chance.",
        "GOAL! The keeper stands and watches {actor} score.",
    ),
    "save": ("What a save! {reactor} just reaches it.", "{reactor} saves with ease."),
    "complete": (
        "The long pass just clears {reactor}.",
        "The long pass sails over {reactor}.",
        "Nobody challenges, and the long pass arrives.",
    ),
    "intercepted": ("{reactor} just cuts out the long pass.", "{reactor} intercepts it easily."),
    "ball won": (
        "{actor} nicks the ball from {reactor}.",
        "{actor} takes the ball clean off {reactor}.",
        "Nobody resists, and {actor} takes the ball.",
    ),
    "held off": ("{reactor} just holds off {actor}.", "{reactor} skips past {actor}."),
}
ENDINGS: Final[dict[str, str]] = {
    "no forwards": "The {team} have the ball, but no midfielder or striker left.",
    "empty zone": "Neither team has a player for the ball's zone.",
    "nobody acts": "Nobody has acted for two rounds.",
}


def faces(cards: list[PlayerCard]) -> list[Row]:
    return [card.face() for card in cards]


def draft(
    log: Log, seat: int, taken: list[PlayerCard], left: list[PlayerCard], forced: bool
) -> None:
    log.turn = 0  # the draft is all set-up
    mine, theirs = [" and ".join([card.name for card in cards]) for cards in (taken, left)]
    parts = [f"The {TEAMS[seat]} {'get' if forced else 'take'} {mine}."] if taken else []
    if left:
        parts.append(f"The {TEAMS[1 - seat]} get {theirs}.")
    if forced:
        parts.insert(0, "The team limits leave no choice.")
    elif not taken:
        parts.insert(0, f"The {TEAMS[seat]} take neither.")
    log.say("draft", seat, " ".join(parts))
    # For playtests, a card is used by the team that signs it: nearly all who sign get to play.
    for card in taken + left:
        log.seen(seat, card)
        log.seen(1 - seat, card)
    for card in taken:
        log.used(seat, card)
    for card in left:
        log.used(1 - seat, card)


def kick_off(log: Log, seat: int) -> None:
    log.turn = 1
    log.say(
        "kick-off", seat, f"The teams are ready, and the {TEAMS[seat]} kick off.", ball=MIDFIELD
    )


def action(log: Log, seat: int, move: Move, zone: int, ball: int) -> None:
    if move.kind == PASS:
        way = "forward" if move.target > zone else "back"
        text = f"{move.card} passes {way} into {ZONES[move.target]}."
    else:
        lines = ACTIONS[move.kind]
        text = lines[log.turn % len(lines)].format(move.card)  # variety that uses no luck
    log.say(move.kind, seat, text, player=move.card.name, ball=ball)


def contest(
    log: Log,
    seat: int,
    move: Move,
    value: int,
    reactor: PlayerCard | None,
    dice: list[int],
    success: bool,
    ball: int,
) -> None:
    result = RESULTS[move.kind][0 if success else 1]
    line, sums, values = 2, "", []
    if reactor is not None:
        values = [value, reactor.defence]
        mine, theirs = value + dice[0], reactor.defence + dice[1]
        line = int(abs(mine - theirs) > 1)
        attempt = f"{ATTEMPTS[move.kind]} {value} + {dice[0]} = {mine}"
        sums = f" ({attempt}, defence {reactor.defence} + {dice[1]} = {theirs})"
    text = OUTCOMES[result][line].format(actor=move.card, reactor=reactor)
    log.say(
        result,
        seat if success else 1 - seat,
        text[:-1] + sums + text[-1],
        action=move.kind,
        active=seat,
        players=[move.card.name, reactor.name] if reactor else [move.card.name],
        values=values,
        dice=dice,
        ball=ball,
    )


def receives(log: Log, seat: int, card: PlayerCard, zone: int, ball: int) -> None:
    log.say("receive", seat, f"{card} takes it in {ZONES[zone]}.", player=card.name, ball=ball)


def waits(log: Log, seat: int, on_ball: bool, ball: int) -> None:
    text = f"The {TEAMS[seat]} {'keep the ball where it is' if on_ball else 'stand off'}."
    log.say("wait", seat, text, ball=ball)


def cannot_act(log: Log, seat: int, on_ball: bool, zone: int, ball: int) -> None:
    missing = "to pass to" if on_ball else f"in {ZONES[zone]} to go for the ball"
    log.say("wait", seat, f"The {TEAMS[seat]} have nobody {missing}.", ball=ball)


def loses_ball(log: Log, seat: int, zone: int, ball: int) -> None:
    text = f"The {TEAMS[seat]} have nobody in {ZONES[zone]}, and lose the ball."
    log.say("loose ball", seat, text, ball=ball)


def full_time(log: Log, ending: str, seat: int, goals: list[int], ball: int) -> None:
    why = ENDINGS[ending].format(team=TEAMS[seat])
    score = f"{TEAMS[0]} {goals[0]}, {TEAMS[1]} {goals[1]}"
    log.say("full time", -1, f"{why} Full time: {score}.", ball=ball)
