"""The race in words: its log, and the view of one seat."""

from ...engine.pieces import Row
from . import terms as t
from .box import MAJORITY_POINTS, VERBS, Action, Box
from .cards import RaceCard
from .position import Position
from .racer import Racer


def say(race: Position, kind: str, text: str, die: int = 0) -> None:
    """A sentence whose subject is the active racer."""
    if race.log:
        sentence = f"{race.name(race.active)} {text}"
        race.log.say(kind, race.active, sentence, dice=[die] if die else [])


def card(race: Position, kind: str, seat: int, lead: str, shown: RaceCard) -> None:
    if race.log:
        printed = face(race.box, shown)
        effect = printed["text"].removeprefix(printed.get("when", "")).strip()
        race.log.say(kind, seat, f"{lead} {shown.name}. {effect}", card=printed)
        race.log.used(seat, shown)


def played(race: Position, shown: RaceCard) -> None:
    who = "Setting" if race.seat == race.active else f"As {race.name(race.active)} sets"
    lead = f"{who} out to {intent(race, race.action)}, {race.name(race.seat)} plays"
    card(race, "play", race.seat, lead, shown)


def intent(race: Position, action: Action) -> str:
    """An action, as it follows "wants to"."""
    box = race.box
    if action.kind <= t.HITCHHIKE:
        return f"{VERBS[action.kind].lower()} to {box.places[action.to].name}"
    if action.kind == t.BUY:
        return f"buy {box.count(action.amount)}"
    if action.kind == t.TASTE:
        place = box.places[race.racers[race.active].place]
        return f"taste a {box.sorts[action.amount if race.aboard else place.sort]}"
    return "buy cheese" if action.kind == t.CHEESE else "complete the Exchange"


def trip(race: Position, leg: Action, time: int, late: int, die: int) -> None:
    where = f"to {race.box.places[leg.to].name} in {time + late} TU"
    if leg.kind == t.BIKE:
        text = f"cycles {where}"
    elif leg.kind == t.TRANSPORT:
        text = f"rolls {die} and takes public transport {where}, "
        text += f"{late} TU late" if late else "on time"
    else:
        text = f"rolls {die} and gets a lift {where}"
        text += f", for {race.box.count(leg.amount)}" if leg.amount else ""
    say(race, t.ACTIONS[leg.kind], f"{text}.", die)


def final_score(race: Position, seat: int) -> None:
    box, racer = race.box, race.racers[seat]
    lines = [
        (racer.points[t.FOR_CARDS], "for unplayed cards"),
        (racer.points[t.FOR_CHARACTER], "for their character"),
        (-box.away_penalty * (racer.place != t.HOME), f"for missing the {box.places[0].name}"),
        (-box.loner_penalty * (not racer.tally[t.MEETINGS]), "for never meeting a rival"),
    ]
    extras = ", ".join([f"{points:+} ".replace("-", "−") + why for points, why in lines if points])
    text = f"{race.name(seat)} ends with {sum(racer.points)} VP"
    if race.log:
        race.log.say("score", seat, f"{text}, after {extras}." if extras else f"{text}.")


def face(box: Box, shown: RaceCard) -> Row:
    """A card as printed, in the words of the theme. `text` is all of its parts together."""
    parts = {part: box.say(" ".join(lines)) for part, lines in shown.parts.items()}
    if "when" in parts:
        parts["when"] = parts["when"].replace(
            "When", "When you are" if shown.helpful else "When a rival is"
        )
    if shown.kind == "character":
        for part, points in (("majority", MAJORITY_POINTS), ("goal", shown.points)):
            if part in parts:
                parts[part] = f"{points} VP: {parts[part]}"
    order = ("when", "strength", "weakness", "lasts", "majority", "goal")
    return {
        "name": shown.name,
        "kind": shown.kind,
        "points": shown.points,
        "source": shown.row["source"],
        "moment": shown.moment,
        "text": " ".join([parts[part] for part in order if part in parts]),
        **parts,
    }


def place_names(box: Box, places: int) -> list[str]:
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
