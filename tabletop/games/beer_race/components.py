"""What is in the box: the map, the numbers, the cards and every move, built once and shared."""

from typing import Any, Final

from ...engine.pieces import Fixed, Move, Row, Rows, copies
from ...support.errors import TabletopError
from ...support.words import counted
from . import terms as t
from .cards import RaceCard
from .sheets import CARDS, LIMITS, OBJECTIVES
from .theme import reword

MAX_PLACES: Final = 60  # so that a set of places fits a machine word
MAX_BUY: Final = 9
MAX_SWAPS: Final = 3
CHARACTERS_OFFERED: Final = 2
MAJORITY_POINTS: Final = 5
UNPLAYED_POINTS: Final = 1
SHORT_HAND: Final = 4
HANDS: Final = {2: 8, 3: 7, 4: 6}
COLOURS: Final = ("Blue", "Red", "Green", "Gold")
VERBS: Final = ("Cycle", "Take public transport", "Hitchhike")


class Action(Fixed):
    """What a move sets out to do. It waits here while Confrontation cards are played."""

    def __init__(self, kind: int, to: int = -1, time: int = 0, amount: int = 0) -> None:
        self.kind = kind
        self.to = to
        self.time = time  # as printed on the route
        self.amount = amount  # bought or offered; for a tasting aboard, the sort


class Departures(Fixed):
    """The trips out of a place by one way of travelling."""

    def __init__(self, trips: list[Move]) -> None:
        self.trips = trips
        self.longest: int = max([trip.data.time for trip in trips], default=0)

    def within(self, time: int) -> list[Move]:
        if self.longest <= time:
            return self.trips
        return [trip for trip in self.trips if trip.data.time <= time]


class Place(Fixed):
    def __init__(self, number: int, row: Row) -> None:
        self.number = number
        self.bit = 1 << number
        self.row = row
        self.name: str = row["name"]
        self.sort = t.SORTS.index(row["sort"])
        self.region = t.REGIONS.index(row["region"])
        self.points: int = row["points"]
        self.cheese = bool(row["cheese"])
        self.start = Move("start", f"Start in {self.name}", target=number, key=f"start:{self.name}")
        self.legs: list[Action] = []  # each way out, with nothing offered
        self.trips: list[Move] = []  # the same as moves, with every offer
        self.rides = self.journeys = Departures([])
        self.lifts: list[Departures] = []  # by the most that the hitchhiker may offer

    def draw_up_departures(self, offer_limit: int) -> None:
        trips = sorted(self.trips, key=lambda trip: trip.data.amount)
        self.rides = Departures([trip for trip in trips if trip.data.kind == t.BIKE])
        self.journeys = Departures([trip for trip in trips if trip.data.kind == t.TRANSPORT])
        lifts = [trip for trip in trips if trip.data.kind == t.HITCHHIKE]
        for most in range(offer_limit + 1):
            self.lifts.append(Departures([trip for trip in lifts if trip.data.amount <= most]))


