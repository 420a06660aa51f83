"""What one seat can see of the race, as plain data."""

from ...engine.pieces import Row
from . import terms as t
from .cards import RaceCard
from .components import Components
from .narration import face, intent
from .position import Position
from .racer import Racer


def place_names(box: Components, places: int) -> list[str]:
    return [place.name for place in box.places if places & place.bit]


def goal(race: Position, shown: RaceCard) -> Row:
    """An objective or a character, with each seat's steps towards it."""
    steps = shown.places.bit_count() + sum([least for _, least in shown.needs])
    return face(race.box, shown) | {
        "places": place_names(race.box, shown.places),
        "steps": steps,
        "progress": [steps - racer.missing(shown) for racer in race.racers],
    }


def racer_view(race: Position, racer: Racer, own: bool) -> Row:
    box = race.box
    character = racer.character if own or race.phase != t.CHARACTER else []
    return {
        "place": box.places[racer.place].name,
        "time": race.time_today(racer),
        "level": racer.level,
        "pedalled": racer.pedalled,
        "backpack": {sort: racer.tally[t.CARRIED + at] for at, sort in enumerate(t.SORTS)},
        "visited": place_names(box, racer.visited),
        "tasted_at": place_names(box, racer.tasted),
        "bought_at": place_names(box, racer.bought),
        "cheese_at": place_names(box, racer.cheeses),
        "trail": [
            {"to": box.places[leg.to].name, "by": t.ACTIONS[leg.kind] if leg.kind >= 0 else "start"}
            for leg in racer.trail
        ],
        "tallies": dict(zip(t.TALLIES, racer.tally, strict=True)),
        "points": dict(zip(t.SOURCES, racer.points, strict=True)),
        "rules": {name: racer.rules[rule] for name, (rule, _) in t.ADJUSTABLE.items()},
        "banned": [t.ACTIONS[at] for at in range(t.EXCHANGE) if racer.rules[t.BANNED + at]],
        "cheese_anywhere": racer.rules[t.CHEESE_ANYWHERE] > 0,
        "character": goal(race, character[0]) if character else None,
        "hand_size": len(racer.hand),
        "in_force": [
            face(box, held)
            | ({"tu_left": mark - racer.clock} if held.tu else {"actions_left": mark})
            for held, mark in racer.lasting
        ],
    }


def view(race: Position, seat: int | None) -> Row:
    box = race.box
    own = Racer() if seat is None else race.racers[seat]
    action = {"kind": t.ACTIONS[race.action.kind], "text": "", "to": None}
    if race.phase == t.WINDOW:
        action["text"] = intent(race, race.action)
        action["to"] = box.places[race.action.to].name if race.action.to >= 0 else None
    return {
        "phase": race.phase,
        "active": race.active,
        "day": race.day + 1,
        "days": list(box.days),
        "order": list(race.order),
        "racers": [racer_view(race, racer, racer is own) for racer in race.racers],
        "events": [face(box, event) for event in race.events],
        "objectives": [goal(race, objective) for objective in race.open],
        "queue": [goal(race, objective) for objective in race.queue],
        "hand": [face(box, held) for held in own.hand],
        "packet": [face(box, held) for held in own.packet],
        "passed": [[held.name for held in packet] for packet in own.passed],
        "picks_left": race.picks if race.phase == t.DRAFT else 0,
        "offer": [goal(race, offered) for offered in own.offer if not own.character],
        "discards": [held.name for held in race.discards],
        "action": action if race.phase == t.WINDOW else None,
        "partner": race.partner if race.partner >= 0 else None,
        "swaps": [[t.SORTS[give], t.SORTS[take]] for give, take in race.swaps],
    }
