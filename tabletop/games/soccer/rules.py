"""The rules of Stupid Little Soccer Game."""

from typing import Final

from ...engine.chance import Chance
from ...engine.game import Game
from ...engine.pieces import Card, Move, Row, distinct
from ...engine.state import State
from . import telling
from .box import (
    ATTACK,
    CLUBS,
    DEFENCE,
    DEFEND,
    LONG_PASS,
    MIDFIELD,
    NO_REACTION,
    PASS,
    RESULTS,
    WAIT,
    Box,
    Footballer,
    strength,
)
from .draft import Draft
from .duel import ROLLS, beats, winning_rolls
from .sheets import ZONES

DRAFT: Final = "draft"
ACTION: Final = "action"
SECOND_ACTION: Final = "second action"
REACTION: Final = "reaction"
RECEIVE: Final = "receive"

OLDER: Final = 0
YOUNGER: Final = 1
IDLE_TURNS: Final = 4  # two full rounds


class Fixture(State):
    """The draft and the match. Nothing in it is secret, and the draft counts as no turns."""

    __slots__ = (
        "action", "active", "ball", "box", "carrier", "choices", "draft", "ending", "expected",
        "goals", "holder", "idle", "keepers", "long_passes", "phase", "piles", "shots", "tackles",
        "teams",
    )  # fmt: skip

    def __init__(self, game: Game, box: Box) -> None:
        super().__init__(game)
        self.box = box
        self.draft = Draft(box)
        self.keepers: list[Footballer | None] = [None, None]
        self.teams: list[list[Footballer]] = [[], []]  # cards not yet played, the keeper too
        self.piles: list[list[Footballer]] = [[], []]  # the last card is on top
        self.phase = DRAFT
        self.choices: list[Move] = []  # found on the way to a decision, to see if there is one
        self.active = OLDER  # whose turn it is
        self.holder = YOUNGER  # who is in possession
        self.carrier: Footballer | None = None  # and the player who touched the ball last
        self.ball = MIDFIELD  # as seat 0 counts the zones
        self.action = WAIT  # the one that awaits a reaction
        self.idle = 0  # turns in a row without an action
        self.ending = ""
        self.goals = [0, 0]
        self.shots = [0, 0]
        self.expected = [0, 0]  # goals, in 36ths
        self.tackles = 0
        self.long_passes = 0

    def setup(self, chance: Chance) -> None:
        self.draft.turn_up(chance)
        self.choices = self.draft.choices(OLDER)

    def moves(self) -> list[Move]:
        return self.choices

    def apply(self, move: Move, chance: Chance) -> None:
        if self.phase == DRAFT:
            self.buy(move, chance)
        elif self.phase == REACTION:
            self.resolve(move.card, chance)
        elif self.phase == RECEIVE:
            self.receive(move.card)
        elif move.card is None:
            if self.phase == ACTION:
                self.idle += 1
            if self.log:
                telling.waits(self.log, self.seat, self.seat == self.holder, self.ball)
            self.next_turn()
        else:
            self.act(move, chance)

    # Buying players.

    def buy(self, move: Move, chance: Chance) -> None:
        self.share_out(move, False)
        while self.draft.places():
            self.seat = self.active = 1 - self.seat
            self.draft.turn_up(chance)
            self.choices = self.draft.choices(self.seat)
            if len(self.choices) > 1:
                return
            self.share_out(self.choices[0], True)
        if self.log:
            telling.kick_off(self.log, YOUNGER)
        if not self.begin_turn(YOUNGER):
            self.next_turn()

    def share_out(self, move: Move, forced: bool) -> None:
        taken, left = self.draft.split(move)
        for card in taken:
            self.sign(self.seat, card)
        for card in left:
            self.sign(1 - self.seat, card)
        if self.log:
            telling.draft(self.log, self.seat, taken, left, forced)

    def sign(self, seat: int, card: Footballer) -> None:
        self.draft.fill_place(seat, card)
        self.teams[seat].append(card)
        if card.keeper:
            self.keepers[seat] = card

    # Who can play.

    def zone(self, seat: int) -> int:
        """Where the ball is, as `seat` counts the zones."""
        return ATTACK - self.ball if seat else self.ball

    def top(self, seat: int) -> Footballer | None:
        pile = self.piles[seat]
        return pile[-1] if pile else None

    def keeper(self, seat: int) -> Footballer:
        keeper = self.keepers[seat]
        assert keeper is not None  # the draft gives each team one
        return keeper

    def receivers(self, seat: int, zone: int) -> list[Footballer]:
        """The team's unplayed cards for a zone."""
        cards = [card for card in self.teams[seat] if card.fits[zone]]
        return distinct(cards) if self.box.has_twins else cards

    def available(self, seat: int) -> list[Footballer]:
        """The cards that fit the ball's zone: the top of the pile first, if it does."""
        zone, top = self.zone(seat), self.top(seat)
        cards = self.receivers(seat, zone)
        if top is not None and top.fits[zone]:
            if top in cards:
                cards.remove(top)
            cards.insert(0, top)
        return cards

    def can_reach(self, zone: int, passer: Footballer) -> bool:
        """Whether the passer would leave an unplayed team-mate to receive the ball in `zone`."""
        unplayed = passer is not self.top(self.holder)  # so one such card is the passer
        for card in self.teams[self.holder]:
            if unplayed and card is passer:
                unplayed = False
            elif card.fits[zone]:
                return True
        return False

    def ball_moves(self, cards: list[Footballer]) -> list[Move]:
        """What each of some cards could do for the team in possession."""
        zone = self.zone(self.holder)
        moves: list[Move] = []
        for card in cards:
            shot = card.shots[zone]
            if shot is not None:
                moves.append(shot)
            if zone == MIDFIELD:
                if self.can_reach(ATTACK, card):
                    moves.append(card.passes[ATTACK])
                moves.append(card.passes[DEFENCE])  # the keeper is always there for it
            elif self.can_reach(MIDFIELD, card):
                moves.append(card.passes[MIDFIELD])
            if zone == DEFENCE and not card.forward and self.can_reach(ATTACK, card):
                moves.append(card.long_pass)
        return moves

    def reactors(self) -> list[Footballer]:
        seat, kind = 1 - self.active, self.action.kind
        return self.available(seat) if kind in (DEFEND, LONG_PASS) else [self.keeper(seat)]

    def play_card(self, seat: int, card: Footballer) -> None:
        """Onto the discard pile. The keeper comes straight back, so never covers anyone."""
        if not card.keeper:
            self.teams[seat].remove(card)
            self.piles[seat].append(card)

    def use(self, seat: int, card: Footballer) -> None:
        if card is not self.top(seat):
            self.play_card(seat, card)

    # A turn.

    def act(self, move: Move, chance: Chance) -> None:
        seat = self.seat
        card: Footballer = move.card
        self.use(seat, card)
        self.idle = 0
        if seat == self.holder:
            self.carrier = card
        if self.log:
            telling.action(self.log, seat, move, self.zone(seat), self.ball)
        if move.kind == PASS:
            self.send_ball(move.target)
            return
        self.action = move
        self.choices = [reactor.react for reactor in self.reactors()]
        if self.choices:
            self.choices.append(NO_REACTION)
            self.phase, self.seat = REACTION, 1 - seat
        else:
            self.resolve(None, chance)

    def resolve(self, reactor: Footballer | None, chance: Chance) -> None:
        """Roll against the reaction. With none, the action succeeds and nobody rolls."""
        seat, value = self.active, strength(self.action)
        success, die, reply = True, 0, 0
        if reactor is not None:
            die, reply = chance.roll(6, seat), chance.roll(6, 1 - seat)
            success = beats(value + die, reactor.defence + reply)
        chance.announce(RESULTS[self.action.kind][0 if success else 1])
        if self.log:
            dice = [die, reply] if reactor else []
            telling.contest(self.log, seat, self.action, value, reactor, dice, success, self.ball)
        self.carry_out(reactor, success)

    def carry_out(self, reactor: Footballer | None, success: bool) -> None:
        seat = self.seat = self.active
        action, self.action = self.action, WAIT
        if reactor is not None:
            self.use(1 - seat, reactor)
        if action.kind == DEFEND:
            self.tackles += 1
            if success:
                self.win_ball(action.card)
                return
            self.carrier = reactor
        elif action.kind == LONG_PASS:
            self.long_passes += 1
            if success:
                self.send_ball(ATTACK)
                return
            self.holder, self.carrier = 1 - seat, reactor
        else:
            self.shots[seat] += 1
            self.expected[seat] += (
                winning_rolls(strength(action) - reactor.defence) if reactor else ROLLS
            )
            self.goals[seat] += int(success)
            self.holder, self.carrier = 1 - seat, self.keeper(1 - seat)
            self.ball = DEFENCE if seat else ATTACK
        self.next_turn()

    def win_ball(self, card: Footballer) -> None:
        self.holder, self.carrier = self.seat, card
        self.phase = SECOND_ACTION
        if not self.has_forward(self.seat):
            self.full_time("no forwards")
            self.end_turn()
        elif not self.offer_actions(self.ball_moves([card])):
            self.next_turn()

    def send_ball(self, zone: int) -> None:
        self.ball = ATTACK - zone if self.seat else zone
        self.phase, self.carrier = RECEIVE, None
        receivers = self.receivers(self.seat, zone)
        if len(receivers) == 1:
            self.receive(receivers[0])
        else:
            self.choices = [card.receive for card in receivers]

    def receive(self, card: Footballer) -> None:
        self.play_card(self.seat, card)
        self.carrier = card
        if self.log:
            telling.receives(self.log, self.seat, card, self.zone(self.seat), self.ball)
        self.next_turn()

    def next_turn(self) -> None:
        """End this turn, and any after it in which there is nothing to decide."""
        while True:
            if self.idle >= IDLE_TURNS and not self.over:
                self.full_time("nobody acts")
            self.end_turn()
            if self.over or self.begin_turn(1 - self.active):
                return

    def begin_turn(self, seat: int) -> bool:
        """False if the turn is over as soon as it starts."""
        self.seat = self.active = seat
        self.phase = ACTION
        cards = self.available(seat)
        if seat != self.holder:
            actions = [card.defend for card in cards if not card.keeper]
        elif not self.has_forward(seat):
            self.full_time("no forwards")
            return False
        elif not cards:
            self.lose_ball()
            return False
        else:
            actions = self.ball_moves(cards)
        if self.offer_actions(actions):
            return True
        self.idle += 1
        if self.log:
            telling.cannot_act(self.log, seat, seat == self.holder, self.zone(seat), self.ball)
        return False

    def offer_actions(self, actions: list[Move]) -> bool:
        """False if there are none, and so nothing to decide."""
        self.choices = [*actions, WAIT]
        return bool(actions)

    def lose_ball(self) -> None:
        if not self.available(1 - self.seat):
            self.full_time("empty zone")
            return
        self.holder, self.carrier = 1 - self.seat, None
        self.idle += 1
        if self.log:
            telling.loses_ball(self.log, self.seat, self.zone(self.seat), self.ball)

    # The end of the match.

    def has_forward(self, seat: int) -> bool:
        """Whether a midfielder or striker is left. A top card counts while it fits the zone."""
        for card in self.teams[seat]:
            if card.forward:
                return True
        top = self.top(seat)
        return top is not None and top.forward and top.fits[self.zone(seat)]

    def full_time(self, ending: str) -> None:
        self.ending = ending
        blues, reds = self.goals
        self.finish(() if blues == reds else (0,) if blues > reds else (1,))
        if self.log:
            telling.full_time(self.log, ending, self.seat, self.goals, self.ball)

    def scores(self) -> list[int]:
        return self.goals.copy()

    # Exact odds.

    def results(self, move: Move) -> tuple[str, ...]:
        return self.contest() if move.kind == "react" else RESULTS.get(move.kind, ())

    def contest(self) -> tuple[str, ...]:
        return RESULTS[self.action.kind] if self.phase == REACTION else ()

    def assumed_reply(self) -> Move | None:
        return self.best_reactor().react if self.phase == REACTION else None

    def best_reactor(self) -> Footballer:
        return max(self.reactors(), key=lambda card: card.defence)

    # What can be seen.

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
            "offer": telling.faces(draft.offer),
            "deck": draft.places() - len(draft.offer),
            "undrafted": telling.faces(draft.keepers + draft.outfield),
            "field_places": list(draft.field_places),
            "keeper_places": list(draft.keeper_places),
            "teams": [telling.faces(team) for team in self.teams],
            "piles": [telling.faces(pile) for pile in self.piles],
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
        piles = [draft.keepers, draft.outfield, draft.offer, *self.teams, *self.piles]
        return [card for pile in piles for card in pile]

    def copy(self) -> "Fixture":
        other = Fixture(self.game, self.box)
        self.copy_to(other)
        self.draft.copy_to(other.draft)
        other.keepers = self.keepers.copy()
        other.teams = [team.copy() for team in self.teams]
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
        return other