class Components(Fixed):
    def __init__(self, players: int, options: dict[str, Any], sheets: dict[str, Rows]) -> None:
        self.players = players
        self.rivals = [[s for s in range(players) if s != seat] for seat in range(players)]
        self.theme: str = options["theme"]
        self.short: bool = options["short"]
        self.confrontation: bool = options["confrontation"]
        self.draft: bool = options["draft"] and self.confrontation
        self.hand_size = (SHORT_HAND if self.short else HANDS[players]) * self.confrontation

        numbers: dict[str, int] = {row["name"]: row["value"] for row in sheets["numbers"]}
        if missing := [name for name in LIMITS if name not in numbers]:
            raise TabletopError(f"The numbers sheet has no row for: {', '.join(missing)}.")
        self.numbers = numbers
        self.rules = [0] * t.RULES
        for name, (rule, _) in t.ADJUSTABLE.items():
            self.rules[rule] = numbers[name]
        days = ["short day 1", "short day 2"] if self.short else ["day 1", "day 2", "day 3"]
        self.days = [numbers[day] for day in days]
        self.dusks = [sum(self.days[: day + 1]) for day in range(len(days))]  # on the race clock
        self.last_day = len(days) - 1
        self.sort_levels = [numbers[f"{sort} level"] for sort in t.SORTS]
        self.pedal_time = numbers["pedal time"]
        self.offer_limit = numbers["offer limit"]
        self.late_level = numbers["late level"]
        self.late_time = numbers["late time"]
        self.top_level = numbers["top level"]
        self.variety_points = numbers["variety points"]
        self.carried_points = numbers["carried points"]
        self.carried_set_points = numbers["carried set points"]
        self.track_length = numbers["track length"]
        self.open_objectives = numbers["open objectives"]
        self.queued_objectives = numbers["queued objectives"]
        self.away_penalty = numbers["away penalty"]
        self.loner_penalty = numbers["loner penalty"]

        if not players < len(sheets["places"]) <= MAX_PLACES:
            raise TabletopError(f"The map must have from {players + 1} to {MAX_PLACES} places.")
        self.places = [Place(number, row) for number, row in enumerate(sheets["places"])]
        self.place_at = {place.name: place.number for place in self.places}
        self._lay_routes(sheets["routes"])

        self.cards = CARDS.cards(sheets["cards"], sheets, RaceCard)
        self.objectives = OBJECTIVES.cards(sheets["objectives"], sheets, RaceCard)
        for card in self.cards + self.objectives:
            card.text = self.say(card.text)
            for effect in card.effects:
                if effect.name == "visit":
                    card.places |= 1 << self.place_at[effect.word]
        self.deck = [card for card in copies(self.cards) if card.moments and self.confrontation]
        self.has_copies = len(set(self.deck)) < len(self.deck)
        self.events = copies(self.cards, "event") if options["events"] else []
        self.cast = copies(self.cards, "character") if options["characters"] else []
        self.race_objectives = copies(self.objectives, "race")
        self.final_objectives = copies(self.objectives, "final")
        self._check_piles(options)
        # By action: whether any card at all suits the racer who takes it, or suits a rival.
        actions = range(len(t.ACTIONS))
        self.can_help = [any([at in card.helps for card in self.deck]) for at in actions]
        self.can_harm = [any([at in card.harms for card in self.deck]) for at in actions]

        self.sorts = [self.say(f"a {name} beer").removeprefix("a ") for name in t.SORT_NAMES]
        self.taste = Move("taste", self.say("Taste the beer"), data=Action(t.TASTE), key="taste")
        self.cheese = Move("cheese", "Buy cheese", data=Action(t.CHEESE), key="cheese")
        self.buys = [self._buy(amount) for amount in range(1, MAX_BUY + 1)]
        self.rest = Move("rest", "Stop for the day")
        self.decline = Move("pass", "Play no card")
        self.tastes_aboard = [self._taste_aboard(sort) for sort in range(4)]
        self.no_taste = Move("pass", "Taste nothing aboard", key="pass:aboard")
        self.partners = [
            Move("partner", f"Exchange with {COLOURS[seat]}", target=seat)
            for seat in range(players)
        ]
        self.swaps = [[self._swap(give, take) for take in range(4)] for give in range(4)]
        self.done = Move("done", "Finish the Exchange")
        self.exchange = Action(t.EXCHANGE)

    def say(self, text: str) -> str:
        """`text` in the words of the theme."""
        return reword(text, self.theme)

    def count(self, beers: int) -> str:
        return self.say(counted(beers, "beer"))

    def _buy(self, amount: int) -> Move:
        action = Action(t.BUY, amount=amount)
        return Move("buy", f"Buy {self.count(amount)}", data=action, key=f"buy:{amount}")

    def _taste_aboard(self, sort: int) -> Move:
        label, action = f"Taste a {self.sorts[sort]} aboard", Action(t.TASTE, amount=sort)
        return Move("taste", label, data=action, key=f"taste:{t.SORTS[sort]}")

    def _swap(self, give: int, take: int) -> Move:
        label = f"Give a {self.sorts[give]} for a {self.sorts[take]}"
        key = f"exchange:{t.SORTS[give]}:{t.SORTS[take]}"
        return Move("exchange", label, data=(give, take), key=key)

    def _lay_routes(self, routes: Rows) -> None:
        joined: set[tuple[int, int]] = set()
        for row in routes:
            one, other = self.place_at[row["from"]], self.place_at[row["to"]]
            if (one, other) in joined:
                raise TabletopError(f"Two routes join {row['from']} and {row['to']}. Keep one.")
            for start, end in ((one, other), (other, one)):
                joined.add((start, end))
                for way, time in enumerate([row["bike"], row["transport"], row["hitchhike"]]):
                    if time:
                        self._lay_leg(self.places[start], self.places[end], way, time)
        for place in self.places:
            place.draw_up_departures(self.offer_limit)
        reached = [t.HOME]
        for at in reached:
            for leg in self.places[at].legs:
                if leg.to not in reached:
                    reached.append(leg.to)
        if cut_off := [place.name for place in self.places if place.number not in reached]:
            raise TabletopError(f"No route leads from the start to: {', '.join(cut_off)}.")

    def _lay_leg(self, start: Place, end: Place, way: int, time: int) -> None:
        for offer in range(1 + self.offer_limit * (way == t.HITCHHIKE)):
            label, key = f"{VERBS[way]} to {end.name}", f"{t.ACTIONS[way]}:{end.name}"
            action = Action(way, end.number, time, offer)
            if offer:
                label, key = f"{label}, offering {self.count(offer)}", f"{key}:{offer}"
            else:
                start.legs.append(action)
            move = Move(t.ACTIONS[way], label, target=end.number, data=action, key=key)
            start.trips.append(move)

    def _check_piles(self, options: dict[str, Any]) -> None:
        for option, pile, needed, what in (
            ("confrontation", self.deck, self.players * self.hand_size, "Confrontation cards"),
            ("events", self.events, len(self.days), "events"),
            ("characters", self.cast, self.players * CHARACTERS_OFFERED, "characters"),
        ):
            if options[option] and len(pile) < needed:
                raise TabletopError(
                    f"The deck is too small: it has {len(pile)} {what}, and needs {needed}. "
                    f"Add some, or set {option} to false."
                )
