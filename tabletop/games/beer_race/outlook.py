"""What things are worth to one racer just now, in VP. It reads public facts only."""

from typing import Final

from . import scoring
from . import terms as t
from .cards import RaceCard
from .components import MAJORITY_POINTS, Action, Place
from .position import Position
from .racer import Racer
from .routes import Planner, mean_time

TU: Final = 1.3  # what a time unit tends to earn
LOOK_AHEAD: Final = 0.6  # the weight of the best stop after the next
CAUTION: Final = 3.0  # how much more than the penalty it fears ending away from home
REACH: Final = 14.0  # TU within which a goal's place pulls the racer


class Outlook:
    def __init__(self, race: Position, racer: Racer, planner: Planner, style: str = "") -> None:
        self.race = race
        self.box = box = race.box
        self.planner = planner
        self.racer = racer
        self.left = race.dusk - racer.clock
        self.to_go = box.dusks[-1] - racer.clock
        self.last_day = race.day == box.last_day
        self.keen = [0.0] * len(t.TALLIES)  # what one more of each tally is worth to goals
        self.targets: list[tuple[int, float]] = []  # places that goals name, with their worth
        # Worked out when first asked for: two by place, and the chances of getting home by level.
        self.stops: list[float | None] = [None] * len(box.places)
        self.onward = self.stops.copy()
        self.homeward: dict[int, list[list[float]]] = {}
        if style != "wanderer":
            for objective in race.open:
                self._pursue(objective, 1.0 if self.last_day else 0.8)
            for card in racer.character:
                self._pursue(card, 1.0)
                for tally in card.majorities:
                    self.keen[tally] += MAJORITY_POINTS / 10
        if style in t.ACTIONS:
            self.keen[t.TRIPS + t.ACTIONS.index(style)] += 3.0
        elif style == "no-tasting":
            self.keen[t.TASTINGS] -= 99.0
        self.tastes = [self._taste(sort) for sort in range(4)]
        self.buys = [self.purchase(sort, racer.room()) for sort in range(4)]
        self.cheese = racer.rules[t.CHEESE_POINTS] + self.keen[t.CHEESES]
        if racer.rules[t.CHEESE_LEVEL]:
            self.cheese -= self.level_cost(racer.rules[t.CHEESE_LEVEL])

    def _pursue(self, goal: RaceCard, share: float) -> None:
        racer = self.racer
        missing = racer.missing(goal)
        if not missing or missing * 2 > self.to_go:
            return
        step = share * goal.points / (missing * (1.0 if missing < 3 else 1.5))
        for tally, least in goal.needs:
            if racer.tally[tally] < least:
                self.keen[tally] += step
        places = goal.places & ~racer.visited
        while places:
            at = places.bit_length() - 1
            self.targets.append((at, step))
            places ^= 1 << at

    def level_cost(self, change: int) -> float:
        """A higher level shuts off the bike, then means a late start, then ends the day."""
        box, racer = self.box, self.racer
        old, new = racer.level, max(0, racer.level + change)
        limit = racer.rules[t.BIKE_LIMIT]
        cost = (new - old) * min(1.0, self.to_go / 24)
        cost += ((new > limit) - (old > limit)) * min(4.0, self.to_go / 5)
        if not self.last_day:
            over = max(0, new - box.late_level + 1) - max(0, old - box.late_level + 1)
            cost += over * box.late_time * TU * (0.8 if self.left < 10 else 0.4)
        if new >= box.top_level:
            cost += TU * self.left + box.away_penalty * self.last_day
        return cost

    def _taste(self, sort: int) -> float:
        racer = self.racer
        worth = racer.taste_points(sort) + self.keen[t.TASTINGS] + self.keen[t.TASTED + sort]
        worth += self.box.variety_points * self._share_of_set(t.TASTED, sort)
        return worth - self.level_cost(racer.taste_level(self.box, sort))

    def _share_of_set(self, first: int, sort: int) -> float:
        """How much of a set of four one more of `sort` stands for."""
        tally = self.racer.tally
        if tally[first + sort] > self.racer.sets(first):
            return 0.0
        lacking = tally[first : first + 4].count(tally[first + sort])
        return 1.0 if lacking == 1 else 0.3 / lacking

    def purchase(self, sort: int, amount: int) -> float:
        if amount <= 0:
            return 0.0
        box, keen = self.box, self.keen
        worth = amount * (box.carried_points + keen[t.LOAD] + keen[t.CARRIED + sort])
        worth += box.carried_set_points * self._share_of_set(t.CARRIED, sort)
        if self.to_go > 16:  # room is better kept for a sort that is lacking
            worth -= 0.3 * amount * min(3, self.racer.tally[t.CARRIED + sort])
        return worth + (self.box.confrontation and not self.racer.tally[t.LOAD])

    def parting(self, sort: int) -> float:
        """What it costs to take one of a sort out of the backpack."""
        box, racer = self.box, self.racer
        breaks_set = racer.tally[t.CARRIED + sort] == racer.sets(t.CARRIED)
        cost = box.carried_points * (0.6 if self.to_go > 12 else 1.0) + self.keen[t.LOAD]
        return cost + self.keen[t.CARRIED + sort] + box.carried_set_points * breaks_set

    def pastimes(self, place: Place) -> float:
        """The gain from all that is left to do at a place, less its time."""
        racer, rules, gain = self.racer, self.racer.rules, 0.0
        if place.number == t.HOME:
            return gain
        if not racer.tasted & place.bit:
            gain += max(0.0, self.tastes[place.sort] - TU * rules[t.TIME + t.TASTE])
        if not racer.bought & place.bit:
            gain += max(0.0, self.buys[place.sort] - TU * rules[t.TIME + t.BUY])
        sold = (place.cheese or rules[t.CHEESE_ANYWHERE]) and not rules[t.BANNED + t.CHEESE]
        if sold and not racer.cheeses & place.bit:
            gain += max(0.0, self.cheese - TU * rules[t.TIME + t.CHEESE])
        return gain

    def stop(self, at: int) -> float:
        """The gain from going to a place."""
        if (known := self.stops[at]) is not None:
            return known
        racer, keen, place = self.racer, self.keen, self.box.places[at]
        gain = 0.0
        if at != t.HOME and not racer.visited & place.bit:
            gain = self.pastimes(place) + place.points + racer.rules[t.VISIT_POINTS]
            gain += keen[t.VISITS] + keen[t.SORT_VISITS + place.sort]
            gain += keen[t.REGION_VISITS + place.region]
            if not self.race.reached & place.bit:
                gain += racer.rules[t.FIRST_POINTS] + keen[t.FIRSTS]
        self.stops[at] = gain
        return gain

    def prospects(self, at: int) -> float:
        """The gain from going to a place: the stop, a meeting, the stop after, and goals nearby."""
        if (known := self.onward[at]) is not None:
            return known
        race, racer, apart = self.race, self.racer, self.planner.apart[at]
        best = -4.0
        for to, time in self.planner.near[at]:
            best = max(best, self.stop(to) - TU * time)
        gain = self.stop(at) + LOOK_AHEAD * best * min(1.0, self.to_go / 10)
        for target, worth in self.targets:
            if apart[target] + self.planner.apart[target][t.HOME] < self.to_go - 2:
                gain += worth * max(0.0, 1 - apart[target] / REACH)
        for other in race.racers:
            if other.place == at and at != t.HOME and other is not racer:
                if not self.box.confrontation or (racer.tally[t.LOAD] and other.tally[t.LOAD]):
                    gain += 0.4 * scoring.meeting_points(race, racer) + self.keen[t.MEETINGS]
                    gain += 0.5 * self.box.loner_penalty * (not racer.tally[t.MEETINGS])
                break
        self.onward[at] = gain
        return gain

    def peril(self, at: int, spent: int, level: int) -> float:
        """The expected penalty for not getting home, from a place after some more time."""
        if not self.last_day:
            return 0.0
        chances, left = self.homeward.get(level), max(0, self.left - spent)
        if chances is None:
            chances = self.homeward[level] = self.planner.home_chances(self.racer, level)
        # Allow for one TU going astray, to a card or to the lure of one more stop.
        chance = 0.7 * chances[left][at] + 0.3 * chances[max(0, left - 1)][at]
        return CAUTION * self.box.away_penalty * (1 - chance)

    def trip(self, leg: Action) -> float:
        racer = self.racer
        time, level = racer.time_for(leg), racer.level
        if time > self.left:
            return -TU * self.left - self.peril(
                racer.place, racer.rules[t.HELD_UP + leg.kind], level
            )
        gain = self.prospects(leg.to) + self.keen[t.TRIPS + leg.kind]
        mean = mean_time(racer, leg)
        if leg.kind == t.BIKE:
            level = max(0, level - (racer.pedalled + time) // self.box.pedal_time)
            gain -= self.level_cost(-1) * time / self.box.pedal_time
        elif leg.kind == t.HITCHHIKE:
            gain -= leg.amount * (self.box.carried_points + self.keen[t.LOAD])
        elif racer.tally[t.LOAD]:
            gain += 0.4
        gain -= TU * mean
        if not self.last_day:
            return gain
        peril = self.peril(leg.to, time, level)
        if leg.kind == t.HITCHHIKE:
            failed = self.peril(racer.place, racer.wait_time(), level)
            peril += (failed - peril) * (6 - racer.lift_faces(leg.amount)) / 6
        elif leg.kind == t.TRANSPORT:
            late = time + racer.delay_time()
            held = self.peril(leg.to if late <= self.left else racer.place, late, level)
            peril += (held - peril) * racer.delay_faces() / 6
        return gain - peril

    def worth(self, action: Action) -> float:
        """An action's gain, less its time and the risk to the way home."""
        if action.kind <= t.HITCHHIKE:
            return self.trip(action)
        racer, level = self.racer, self.racer.level
        time, sort = racer.time_for(action), self.box.places[racer.place].sort
        if action.kind == t.TASTE and self.race.aboard:
            time, sort = 0, action.amount
        if action.kind == t.TASTE:
            gain = self.tastes[sort] - (self.parting(sort) if self.race.aboard else 0.0)
            level += racer.taste_level(self.box, sort)
        else:
            gain = self.purchase(sort, action.amount) if action.kind == t.BUY else self.cheese
        return gain - TU * time - self.peril(racer.place, time, level)
