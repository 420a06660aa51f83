"""Points for visits, meetings and objectives, and the final scoring."""

from ...engine.chance import Chance
from . import narration
from .cards import RaceCard
from .components import MAJORITY_POINTS, UNPLAYED_POINTS
from .dealing import fill_objectives
from .position import Position
from .racer import Racer
from .terms import (
    CLAIMED,
    FIRST_POINTS,
    FIRSTS,
    FOR_CARDS,
    FOR_CHARACTER,
    FOR_FIRSTS,
    FOR_MEETINGS,
    FOR_OBJECTIVES,
    FOR_PENALTIES,
    FOR_VISITS,
    HOME,
    MEETING_POINTS,
    MEETINGS,
    OBJECTIVE_POINTS,
    REGION_VISITS,
    SORT_VISITS,
    VISIT_POINTS,
    VISITS,
)


def visit(race: Position, racer: Racer) -> None:
    place, tally = race.box.places[racer.place], racer.tally
    if racer.visited & place.bit or racer.place == HOME:
        return
    racer.visited |= place.bit
    tally[VISITS] += 1
    tally[SORT_VISITS + place.sort] += 1
    tally[REGION_VISITS + place.region] += 1
    points, bonus = place.points + racer.rules[VISIT_POINTS], 0
    first = not race.reached & place.bit
    if first:
        race.reached |= place.bit
        tally[FIRSTS] += 1
        bonus = racer.rules[FIRST_POINTS]
    if points < 0 or bonus < 0:  # a card can take points away, but never makes a visit cost any
        points, bonus = max(0, points), max(0, bonus)
    racer.points[FOR_VISITS] += points
    racer.points[FOR_FIRSTS] += bonus
    if race.log:
        how = "is first to visit" if first else "visits"
        narration.say(race, "visit", f"{how} {place.name}: +{points + bonus} VP.")


def meeting_points(race: Position, racer: Racer) -> int:
    """What the next step on the Cheers Track or the Exchange Track is worth."""
    at_end = racer.tally[MEETINGS] >= race.box.track_length
    return 0 if at_end else max(0, racer.rules[MEETING_POINTS])


def meet(race: Position, seat: int) -> None:
    """The active racer and `seat` each take a step on the track."""
    mine, theirs = race.racers[race.active], race.racers[seat]
    if race.log:
        verb = "completes the Exchange with" if race.box.confrontation else race.box.say("toasts")
        points = f"+{meeting_points(race, mine)} VP and +{meeting_points(race, theirs)} VP"
        narration.say(race, "meeting", f"{verb} {race.name(seat)}: {points}.")
    for racer in (mine, theirs):
        racer.points[FOR_MEETINGS] += meeting_points(race, racer)
        racer.tally[MEETINGS] += 1


def objective_points(racer: Racer, objective: RaceCard) -> int:
    return max(0, objective.points + racer.rules[OBJECTIVE_POINTS])


def win_objective(race: Position, seat: int, objective: RaceCard) -> None:
    racer = race.racers[seat]
    points = objective_points(racer, objective)
    racer.points[FOR_OBJECTIVES] += points
    racer.tally[CLAIMED] += 1
    if race.log:
        race.log.say("objective", seat, f"{race.name(seat)} wins {objective}: +{points} VP.")


def claim_objectives(race: Position, met: list[RaceCard], chance: Chance) -> None:
    """The active racer takes those that they meet. One that moves up waits for the next action."""
    for objective in met:
        race.open.remove(objective)
        win_objective(race, race.active, objective)
    fill_objectives(race, chance)


def leads(race: Position, racer: Racer, tally: int) -> bool:
    """Whether the racer has a strict majority."""
    most = max([other.tally[tally] for other in race.racers if other is not racer])
    return racer.tally[tally] > most


def character_points(race: Position, racer: Racer) -> int:
    points = 0
    for card in racer.character:
        points += MAJORITY_POINTS * sum([leads(race, racer, tally) for tally in card.majorities])
        if (card.needs or card.places) and racer.meets(card):
            points += card.points
    return points


def final_scoring(race: Position) -> None:
    box = race.box
    for seat, racer in enumerate(race.racers):
        for objective in racer.met_among(race.open):
            win_objective(race, seat, objective)
    for seat, racer in enumerate(race.racers):
        racer.points[FOR_CARDS] = UNPLAYED_POINTS * len(racer.hand)
        racer.points[FOR_CHARACTER] = character_points(race, racer)
        if racer.place != HOME:
            racer.points[FOR_PENALTIES] -= box.away_penalty
        if not racer.tally[MEETINGS]:
            racer.points[FOR_PENALTIES] -= box.loner_penalty
        if race.log:
            narration.final_score(race, seat)
    ranks = [(sum(racer.points), racer.tally[VISITS]) for racer in race.racers]
    best = max(ranks)
    race.finish([seat for seat, rank in enumerate(ranks) if rank == best])
