"""How things stand: the teams, the piles and the ball, and who can play from there."""

from collections.abc import Hashable
from typing import Final

from ...engine.game import Game
from ...engine.pieces import Card, Move, Row, distinct
from ...engine.state import State
from . import narration
from .components import ATTACK, CLUBS, DEFENCE, MIDFIELD, WAIT, Components, PlayerCard
from .draft import Draft
from .duel import ROLLS
from .sheets import ZONES

DRAFT: Final = "draft"
OLDER: Final = 0
YOUNGER: Final = 1


def _as_number(cards: list[PlayerCard]) -> int:
    """Six bits for each card of the sheet, which count its copies: a draft has 62 at most."""
    number = 0
    for card in cards:
        number += 1 << 6 * card.number
    return number


class Position(State):
    """Nothing in it is secret."""

    __slots__ = (
        "action", "active", "ball", "box", "carrier", "choices", "draft", "ending", "expected",
        "goals", "holder", "idle", "keepers", "long_passes", "phase", "piles", "shots", "tackles",
        "teams", "zoned",
    )  # fmt: skip

    def __init__(self, game: Game, box: Components) -> None:
        super().__init__(game)
        self.box = box
        self.draft = Draft(box)
        self.keepers: list[PlayerCard | None] = [None, None]
        self.teams: list[list[PlayerCard]] = [[], []]  # cards not yet played, the keeper too
        self.zoned: list[list[list[PlayerCard]]] = []  # from kick-off, the same by seat and zone
        self.piles: list[list[PlayerCard]] = [[], []]  # the last card is on top
        self.phase = DRAFT
        self.choices: list[Move] = []  # found on the way to a decision, to see if there is one
        self.active = OLDER  # whose turn it is
        self.holder = YOUNGER  # who is in possession
        self.carrier: PlayerCard | None = None  # and the player who touched the ball last
        self.ball = MIDFIELD  # as seat 0 counts the zones
        self.action = WAIT  # the one that awaits a reaction
        self.idle = 0  # turns in a row without an action
        self.ending = ""
        self.goals = [0, 0]
        self.shots = [0, 0]
        self.expected = [0, 0]  # goals, in 36ths
        self.tackles = 0
        self.long_passes = 0

    def copy_position(self, other: "Position") -> None:
        self.copy_to(other)
        self.draft.copy_to(other.draft)
        other.keepers = self.keepers.copy()
        other.teams = [team.copy() for team in self.teams]
        other.zoned = [[own.copy(), middle.copy(), far.copy()] for own, middle, far in self.zoned]
        other.piles = [pile.copy() for pile in self.piles]
        other.phase = self.phase
        other.choices = self.choices.copy()
        other.active = self.active
        other.holder = self.holder
        other.carrier = self.carrier
        other.ball = self.ball
        other.action = self.action
        other.idle = self.idle
        other.ending = self.ending
        other.goals = self.goals.copy()
        other.shots = self.shots.copy()
        other.expected = self.expected.copy()
        other.tackles = self.tackles
        other.long_passes = self.long_passes

    def key(self) -> Hashable:
        """Only the lead counts, and of each pile only the top card."""
        blues, reds = self.top(0), self.top(1)
        drafting = self.phase == DRAFT
        return (
            self.winners if self.over else self.phase,
            self.seat,
            self.active,
            self.holder,
            self.ball,
            self.idle,
            self.goals[0] - self.goals[1],
            self.action.key,
            _as_number(self.teams[0]),
            _as_number(self.teams[1]),
            blues.number if blues else -1,
            reds.number if reds else -1,
            (_as_number(self.draft.deck), _as_number(self.draft.offer)) if drafting else None,
        )

    # Who can play.

    def zone(self, seat: int) -> int:
        """Where the ball is, as `seat` counts the zones."""
        return ATTACK - self.ball if seat else self.ball

    def top(self, seat: int) -> PlayerCard | None:
        pile = self.piles[seat]
        return pile[-1] if pile else None

    def keeper(self, seat: int) -> PlayerCard:
        keeper = self.keepers[seat]
        assert keeper is not None  # the draft gives each team one
        return keeper

    def take_places(self) -> None:
        """Sort each team into its zones, so that no turn has to search it."""
        self.zoned = [[[], [], []], [[], [], []]]
        for seat, zones in enumerate(self.zoned):
            for card in self.teams[seat]:
                for zone in card.zones:
                    zones[zone].append(card)

    def play_card(self, seat: int, card: PlayerCard) -> None:
        """Onto the discard pile. The keeper comes straight back, so never covers anyone."""
        if not card.keeper:
            self.teams[seat].remove(card)
            self.piles[seat].append(card)
            for zone in card.zones:
                self.zoned[seat][zone].remove(card)

    def use(self, seat: int, card: PlayerCard) -> None:
        """The top card acts again for nothing. Any other has to be played."""
        pile = self.piles[seat]
        if not pile or pile[-1] is not card:
            self.play_card(seat, card)

    def receivers(self, seat: int, zone: int) -> list[PlayerCard]:
        """The team's unplayed cards for a zone. Callers never change the list."""
        cards = self.zoned[seat][zone]
        return distinct(cards) if self.box.has_twins else cards

    def available(self, seat: int) -> list[PlayerCard]:
        """The cards that fit the ball's zone: the top of the pile first, if it does."""
        zone, pile = ATTACK - self.ball if seat else self.ball, self.piles[seat]
        cards = self.zoned[seat][zone]
        if pile and pile[-1].fits[zone]:
            cards = [pile[-1], *cards]
        return distinct(cards) if self.box.has_twins else cards

    def ball_moves(self, cards: list[PlayerCard]) -> list[Move]:
        """What each of some cards could do for the team in possession."""
        seat = self.holder
        zone, top, unplayed = self.zone(seat), self.top(seat), self.zoned[seat]
        midfield, attack = len(unplayed[MIDFIELD]), len(unplayed[ATTACK])  # who could receive
        moves: list[Move] = []
        for card in cards:
            # An unplayed card is in those counts, but cannot receive its own pass.
            to_attack = attack > 1 or attack > (card is not top and card.fits[ATTACK])
            shot = card.shots[zone]
            if shot is not None:
                moves.append(shot)
            if zone == MIDFIELD:
                if to_attack:
                    moves.append(card.passes[ATTACK])
                moves.append(card.passes[DEFENCE])  # the keeper is always there for it
            elif midfield > 1 or midfield > (card is not top and card.fits[MIDFIELD]):
                moves.append(card.passes[MIDFIELD])
            if zone == DEFENCE and to_attack and not card.forward:
                moves.append(card.long_pass)
        return moves

    def has_forward(self, seat: int) -> bool:
        """Whether a midfielder or striker is left. A top card counts while it fits the zone."""
        for card in self.teams[seat]:
            if card.forward:
                return True
        top = self.top(seat)
        return top is not None and top.forward and top.fits[self.zone(seat)]

    # What can be seen.

    def scores(self) -> list[int]:
        return self.goals.copy()

    def name(self, seat: int) -> str:
        return CLUBS[seat]

    def stats(self) -> dict[str, int]:
        return {
            "shots": self.shots[0] + self.shots[1],
            "goals": self.goals[0] + self.goals[1],
            "tackles": self.tackles,
            "long_passes": self.long_passes,
            "starter": OLDER,
        }

    def measures(self, seat: int) -> Row:
        return {
            "zone": self.zone(seat),
            "possession": int(seat == self.holder),
            "shots": self.shots[seat],
            "expected_goals": self.expected[seat] / ROLLS,
            "cards_played": len(self.piles[seat]),
        }

    def view(self, seat: int | None) -> Row:
        draft, action = self.draft, self.action
        return {
            "phase": self.phase,
            "active": self.active,
            "offer": narration.faces(draft.offer),
            "deck": len(draft.deck),
            "undrafted": narration.faces(draft.deck),
            "field_places": list(draft.field_places),
            "keeper_places": list(draft.keeper_places),
            "teams": [narration.faces(team) for team in self.teams],
            "piles": [narration.faces(pile) for pile in self.piles],
            "ball": self.ball,
            "zones": [ZONES[self.zone(side)] for side in (0, 1)],
            "possession": self.holder,
            "carrier": self.carrier.name if self.carrier else None,
            "action": {"kind": action.kind, "card": action.card.face()} if action.card else None,
            "idle_turns": self.idle,
            "shots": list(self.shots),
            "expected_goals": [rolls / ROLLS for rolls in self.expected],
            "ending": self.ending,
        }

    def all_cards(self) -> list[Card]:
        draft = self.draft
        piles = [draft.deck, draft.offer, *self.teams, *self.piles]
        return [card for pile in piles for card in pile]
