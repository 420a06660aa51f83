"""Everything on the table during a race, and what each seat can know of it."""

from collections.abc import Hashable
from typing import Final

from ...engine.chance import Chance
from ...engine.game import Game
from ...engine.keys import fields
from ...engine.pieces import Card, Row, deal_afresh
from ...engine.state import State
from . import terms as t
from .cards import RaceCard
from .components import COLOURS, Action, Components
from .racer import Racer

# Fields that never change or only record the past, and so are no part of a key.
RECORDS: Final = frozenset({"box", "delays", "exchanges", "no_lifts"})


class Position(State):
    __slots__ = (
        "aboard", "action", "active", "box", "cast", "day", "deck", "delays", "discards", "dusk",
        "events", "exchanges", "no_lifts", "objective_pile", "open", "order", "partner", "passes",
        "phase", "picks", "queue", "racers", "reached", "starter", "swaps", "today",
    )  # fmt: skip

    def __init__(self, game: Game, box: Components) -> None:
        super().__init__(game)
        self.box = box
        self.racers: list[Racer] = []
        self.phase = t.ACT
        self.starter = 0
        self.active = 0  # whose turn it is
        self.order: list[int] = []  # of discs on one space, the earliest here is furthest back
        self.day = 0
        self.dusk = box.dusks[0]
        self.today: list[RaceCard] = []  # the day's event, if there is one
        self.reached = 0  # the places that anyone has visited, a bit each
        self.events: list[RaceCard] = []  # by day
        self.cast: list[RaceCard] = []  # the characters that nobody was dealt
        self.deck: list[RaceCard] = []  # and the Confrontation cards
        self.discards: list[RaceCard] = []  # every card played, even if still in force
        self.objective_pile: list[RaceCard] = []
        self.open: list[RaceCard] = []
        self.queue: list[RaceCard] = []
        self.picks = 0  # still to make from this packet
        self.action: Action = box.exchange  # the one announced, while a window is open
        self.passes = 0  # in a row, in that window
        self.aboard = False  # between a journey and the meeting at its end
        self.partner = -1
        self.swaps: list[tuple[int, int]] = []  # sorts given and taken, set aside until the end
        self.exchanges = 0
        self.delays = 0
        self.no_lifts = 0

    def key(self) -> Hashable:
        return fields(self, RECORDS)

    def scores(self) -> list[int]:
        return [sum(racer.points) for racer in self.racers]

    def name(self, seat: int) -> str:
        return COLOURS[seat]

    def time_today(self, racer: Racer) -> int:
        return racer.clock - self.dusk + self.box.days[self.day]

    def total(self, tally: int) -> int:
        return sum(racer.tally[tally] for racer in self.racers)

    def stats(self) -> dict[str, int]:
        return {
            "starter": self.starter,
            "exchanges": self.exchanges,
            "cards_played": len(self.discards),
            "rides": self.total(t.TRIPS + t.BIKE),
            "journeys": self.total(t.TRIPS + t.TRANSPORT),
            "lifts": self.total(t.TRIPS + t.HITCHHIKE),
            "delays": self.delays,
            "no_lifts": self.no_lifts,
            "visits": self.total(t.VISITS),
            "tastings": self.total(t.TASTINGS),
            "meetings": self.total(t.MEETINGS),
            "objectives": self.total(t.CLAIMED),
            "stranded": sum([self.over and racer.place != t.HOME for racer in self.racers]),
        }

    def measures(self, seat: int) -> Row:
        racer = self.racers[seat]
        row = {"day": self.day + 1, "clock": racer.clock, "level": racer.level}
        return row | {f"vp_{source}": racer.points[at] for at, source in enumerate(t.SOURCES)}

    def redeal(self, seat: int, chance: Chance) -> None:
        others = [racer for at, racer in enumerate(self.racers) if at != seat]
        piles = [racer.hand for racer in others] + [racer.packet for racer in others]
        # Cards that the seat handed on in the draft stay among those who picked from that packet.
        packets = list(self.racers[seat].passed) if seat >= 0 else []
        known = [set_aside(packet, piles) for packet in reversed(packets)]
        deal_afresh(chance, self.deck, *piles)
        for shares in known:
            deal_afresh(chance, [], *shares)
            for pile, share in zip(piles, shares, strict=True):
                pile += share
        unseen = [racer.offer for racer in others]
        if self.phase == t.CHARACTER:
            unseen += [racer.character for racer in others]
        deal_afresh(chance, self.cast, *unseen)

    def all_cards(self) -> list[Card]:
        piles = [self.deck, self.discards, self.cast, self.events]
        for racer in self.racers:
            piles += [racer.hand, racer.packet, racer.offer, racer.character]
        return [card for pile in piles for card in pile]

    def copy_position(self, other: "Position") -> None:
        self.copy_to(other)
        other.racers = [racer.copy() for racer in self.racers]
        other.phase = self.phase
        other.starter = self.starter
        other.active = self.active
        other.order = self.order.copy()
        other.day = self.day
        other.dusk = self.dusk
        other.today = self.today.copy()
        other.reached = self.reached
        other.events = self.events.copy()
        other.cast = self.cast.copy()
        other.deck = self.deck.copy()
        other.discards = self.discards.copy()
        other.objective_pile = self.objective_pile.copy()
        other.open = self.open.copy()
        other.queue = self.queue.copy()
        other.picks = self.picks
        other.action = self.action
        other.passes = self.passes
        other.aboard = self.aboard
        other.partner = self.partner
        other.swaps = self.swaps.copy()
        other.exchanges = self.exchanges
        other.delays = self.delays
        other.no_lifts = self.no_lifts


def set_aside(packet: tuple[RaceCard, ...], piles: list[list[RaceCard]]) -> list[list[RaceCard]]:
    """Take the cards of a packet out of the piles, and return each pile's share."""
    shares: list[list[RaceCard]] = [[] for _ in piles]
    for card in packet:
        for pile, share in zip(piles, shares, strict=True):
            if card in pile:
                pile.remove(card)
                share.append(card)
                break
    return shares
