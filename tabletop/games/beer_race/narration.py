"""The race in words: its log, and its cards as printed."""

from ...engine.pieces import Row
from . import terms as t
from .cards import RaceCard
from .components import MAJORITY_POINTS, VERBS, Action, Components
from .position import Position


def say(race: Position, kind: str, text: str, die: int = 0) -> None:
    """A sentence whose subject is the active racer."""
    if race.log and not race.log.silent:
        sentence = f"{race.name(race.active)} {text}"
        race.log.say(kind, race.active, sentence, dice=[die] if die else [])


def card(race: Position, kind: str, seat: int, lead: str, shown: RaceCard) -> None:
    if not race.log:
        return
    race.log.used(seat, shown)
    if not race.log.silent:
        printed = face(race.box, shown)
        effect = printed["text"].removeprefix(printed.get("when", "")).strip()
        race.log.say(kind, seat, f"{lead} {shown.name}. {effect}", card=printed)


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


def face(box: Components, shown: RaceCard) -> Row:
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
