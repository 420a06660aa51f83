"""One player's pieces, and the rules as their cards have changed them."""

from .cards import RaceCard, is_time
from .components import Action, Components
from .terms import (
    BANNED,
    BIKE,
    BIKE_LIMIT,
    BUY_LIMIT,
    CAPACITY,
    CARRIED,
    DELAY_FACES,
    DELAY_TIME,
    FOR_BACKPACK,
    HELD_UP,
    HITCHHIKE,
    HOME,
    LIFT_FACES,
    LOAD,
    SORT_POINTS,
    TASTE_LEVEL,
    TASTE_POINTS,
    TIME,
    WAIT_TIME,
)


def between(low: int, number: int, high: int) -> int:
    """`number`, held to a range. In pure Python this is quicker than min and max."""
    return low if number < low else high if number > high else number


class Racer:
    __slots__ = (
        "bought", "character", "cheeses", "clock", "hand", "lasting", "level", "offer", "packet",
        "passed", "pedalled", "place", "points", "rules", "tally", "tasted",
        "trail", "visited",
    )  # fmt: skip

    def __init__(self) -> None:
        self.place = HOME
        self.clock = 0  # TU since the race began, nights left out
        self.level = 0
        self.pedalled = 0  # TU of cycling that have not yet lowered the level
        self.visited = 0  # these four are sets of places, a bit each
        self.tasted = 0
        self.bought = 0
        self.cheeses = 0
        self.trail: tuple[Action, ...] = ()
        self.tally: list[int] = []
        self.points: list[int] = []  # by source
        self.rules: list[int] = []
        self.hand: list[RaceCard] = []
        self.packet: list[RaceCard] = []  # in the draft
        self.passed: tuple[tuple[RaceCard, ...], ...] = ()  # the packets handed on, oldest first
        self.offer: list[RaceCard] = []  # characters; the one turned down stays here
        self.character: list[RaceCard] = []  # one at most, and secret until all have chosen
        # Confrontation cards in force, each with its actions left or the clock of its token.
        self.lasting: list[tuple[RaceCard, int]] = []

    def work_out_rules(self, box: Components, today: list[RaceCard]) -> None:
        """Add up the event, the character and the cards in force. A card's delay prevails."""
        self.rules = rules = box.rules.copy()
        cards = today + self.character
        for card, _ in self.lasting:
            cards.append(card)
            for action, delay in card.delays:
                rules[HELD_UP + action] += delay
        for card in cards:
            for rule, change in card.changes:
                speeds_up = change < 0 and is_time(rule)
                if not (speeds_up and rules[HELD_UP + rule - TIME]):
                    rules[rule] += change

    def wear_out_cards(self, action: int) -> bool:
        """Count an action, or -1 for time alone, against the cards in force. True if any ends."""
        kept: list[tuple[RaceCard, int]] = []
        for card, mark in self.lasting:
            if card.tu:
                if self.clock <= mark:
                    kept.append((card, mark))
            elif action not in card.moments:
                kept.append((card, mark))
            elif mark > 1:
                kept.append((card, mark - 1))
        ended = len(kept) < len(self.lasting)
        self.lasting = kept
        return ended

    def time_for(self, action: Action) -> int:
        time = action.time + self.rules[TIME + action.kind]
        return time if time > 0 else int(action.kind <= HITCHHIKE)  # no trip is instant

    def may(self, action: int, left: int) -> bool:
        """Whether an action at a brewery is allowed, and fits in the TU that are left."""
        return not self.rules[BANNED + action] and self.rules[TIME + action] <= left

    def most_to_offer(self, box: Components) -> int:
        """Beers for a lift: those carried, up to the limit, and no more than make it sure."""
        return max(0, min(self.tally[LOAD], box.offer_limit, 6 - self.rules[LIFT_FACES]))

    def may_cycle(self, level: int) -> bool:
        return level <= self.rules[BIKE_LIMIT] and not self.rules[BANNED + BIKE]

    def lift_faces(self, offer: int) -> int:
        return between(0, self.rules[LIFT_FACES] + offer, 6)

    def delay_faces(self) -> int:
        return between(0, self.rules[DELAY_FACES], 6)

    def wait_time(self) -> int:
        return max(1, self.rules[WAIT_TIME])

    def delay_time(self) -> int:
        return max(1, self.rules[DELAY_TIME])

    def taste_points(self, sort: int) -> int:
        return max(0, self.rules[TASTE_POINTS] + self.rules[SORT_POINTS + sort])

    def taste_level(self, box: Components, sort: int) -> int:
        return max(0, self.rules[TASTE_LEVEL] + box.sort_levels[sort])

    def room(self) -> int:
        """How many can be bought at once. A backpack that shrinks keeps what it holds."""
        free, limit = self.rules[CAPACITY] - self.tally[LOAD], self.rules[BUY_LIMIT]
        most = free if free < limit else limit
        return most if most > 0 else 0

    def change_level(self, box: Components, change: int) -> None:
        self.level = between(0, self.level + change, box.top_level)

    def sets(self, first: int) -> int:
        """Full sets of the four sorts, among the tallies that begin at `first`."""
        tally = self.tally
        return tally[first] and min(tally[first : first + 4])

    def pack(self, box: Components, sort: int, amount: int) -> None:
        """Put some of a sort into the backpack, or take them out."""
        self.tally[CARRIED + sort] += amount
        self.tally[LOAD] += amount
        self.points[FOR_BACKPACK] = (
            self.tally[LOAD] * box.carried_points + self.sets(CARRIED) * box.carried_set_points
        )

    def set_aside(self, sort: int) -> None:
        """For an Exchange. The backpack is scored afresh only when that is complete."""
        self.tally[CARRIED + sort] -= 1
        self.tally[LOAD] -= 1

    def give_up(self, box: Components, amount: int) -> None:
        """Part with some of the backpack, each time from the sort that there is most of."""
        for _ in range(min(amount, self.tally[LOAD])):
            most = 0
            for sort in (1, 2, 3):
                if self.tally[CARRIED + sort] >= self.tally[CARRIED + most]:
                    most = sort
            self.pack(box, most, -1)

    def meets(self, goal: RaceCard) -> bool:
        return not self.missing(goal)

    def met_among(self, goals: list[RaceCard]) -> list[RaceCard]:
        """The goals that the racer meets. It is asked after every action, so it stops early."""
        met: list[RaceCard] = []
        for goal in goals:
            for tally, least in goal.needs:
                if self.tally[tally] < least:
                    break
            else:
                if self.visited & goal.places == goal.places:
                    met.append(goal)
        return met

    def missing(self, goal: RaceCard) -> int:
        """How many steps are left to a goal."""
        steps = (goal.places & ~self.visited).bit_count()
        for tally, least in goal.needs:
            if self.tally[tally] < least:
                steps += least - self.tally[tally]
        return steps

    def copy(self) -> "Racer":
        other = Racer()
        other.place = self.place
        other.clock = self.clock
        other.level = self.level
        other.pedalled = self.pedalled
        other.visited = self.visited
        other.tasted = self.tasted
        other.bought = self.bought
        other.cheeses = self.cheeses
        other.trail = self.trail
        other.tally = self.tally.copy()
        other.points = self.points.copy()
        other.rules = self.rules.copy()
        other.hand = self.hand.copy()
        other.packet = self.packet.copy()
        other.passed = self.passed
        other.offer = self.offer.copy()
        other.character = self.character.copy()
        other.lasting = self.lasting.copy()
        return other
