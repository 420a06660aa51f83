"""How things stand: the clubs, the Marketplace and the league, and how cards change hands."""

from collections.abc import Hashable
from typing import Final

from ...engine.chance import Chance
from ...engine.game import Game
from ...engine.keys import fields
from ...engine.pieces import Card, Move, Row
from ...engine.state import State
from . import narration, views
from .club import Club
from .components import FACE_UP, NO_CLUB, PILES, Components, SeasonCard
from .matchday import DRAW, WIN

# Phases. A card that asks a question makes its phrase the phase: "scrap", "sign", "red" and so on.
CLUB: Final = "club"
MATCH: Final = "match"  # steps 1 and 2 of a turn
SPEND: Final = "spend"  # step 3
KEEP: Final = "keep"
HAND_OVER: Final = "hand over"  # step 6, which waits for the new Line-Up's questions

LEADER_FROM: Final = 10

# Fields that never change or only record the past, and so are no part of a key.
RECORDS: Final = frozenset({"box", "record", "scrapped"})


class Position(State):
    """Nothing is secret: Line-Ups are face up, and each Bench and pile is a bag."""

    __slots__ = (
        "active", "box", "clubs", "drawn", "fixtures", "gaps", "held", "incidents", "limit",
        "market", "money", "phase", "piles", "played", "scrapped", "starter", "step", "to_do",
    )  # fmt: skip

    def __init__(self, game: Game, box: Components) -> None:
        super().__init__(game)
        self.box = box
        self.clubs: list[Club] = []
        self.fixtures: list[list[Move]] = []  # by seat: a match against each rival
        self.piles: list[list[SeasonCard]] = []
        self.market: list[SeasonCard | None] = []  # five spaces for each pile
        self.gaps: list[int] = []  # the spaces emptied this turn
        self.scrapped: list[SeasonCard] = []
        self.incidents: list[SeasonCard] = []  # not yet drawn
        self.drawn: list[SeasonCard] = []  # one for each mark that has been reached
        self.held: SeasonCard | None = None  # drawn on turn, and applied after the draft
        self.to_do: list[tuple[int, str, int]] = []  # a stack of seats, phrases and their numbers
        self.phase = CLUB
        self.step = CLUB  # the phase to go back to when `to_do` is done
        self.limit = 0  # the number in the phrase being asked
        self.starter = 0
        self.active = 0  # whose turn it is
        self.money = 0
        self.played = False  # whether this turn has had its match

    def copy_position(self, other: "Position") -> None:
        self.copy_to(other)
        other.clubs = [club.copy() for club in self.clubs]
        other.fixtures = [moves.copy() for moves in self.fixtures]
        other.piles = [pile.copy() for pile in self.piles]
        other.market = self.market.copy()
        other.gaps = self.gaps.copy()
        other.scrapped = self.scrapped.copy()
        other.incidents = self.incidents.copy()
        other.drawn = self.drawn.copy()
        other.held = self.held
        other.to_do = self.to_do.copy()
        other.phase = self.phase
        other.step = self.step
        other.limit = self.limit
        other.starter = self.starter
        other.active = self.active
        other.money = self.money
        other.played = self.played

    # The league.

    def gate_receipts(self, home: Club, away: Club) -> int:
        return home.gate() + self.leads(away)

    def leads(self, club: Club) -> bool:
        """Whether a club counts as the league leader."""
        for other in self.clubs:
            if other.points > club.points:
                return False
        return club.points >= LEADER_FROM

    # The Marketplace.

    def within(self, money: int, spaces: list[SeasonCard | None]) -> list[SeasonCard]:
        cards: list[SeasonCard] = []
        for card in spaces:
            if card is not None and card.cost <= money and card not in cards:
                cards.append(card)
        return cards

    def acquire(self, club: Club, card: SeasonCard, verb: str) -> None:
        at = self.market.index(card)
        self.market[at] = None
        self.gaps.append(at)
        club.gain(card)
        if self.log:
            narration.card(self.log, "buy", club, f"{verb} {card}.", card)
            self.log.used(club.seat, card)

    def fill_market(self, chance: Chance) -> None:
        for at in self.gaps:
            pile = at // FACE_UP
            if self.piles[pile]:
                self.market[at] = chance.draw(self.piles[pile], PILES[pile])
        self.gaps.clear()

    def scrap(self, club: Club, card: SeasonCard, from_changing_room: bool) -> None:
        if from_changing_room:
            club.changing_room.remove(card)
        else:
            club.take(card)
        club.size -= 1
        self.scrapped.append(card)
        if self.log:
            narration.card(self.log, "scrap", club, f"scraps {card}.", card)

    # What can be seen.

    def key(self) -> Hashable:
        return fields(self, RECORDS)

    def scores(self) -> list[int]:
        return [club.points for club in self.clubs]

    def name(self, seat: int) -> str:
        return narration.name(self.clubs[seat])

    def stats(self) -> dict[str, int]:
        draws = sum([club.record[DRAW] for club in self.clubs]) // 2
        return {
            "starter": self.starter,
            "matches": sum([club.record[WIN] for club in self.clubs]) + draws,
            "drawn_matches": draws,
            "incidents": len(self.drawn),
            "scrapped": len(self.scrapped),
        }

    def measures(self, seat: int) -> Row:
        return views.averages(self.clubs[seat])

    def view(self, seat: int | None) -> Row:
        box, opened = self.box, self.clubs[-1].badge != NO_CLUB
        faces = [None if card is None else card.face() for card in self.market]
        return {
            "phase": self.phase,
            "active": self.active if opened else self.seat,
            "target": box.target,
            "solo": box.solo,
            "money": self.money,
            "played": self.played,
            "clubs": [views.sheet(club, self.leads(club)) for club in self.clubs],
            "market": [
                {
                    "name": name,
                    "left": len(self.piles[at]),
                    "cards": faces[at * FACE_UP :][:FACE_UP],
                }
                for at, name in enumerate(PILES)
            ],
            "marks": list(box.marks),
            "incidents": [card.face() for card in self.drawn],
            "held": None if self.held is None else self.held.face(),
            "scrapped": [card.name for card in self.scrapped],
        }

    def all_cards(self) -> list[Card]:
        cards: list[Card | None] = [*self.market, *self.scrapped, *self.incidents, *self.drawn]
        for pile in self.piles:
            cards += pile
        for club in self.clubs:
            cards += [*club.deck(), club.stadium, club.formation]
        return [card for card in cards if card is not None]
