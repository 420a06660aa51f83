"""How an election stands, and what each seat can see of it."""

from collections.abc import Hashable
from typing import Final

from ...engine.chance import Chance
from ...engine.declared.components import Zone
from ...engine.declared.layout import Layout
from ...engine.declared.secrets import redeal
from ...engine.game import Game
from ...engine.keys import fields
from ...engine.pieces import Card, Row
from ...engine.state import State
from . import narration
from .components import DEMOCRAT, REPUBLICAN, Components, ElectionCard

PLAY: Final = "play"
DISCARD: Final = "discard"
CAMPAIGN: Final = "campaign"
CONVENTION: Final = "running-mate"

ABOVE_CONVENTION: Final = 12
TIE: Final = 2

# Fields that never change or only record the past, and so are no part of a key.
RECORDS: Final = frozenset({"box", "convention_turn", "starter"})

# On a `tt.State` these are attributes of the class, which a compiled class cannot have.
ZONES: Final = Layout(
    strategy=Zone(seen_by="nobody"),
    hands=Zone(per="seat", seen_by="owner", source="strategy"),
    discarded=Zone(per="seat", seen_by="owner", source="strategy"),
    events=Zone(seen_by="nobody"),
    played=Zone(),
    spare_mates=Zone(per="side", seen_by="nobody"),
    offers=Zone(per="side", seen_by="owner", source="spare_mates"),
    picks=Zone(per="side", seen_by="owner", source="spare_mates"),
    mates=Zone(),
)


class Position(State):
    """Seat 0 is the Democrat, and a seat's party is `seat % 2`.

    The draw pile is three counters. Its cards are chosen from the unused ones as they are drawn.
    """

    __slots__ = (
        "above_convention", "active", "box", "campaigns", "convention_turn", "discarded",
        "discards", "events", "events_in_pile", "extra_campaigns", "hands", "last_turns", "markers",
        "mates", "offers", "phase", "picks", "played", "spare_mates", "starter", "strategy",
        "strategy_in_pile",
    )  # fmt: skip

    def __init__(self, game: Game, box: Components) -> None:
        super().__init__(game)
        self.box = box
        self.markers: list[int] = []
        self.hands: list[list[ElectionCard]] = []
        self.strategy: list[ElectionCard] = []  # every strategy card not yet drawn
        self.events: list[ElectionCard] = []  # and every event
        self.played: list[ElectionCard] = []  # face up
        self.discarded: list[list[ElectionCard]] = []  # face down, by seat
        self.strategy_in_pile = box.strategy_cards
        self.events_in_pile = box.event_cards
        self.above_convention = ABOVE_CONVENTION  # -1 once the convention is drawn
        self.spare_mates: list[list[ElectionCard]] = []  # these three are by party
        self.offers: list[list[ElectionCard]] = []
        self.picks: list[list[ElectionCard]] = []  # secret until both have picked
        self.mates: list[ElectionCard] = []  # none, or both parties'
        self.extra_campaigns = [0, 0]  # on each party's next turn
        self.starter = 0
        self.active = 0  # whose turn it is
        self.phase = PLAY
        self.discards = 0  # still to make this turn
        self.campaigns = 0
        self.last_turns = -1  # turns left once the draw pile is gone
        self.convention_turn = 0

    def cards_in_pile(self) -> int:
        return self.strategy_in_pile + self.events_in_pile + (self.above_convention >= 0)

    def democrat_votes(self) -> int:
        votes, worth = self.box.safe[DEMOCRAT], self.box.votes
        for state, marker in enumerate(self.markers):
            if marker >= 0:
                votes += worth[state]
        return votes

    def leader(self) -> int:
        lead = 2 * self.democrat_votes() - self.box.total_votes
        return TIE if lead == 0 else DEMOCRAT if lead > 0 else REPUBLICAN

    def key(self) -> Hashable:
        return fields(self, RECORDS)

    def scores(self) -> list[int]:
        votes = self.democrat_votes()
        return [votes, self.box.total_votes - votes] * (self.box.players // 2)

    def turns_left(self) -> int:
        """Counting this one. With `literal_ending` there may be one more."""
        if self.last_turns >= 0:
            return self.last_turns
        return -(-self.strategy_in_pile // (1 + self.box.discards)) + self.box.players

    # What can be seen.

    def name(self, seat: int) -> str:
        return self.box.parties[seat % 2] + (" PAC" if seat > 1 else "")

    def stats(self) -> dict[str, int]:
        return {
            "starter": self.starter,
            "events": self.box.event_cards - self.events_in_pile,
            "convention_turn": self.convention_turn,
        }

    def measures(self, seat: int) -> Row:
        return {"states": sum([(marker < 0) == seat % 2 for marker in self.markers])}

    def view(self, seat: int | None) -> Row:
        box = self.box
        party = -1 if seat is None else seat % 2
        return {
            "phase": self.phase,
            "active": self.active,
            "parties": list(box.parties),
            "states": [narration.track(box, at, marker) for at, marker in enumerate(self.markers)],
            "to_win": box.total_votes // 2 + 1,
            "hand": [] if seat is None else [box.face(card) for card in self.hands[seat]],
            "hand_sizes": [len(hand) for hand in self.hands],
            "discarded": [] if seat is None else [card.name for card in self.discarded[seat]],
            "played": [box.face(card) for card in self.played],
            "offer": [box.face(c) for c in self.offers[party]] if self.offered(party) else [],
            "pick": [box.face(card) for card in self.picks[party]] if party >= 0 else [],
            "running_mates": [box.face(card) for card in self.mates],
            "discards_left": self.discards,
            "campaigns_left": max(0, self.campaigns),
            "extra_campaigns": list(self.extra_campaigns),
            "draw_pile": self.cards_in_pile(),
            "events_in_pile": self.events_in_pile,
            "above_convention": self.above_convention,
            "turns_left": self.turns_left(),
        }

    def offered(self, party: int) -> bool:
        return party >= 0 and self.phase == CONVENTION and not self.picks[party]

    def redeal(self, seat: int, chance: Chance) -> None:
        redeal(ZONES, self, seat, chance)

    def all_cards(self) -> list[Card]:
        return ZONES.cards(self)

    def copy_position(self, other: "Position") -> None:
        self.copy_to(other)
        other.markers = self.markers.copy()
        other.hands = [hand.copy() for hand in self.hands]
        other.strategy = self.strategy.copy()
        other.events = self.events.copy()
        other.played = self.played.copy()
        other.discarded = [pile.copy() for pile in self.discarded]
        other.strategy_in_pile = self.strategy_in_pile
        other.events_in_pile = self.events_in_pile
        other.above_convention = self.above_convention
        other.spare_mates = [pile.copy() for pile in self.spare_mates]
        other.offers = [pile.copy() for pile in self.offers]
        other.picks = [pile.copy() for pile in self.picks]
        other.mates = self.mates.copy()
        other.extra_campaigns = self.extra_campaigns.copy()
        other.starter = self.starter
        other.active = self.active
        other.phase = self.phase
        other.discards = self.discards
        other.campaigns = self.campaigns
        other.last_turns = self.last_turns
        other.convention_turn = self.convention_turn
