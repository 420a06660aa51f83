"""What the page tells a racer: times, risks, what is closed and why, and the way home."""

from fractions import Fraction
from itertools import pairwise

from tabletop.engine.chance import Chance, Seeded
from tabletop.engine.odds import outcomes
from tabletop.engine.pieces import Move, Row, Rows
from tabletop.games.beer_race import actions
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.components import VERBS, Action, Components
from tabletop.games.beer_race.racer import Racer
from tabletop.games.beer_race.routes import Planner, mean_time
from tabletop.games.beer_race.rules import Race
from tabletop.support.words import percent

SAFE = 0.9  # the page warns when the chance of getting home is lower
TIGHT = 4  # or when fewer TU than this are spare, on an average journey


def routes(box: Components, racer: Racer) -> Rows:
    """Each route once, with the racer's time for each way to travel, or 0 if it has none."""
    times: dict[tuple[int, int], list[int]] = {}
    for place in box.places:
        for leg in place.legs:
            if place.number < leg.to:
                times.setdefault((place.number, leg.to), [0, 0, 0])[leg.kind] = racer.time_for(leg)
    return [{"ends": ends, "times": each} for ends, each in times.items()]


def risk(racer: Racer, way: int, offer: int = 0) -> str:
    if way == t.TRANSPORT and racer.delay_faces():
        return f"{_share(racer.delay_faces())} late"
    if way == t.HITCHHIKE and racer.lift_faces(offer) < 6:
        return f"{_share(6 - racer.lift_faces(offer))} fails"
    return "sure"


def _share(faces: int) -> str:
    return "always" if faces == 6 else str(Fraction(faces, 6))


def ways(box: Components, racer: Racer) -> Rows:
    """For each way to travel: its risk, and why it is closed, if it is."""
    closed = ["forbidden" * (racer.rules[t.BANNED + way] > 0) for way in range(3)]
    if not closed[t.BIKE] and not racer.may_cycle(racer.level):
        closed[t.BIKE] = "over limit"
    return [{"risk": risk(racer, way), "closed": closed[way]} for way in range(3)]


def barred(race: Race, racer: Racer) -> Row:
    """Why the racer could not taste, buy or buy cheese here, were that so."""
    place, why = race.box.places[racer.place], {}
    done = {t.TASTE: racer.tasted, t.BUY: racer.bought, t.CHEESE: racer.cheeses}
    for action, places in done.items():
        if action == t.CHEESE and not (place.cheese or racer.rules[t.CHEESE_ANYWHERE]):
            reason = "none sold here"
        elif places & place.bit:
            reason = "done here"
        elif racer.rules[t.BANNED + action]:
            reason = "forbidden"
        elif action == t.BUY and racer.room() <= 0:
            reason = "backpack full" if racer.rules[t.BUY_LIMIT] > 0 else "sold out"
        else:
            reason = "no time"
        why[t.ACTIONS[action]] = reason
    return why


def home_chance(race: Race, racer: Racer, planner: Planner) -> float:
    return planner.home_chances(racer, racer.level)[race.dusk - racer.clock][racer.place]


def way_home(race: Race, racer: Racer, planner: Planner) -> Row | None:
    """On the last day: the quickest way home on average, and the chance of being in time."""
    if race.day < race.box.last_day or race.over or racer.place == t.HOME:
        return None
    path, time = planner.way_home(racer)
    left, chance = race.dusk - racer.clock, home_chance(race, racer, planner)
    return {
        "path": path,
        "legs": [_leg(race.box, racer, start, end) for start, end in pairwise(path)],
        "time": round(time) if path else None,
        "left": left,
        "chance": chance,
        "warn": chance < SAFE or left - time < TIGHT,
    }


def _leg(box: Components, racer: Racer, start: int, end: int) -> str:
    """The quickest way that is open between two places, in words."""
    closed = [way["closed"] for way in ways(box, racer)]
    legs = [leg for leg in box.places[start].legs if leg.to == end and not closed[leg.kind]]
    best = min(legs, key=lambda leg: mean_time(racer, leg))
    return f"{VERBS[best.kind].lower()} to {box.places[end].name}"


def home_chance_after(race: Race, move: Move, planner: Planner) -> float:
    """The chance of ending at home if this move is made and no card is played on it."""

    def play(chance: Chance) -> float:
        after = race.copy()
        after.apply(move, chance)
        while after.phase == t.WINDOW and not after.over:
            after.apply(race.box.decline, chance)
        return home_chance(after, after.racers[race.active], planner)

    return sum(home * float(p) for home, p in outcomes(play).items())


def describe(race: Race, move: Move, planner: Planner) -> Row:
    box, racer = race.box, race.racers[race.seat]
    fields: Row = {}
    if move.kind == "exchange":
        return {"give": t.SORTS[move.data[0]], "take": t.SORTS[move.data[1]]}
    if move.kind == "rest":
        fields["note"] = f"You give up the {race.dusk - racer.clock} TU left today."
    elif isinstance(move.data, Action):
        fields = _trip(race, move.data) if move.target >= 0 else _pastime(race, move.data)
    if race.phase in (t.ACT, t.ABOARD) and race.day == box.last_day:
        home = home_chance_after(race, move, planner)
        if home < SAFE:
            warning = f"Afterwards, your chance of getting home in time is {percent(home)}."
            warning += f" Ending elsewhere costs {box.away_penalty} VP."
            fields |= {"risky": True, "note": f"{fields.get('note', '')} {warning}".strip()}
    return fields


def _trip(race: Race, leg: Action) -> Row:
    box, racer = race.box, race.racers[race.active]
    time = racer.time_for(leg)
    note = f"It takes {time} TU."
    if leg.kind == t.BIKE:
        note += box.say(f" Every {box.pedal_time} TU of cycling lower your alcohol level by 1.")
    elif leg.kind == t.TRANSPORT:
        note += f" A delay adds {racer.delay_time()} TU."
        if racer.clock + time + racer.delay_time() > race.dusk:
            note += " There is no time for that, so you would stay here."
    else:
        note += f" With no lift you lose {racer.wait_time()} TU and stay here."
    return {
        "time": time,
        "offer": leg.amount,
        "risk": risk(racer, leg.kind, leg.amount),
        "note": note,
    }


def _pastime(race: Race, action: Action) -> Row:
    """Tasting or buying has no luck in it, so try it on a copy."""
    box, racer, after = race.box, race.racers[race.active], race.copy()
    later = after.racers[race.active]
    actions.carry_out(after, later, action, Seeded(0))
    time, gain = later.clock - racer.clock, sum(later.points) - sum(racer.points)
    note = f"It takes {time} TU and scores {gain} VP.".replace("-", "−")
    if later.level != racer.level:
        note += box.say(f" Your alcohol level goes to {later.level}")
        if later.level >= box.top_level:
            note += ", which ends your day"
        elif later.level >= box.late_level and race.day < box.last_day:
            note += ", which would mean a late start tomorrow"
        elif not later.may_cycle(later.level):
            note += ", too high to cycle"
        note += "."
    return {
        "time": time,
        "gain": gain,
        "amount": action.amount,
        "level": later.level,
        "risky": later.level >= box.top_level,
        "note": note,
    }
