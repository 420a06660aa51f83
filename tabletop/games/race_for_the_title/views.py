"""One club as plain data, for views and history rows."""

from ...engine.pieces import SHEET_ORDER, Row, Rows
from .club import INJURED, RED, YELLOW, Club
from .components import LINE_UP, NO_CLUB
from .narration import name
from .sheets import CLUBS


def averages(club: Club) -> Row:
    """What five cards of the deck add up to on average, with the formation and the gate."""
    cards = [held for held in club.deck() if not held.is_fixture]
    share, formation = LINE_UP / len(cards), club.formation
    attack = sum([held.attack_for[club.badge] for held in cards]) * share
    defence = sum([held.defence_for[club.badge] for held in cards]) * share
    return {
        "attack": round(attack + (formation.attack if formation else 0), 2),
        "defence": round(defence + (formation.defence if formation else 0), 2),
        "income": round(sum([held.income for held in cards]) * share + club.gate(), 2),
        "cards": len(cards),
    }


def on_pitch(club: Club, at: int) -> Row:
    """A card of the Line-Up: as printed, and what it is worth as things stand."""
    attack, defence = club.scores_at(at)
    flags = ((YELLOW, "booked"), (INJURED, "injured"), (RED, "sent off"))
    return club.line_up[at].face() | {
        "attack_now": attack,
        "defence_now": defence,
        "knocks": [word for flag, word in flags if club.knock_at(at) & flag],
    }


def working(club: Club, defending: bool) -> Rows:
    """How the attack or the defence is added up."""
    parts: list[tuple[str, int]] = []
    if club.formation:
        formation = club.formation
        parts.append((formation.name, formation.defence if defending else formation.attack))
    bonus = harm = 0
    for at, player in enumerate(club.line_up):
        printed = player.defence if defending else player.attack
        fit = (player.defence_for if defending else player.attack_for)[club.badge]
        parts.append((player.name, printed))
        bonus += fit - printed
        harm += club.scores_at(at)[int(defending)] - fit
    parts += [("club bonus", bonus), ("weakened", harm)]
    if defending:
        parts.append(("this match only", club.next_defence))
    else:
        parts += [("actions", club.boost), ("incident", club.next_attack)]
    return _lines(parts)


def sheet(club: Club, leader: bool) -> Row:
    """One club's part of the view."""
    takings = [(held.name, held.income) for held in club.line_up]
    return {
        "name": name(club),
        "club": None if club.badge == NO_CLUB else CLUBS[club.badge],
        "points": club.points,
        "record": list(club.record),
        "leader": leader,
        "line_up": [on_pitch(club, at) for at in range(len(club.line_up))],
        "used": [held.face() for held in club.used],
        "bench": [held.name for held in sorted(club.bench, key=SHEET_ORDER)],
        "changing_room": [held.face() for held in sorted(club.changing_room, key=SHEET_ORDER)],
        "arrivals": [held.face() for held in club.arrivals],
        "stadium": club.stadium.face() if club.stadium else None,
        "formation": club.formation.face() if club.formation else None,
        "size": club.size,
        "attack": club.attack(),
        "defence": club.defence(),
        "income": club.income(),
        "gate": club.gate(),
        "working": {
            "attack": working(club, False),
            "defence": working(club, True),
            "income": _lines([*takings, ("actions and incidents", club.funds)]),
        },
    }


def _lines(parts: list[tuple[str, int]]) -> Rows:
    """One line for each source that adds anything."""
    totals: dict[str, int] = {}
    for source, n in parts:
        if n:
            totals[source] = totals.get(source, 0) + n
    return [{"from": source, "n": n} for source, n in totals.items()]
