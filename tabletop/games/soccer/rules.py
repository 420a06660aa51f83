"""The rules of Stupid Little Soccer Game."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move
from . import narration
from .components import (
    ATTACK,
    DEFENCE,
    DEFEND,
    LONG_PASS,
    NO_REACTION,
    PASS,
    RESULTS,
    TAKE_BOTH,
    WAIT,
    PlayerCard,
    strength,
)
from .duel import ROLLS, beats, winning_rolls
from .position import DRAFT, OLDER, YOUNGER, Position

ACTION: Final = "action"
SECOND_ACTION: Final = "second action"
REACTION: Final = "reaction"
RECEIVE: Final = "receive"

IDLE_TURNS: Final = 4  # two full rounds


class Fixture(Position):
    """The draft and the match. The draft counts as no turns."""

    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        self.draft.make_deck(self.box, chance)
        self.draft.turn_up(chance)
        self.choices = self.draft.choices(OLDER)

    def moves(self) -> list[Move]:
        return self.choices

    def apply(self, move: Move, chance: Chance) -> None:
        phase = self.phase
        if phase == DRAFT:
            self.buy(move, chance)
        elif phase == REACTION:
            self.resolve(move.card, chance)
        elif phase == RECEIVE:
            self.receive(move.card)
        elif move.card is None:
            if phase == ACTION:
                self.idle += 1
            if self.log:
                narration.waits(self.log, self.seat, self.seat == self.holder, self.ball)
            self.next_turn()
        else:
            self.act(move, chance)

    # Buying players.

    def buy(self, move: Move, chance: Chance) -> None:
        self.share_out(move, False)
        while self.draft.deck:
            self.draft.turn_up(chance)
            self.seat = self.active = 1 - self.seat
            self.choices = self.draft.choices(self.seat)
            if len(self.choices) > 1:
                return
            self.share_out(self.choices[0], True)
        self.take_places()
        if self.log:
            narration.kick_off(self.log, YOUNGER)
        if not self.begin_turn(YOUNGER):
            self.next_turn()

    def share_out(self, move: Move, forced: bool) -> None:
        draft, seat = self.draft, self.seat
        if self.log:
            taken, left = draft.split(move)
            narration.draft(self.log, seat, taken, left, forced)
        chosen = move.card
        for card in draft.offer:
            buyer = 1 - seat
            if move is TAKE_BOTH or card is chosen:
                buyer, chosen = seat, None  # of two copies of a card, only one is chosen
            self.teams[buyer].append(card)
            if card.keeper:
                self.keepers[buyer] = card
                draft.keeper_places[buyer] -= 1
            else:
                draft.field_places[buyer] -= 1
        draft.offer = []

    # A turn.

    def act(self, move: Move, chance: Chance) -> None:
        seat = self.seat
        card: PlayerCard = move.card
        self.use(seat, card)
        self.idle = 0
        if seat == self.holder:
            self.carrier = card
        if self.log and not self.log.silent:
            narration.action(self.log, seat, move, self.zone(seat), self.ball)
        if move.kind == PASS:
            self.send_ball(move.target)
            return
        self.action = move
        if reactors := self.reactors():
            self.choices = [*[reactor.react for reactor in reactors], NO_REACTION]
            self.phase, self.seat = REACTION, 1 - seat
        else:
            self.resolve(None, chance)

    def reactors(self) -> list[PlayerCard]:
        seat, kind = 1 - self.active, self.action.kind
        return self.available(seat) if kind in (DEFEND, LONG_PASS) else [self.keeper(seat)]

    def resolve(self, reactor: PlayerCard | None, chance: Chance) -> None:
        """Roll against the reaction. With none, the action succeeds and nobody rolls."""
        seat, success, die, reply = self.active, True, 0, 0
        if reactor is not None:
            die, reply = chance.roll(6, seat), chance.roll(6, 1 - seat)
            success = beats(strength(self.action) + die, reactor.defence + reply)
        chance.announce(RESULTS[self.action.kind][0 if success else 1])
        if self.log and not self.log.silent:
            value, dice = strength(self.action), [die, reply] if reactor else []
            narration.contest(self.log, seat, self.action, value, reactor, dice, success, self.ball)
        self.carry_out(reactor, success)

    def carry_out(self, reactor: PlayerCard | None, success: bool) -> None:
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
            self.goals[seat] += 1 if success else 0
            self.holder, self.carrier = 1 - seat, self.keeper(1 - seat)
            self.ball = DEFENCE if seat else ATTACK
        self.next_turn()

    def win_ball(self, card: PlayerCard) -> None:
        self.holder, self.carrier = self.seat, card
        self.phase = SECOND_ACTION
        if not self.has_forward(self.seat):
            self.full_time("no forwards")
            self.end_turn()
        elif actions := self.ball_moves([card]):
            self.choices = [*actions, WAIT]
        else:
            self.next_turn()

    def send_ball(self, zone: int) -> None:
        self.ball = ATTACK - zone if self.seat else zone
        self.phase, self.carrier = RECEIVE, None
        receivers = self.receivers(self.seat, zone)
        if len(receivers) == 1:
            self.receive(receivers[0])
        else:
            self.choices = [card.receive for card in receivers]

    def receive(self, card: PlayerCard) -> None:
        self.play_card(self.seat, card)
        self.carrier = card
        if self.log:
            narration.receives(self.log, self.seat, card, self.zone(self.seat), self.ball)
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
        actions: list[Move] = []
        if seat != self.holder:
            for card in cards:
                if not card.keeper:
                    actions.append(card.defend)
        elif not self.has_forward(seat):
            self.full_time("no forwards")
            return False
        elif not cards:
            self.lose_ball()
            return False
        else:
            actions = self.ball_moves(cards)
        if actions:
            actions.append(WAIT)
            self.choices = actions
            return True
        self.idle += 1
        if self.log:
            narration.cannot_act(self.log, seat, seat == self.holder, self.zone(seat), self.ball)
        return False

    def lose_ball(self) -> None:
        if not self.available(1 - self.seat):
            self.full_time("empty zone")
            return
        self.holder, self.carrier = 1 - self.seat, None
        self.idle += 1
        if self.log:
            narration.loses_ball(self.log, self.seat, self.zone(self.seat), self.ball)

    # The end of the match.

    def full_time(self, ending: str) -> None:
        self.ending = ending
        blues, reds = self.goals
        self.finish(() if blues == reds else (0,) if blues > reds else (1,))
        if self.log:
            narration.full_time(self.log, ending, self.seat, self.goals, self.ball)

    # Exact odds.

    def results(self, move: Move) -> tuple[str, ...]:
        return self.contest() if move.kind == "react" else RESULTS.get(move.kind, ())

    def contest(self) -> tuple[str, ...]:
        return RESULTS[self.action.kind] if self.phase == REACTION else ()

    def assumed_reply(self) -> Move | None:
        return self.best_reactor().react if self.phase == REACTION else None

    def best_reactor(self) -> PlayerCard:
        return max(self.reactors(), key=lambda card: card.defence)

    def copy(self) -> "Fixture":
        other = Fixture(self.game, self.box)
        self.copy_position(other)
        return other
