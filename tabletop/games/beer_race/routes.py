"""Route planning: how long a trip should take, and the chance of being home in time."""

from typing import Final

from ...engine.pieces import Fixed
from . import terms as t
from .components import Action, Components
from .racer import Racer

MAX_TABLES: Final = 1_500
NEVER: Final = 99.0

# For each way to travel, its added time or None if it is closed; then the faces and cost of a
# delay, and the faces of a lift and the cost of none.
Terms = tuple[int | None, int | None, int | None, int, int, int, int]


def mean_time(racer: Racer, leg: Action) -> float:
    """The expected TU to get there, trying again after each failure to get a lift."""
    time = racer.time_for(leg)
    if leg.kind == t.TRANSPORT:
        return time + racer.delay_faces() * racer.delay_time() / 6
    if leg.kind == t.HITCHHIKE:
        faces = racer.lift_faces(leg.amount)
        return time + racer.wait_time() * (6 - faces) / faces if faces else NEVER
    return float(time)


class Planner(Fixed):
    """Tables about the map, each worked out when first asked for."""

    def __init__(self, box: Components) -> None:
        self.box = box
        self.homeward: dict[Terms, list[list[float]]] = {}
        usual = Racer()
        usual.rules = box.rules
        # By place: each neighbour, with the least expected time to it under the usual rules.
        self.near: list[list[tuple[int, float]]] = []
        for place in box.places:
            times: dict[int, float] = {}
            for leg in place.legs:
                times[leg.to] = min(times.get(leg.to, NEVER), mean_time(usual, leg))
            self.near.append(list(times.items()))
        self.apart = [self._times_from(place.number) for place in box.places]

    def way_home(self, racer: Racer) -> tuple[list[int], float]:
        """The racer's quickest way home on average, if there is one, and its time."""
        best = {racer.place: (0.0, [racer.place])}
        frontier = [racer.place]
        for at in frontier:
            so_far, path = best[at]
            for leg in self.box.places[at].legs:
                time = so_far + mean_time(racer, leg)
                closed = racer.rules[t.BANNED + leg.kind] > 0 or time >= NEVER
                if closed or (leg.kind == t.BIKE and not racer.may_cycle(racer.level)):
                    continue
                if leg.to not in best or time < best[leg.to][0]:
                    best[leg.to] = (time, [*path, leg.to])
                    frontier.append(leg.to)
        return (best[t.HOME][1], best[t.HOME][0]) if t.HOME in best else ([], NEVER)

    def home_chances(self, racer: Racer, level: int) -> list[list[float]]:
        """By TU left and then by place, the chance of getting home by the surest choices.

        It takes the racer's rules and level to stay as they are, and nothing to be offered.
        """
        rules = racer.rules
        terms: Terms = (
            rules[t.TIME + t.BIKE] if racer.may_cycle(level) else None,
            None if rules[t.BANNED + t.TRANSPORT] else rules[t.TIME + t.TRANSPORT],
            None if rules[t.BANNED + t.HITCHHIKE] else rules[t.TIME + t.HITCHHIKE],
            racer.delay_faces(),
            racer.delay_time(),
            racer.lift_faces(0),
            racer.wait_time(),
        )
        if terms not in self.homeward:
            if len(self.homeward) >= MAX_TABLES:
                self.homeward.clear()
            self.homeward[terms] = self._home_chances(terms)
        return self.homeward[terms]

    def _home_chances(self, terms: Terms) -> list[list[float]]:
        added = [terms[0], terms[1], terms[2]]
        late, delay, lift, wait = terms[3] / 6, terms[4], terms[5] / 6, terms[6]
        table = [[float(place.number == t.HOME) for place in self.box.places]]
        for left in range(1, self.box.days[-1] + 1):
            row = table[-1].copy()
            for place in self.box.places:
                at = place.number
                if row[at] == 1.0:
                    continue
                for leg in place.legs:
                    extra = added[leg.kind]
                    if extra is None or (after := left - max(1, leg.time + extra)) < 0:
                        continue
                    chance = table[after][leg.to]
                    if leg.kind == t.HITCHHIKE:
                        chance = lift * chance + (1 - lift) * table[max(0, left - wait)][at]
                    elif leg.kind == t.TRANSPORT:
                        cancelled = table[max(0, left - delay)][at]
                        held = table[after - delay][leg.to] if after >= delay else cancelled
                        chance += late * (held - chance)
                    if chance > row[at]:
                        row[at] = chance
            table.append(row)
        return table

    def _times_from(self, start: int) -> list[float]:
        times = [NEVER] * len(self.near)
        times[start] = 0.0
        frontier = [start]
        for at in frontier:
            for to, time in self.near[at]:
                if times[at] + time < times[to]:
                    times[to] = times[at] + time
                    frontier.append(to)
        return times
