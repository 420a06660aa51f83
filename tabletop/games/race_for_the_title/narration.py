"""Race for the Title in words: the sentences of its log."""

from ...engine.log import Log
from .club import INJURED, RED, Club
from .components import NO_CLUB, SeasonCard
from .matchday import RESULTS
from .sheets import CLUBS


def name(club: Club) -> str:
    return f"Manager {club.seat + 1}" if club.badge == NO_CLUB else CLUBS[club.badge]


def card(log: Log, kind: str, club: Club, deed: str, shown: SeasonCard) -> None:
    if not log.silent:
        log.say(kind, club.seat, f"{name(club)} {deed}", card=shown.face())


def roll_off(log: Log, clubs: list[Club], dice: list[int]) -> None:
    rolls = ", ".join([f"{name(club)} {dice[at]}" for at, club in enumerate(clubs)])
    first = clubs[dice.index(max(dice))]
    if dice.count(max(dice)) > 1:
        log.say("start", -1, f"The roll to start: {rolls}. The highest roll again.", dice=dice)
    else:
        text = f"The roll to start: {rolls}. {name(first)} goes first."
        log.say("start", first.seat, text, dice=dice)


def match(
    log: Log, home: Club, away: Club, totals: list[int], dice: list[int], result: int, receipts: int
) -> None:
    ours, theirs = [f"{totals[at]} + {dice[at]} = {totals[at] + dice[at]}" for at in (0, 1)]
    verb = ("beats", "draws with", "loses to")[result]
    text = f"{name(home)} {verb} {name(away)}: attack {ours}, defence {theirs}."
    log.say(
        "match",
        home.seat,
        text.replace("-", "−"),
        dice=dice,
        away=away.seat,
        totals=totals,
        result=RESULTS[result],
        receipts=receipts,
    )


def incident(log: Log, club: Club, drawn: SeasonCard, mark: int, on_turn: bool) -> None:
    when = " It waits for the new Line-Up." if on_turn else ""
    text = f"{name(club)} is first to {mark} points. Incident: {drawn}. {drawn.text}{when}"
    log.say("incident", club.seat, text, card=drawn.face(), mark=mark)
    log.seen(club.seat, drawn)
    log.used(club.seat, drawn)


def knock(log: Log, club: Club, at: int, suffered: int) -> None:
    fate = "injured" if suffered == INJURED else "booked"
    if club.knock_at(at) & RED:
        fate = "sent off" if suffered == RED else "booked again, and sent off"
    log.say("weaken", club.seat, f"{club.line_up[at]} of {name(club)} is {fate}.")
