"""The rules of Frontrunner."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from . import narration
from .components import DEMOCRAT, EDGE, REPUBLICAN, TOWARDS, ElectionCard, Shifts
from .position import CAMPAIGN, CONVENTION, DISCARD, PLAY, TIE, Position

MATES_OFFERED: Final = 4
# By the die's face: 1 to 3 are its blue 1, 2 and 3, and 4 to 6 its red ones. 0 is no roll.
COLOUR: Final = [DEMOCRAT] * 4 + [REPUBLICAN] * 3
PIPS: Final = [0, 1, 2, 3, 1, 2, 3]


class Election(Position):
    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        box = self.box
        self.markers = box.start.copy()
        self.strategy = box.strategy.copy()
        self.events = box.events.copy()
        self.spare_mates = [mates.copy() for mates in box.mates]
        self.offers, self.picks = [[], []], [[], []]
        promised = box.own_strategy[: box.hand_size] if box.blanks_to >= 0 else []
        for card in promised:
            self.strategy.remove(card)
        for seat in range(box.players):
            self.hands.append(promised if seat == box.blanks_to else [])
            self.discarded.append([])
            if self.log:
                for card in self.hands[seat]:
                    self.log.seen(seat, card)
            for _ in range(box.hand_size - len(self.hands[seat])):
                self.draw_strategy(seat, chance)
        face = chance.roll(6)
        self.starter = COLOUR[face]
        if self.log:
            text = f"The die picks {self.name(self.starter)} to start."
            self.log.say("start", self.starter, text, dice=[face])
        self.begin_turn(self.starter)

    def moves(self) -> list[Move]:
        if self.phase == CAMPAIGN:
            return self.box.campaign_moves
        if self.phase == CONVENTION:
            return [card.pick for card in distinct(self.offers[self.seat % 2])]
        hand = distinct(self.hands[self.seat]) if self.box.has_twins else self.hands[self.seat]
        if self.phase == PLAY:
            return [card.play for card in hand]
        return [card.discard for card in hand]

    def apply(self, move: Move, chance: Chance) -> None:
        if self.phase == PLAY:
            self.play(move.card, chance)
        elif self.phase == DISCARD:
            self.discard(move.card)
        elif self.phase == CAMPAIGN:
            self.campaign(move.target, chance)
        elif not self.pick_running_mate(move.card):
            return
        self.carry_on(chance)

    # A turn.

    def begin_turn(self, seat: int) -> None:
        party = seat % 2
        self.seat = self.active = seat
        self.phase = PLAY
        self.discards = self.box.discards
        self.campaigns = 1 + self.extra_campaigns[party]
        self.extra_campaigns[party] = 0
        if self.mates:
            mate = self.mates[party]
            if mate.lasting["each turn"]:
                self.mate_acts(party, "each turn")
            if 0 < self.last_turns <= 2:  # the party's last turn
                self.campaigns += mate.last_campaigns

    def play(self, card: ElectionCard, chance: Chance) -> None:
        seat, party = self.seat, self.seat % 2
        self.hands[seat].remove(card)
        self.played.append(card)
        face = 0
        if card.rolls:
            face = chance.roll(6, seat)
            chance.announce("your colour" if COLOUR[face] == party else "their colour")
        self.campaigns += card.campaigns
        if card.next_campaigns or card.opponent_campaigns:
            self.extra_campaigns[party] += card.next_campaigns
            self.extra_campaigns[1 - party] += card.opponent_campaigns
        if self.log:
            narration.card(self.log, self.box, "play", seat, f"{self.name(seat)} plays", card, face)
        self.shift(card.shifts[party][COLOUR[face]])

    def discard(self, card: ElectionCard) -> None:
        seat = self.seat
        self.hands[seat].remove(card)
        self.discarded[seat].append(card)
        self.discards -= 1
        if self.log:
            who = self.name(seat)
            self.log.whisper("discard", seat, f"{who} discards {card}.", f"{who} discards a card.")

    def campaign(self, state: int, chance: Chance) -> None:
        face = chance.roll(6, self.seat)
        squares = self.campaign_shift(self.seat % 2, state, PIPS[face])
        marker = self.markers[state]
        chance.announce("no flip" if (marker >= 0) == (marker + squares >= 0) else "flip")
        self.campaigns -= 1
        before = self.markers.copy() if self.log else self.markers
        self.markers[state] = on_board(marker + squares)
        if self.log and not self.log.silent:
            where = self.box.board[state]["name"]
            text = f"{self.name(self.seat)} campaigns in {where} and rolls {PIPS[face]}."
            self.log.say("campaign", self.seat, text, dice=[face], state=state)
            narration.flips(self.log, self.box, before, self.markers)

    def campaign_shift(self, party: int, state: int, rolled: int) -> int:
        squares = rolled * TOWARDS[party]
        if self.mates:
            squares += self.mates[party].bonus.get(state, 0)
        return squares

    def carry_on(self, chance: Chance) -> None:
        """Go to the next decision: the rest of this turn, the convention or the next turn."""
        if self.discards > 0 and self.hands[self.active]:
            self.phase = DISCARD
        elif self.campaigns > 0:
            self.phase = CAMPAIGN
        elif self.last_turns == 1:
            self.election_day(chance)
        elif self.last_turns > 0 or self.draw_cards(chance):
            if self.last_turns > 0:
                self.last_turns -= 1
            elif not self.strategy_in_pile and not self.cards_in_pile():
                self.last_turns = self.box.players
            self.end_turn()
            self.begin_turn((self.active + 1) % self.box.players)
            if not self.hands[self.active]:
                self.carry_on(chance)

    def draw_cards(self, chance: Chance) -> bool:
        """Refill the hand. False if the convention interrupts."""
        hand, box = self.hands[self.active], self.box
        while len(hand) < box.hand_size or not (self.strategy_in_pile or box.literal_ending):
            shuffled = self.strategy_in_pile + self.events_in_pile
            if not shuffled and self.above_convention < 0:
                break
            if self.above_convention == 0 or not shuffled:
                self.open_convention(chance)
                return False
            if self.above_convention > 0:
                self.above_convention -= 1
            if self.events_in_pile and chance.pick(shuffled, "pile") < self.events_in_pile:
                self.events_in_pile -= 1
                self.resolve_event(chance, "Event:")
            else:
                self.strategy_in_pile -= 1
                self.draw_strategy(self.active, chance)
        while len(hand) < box.hand_size and self.strategy:
            self.draw_strategy(self.active, chance)
        return True

    def draw_strategy(self, seat: int, chance: Chance) -> None:
        card = chance.draw(self.strategy, "strategy")
        self.hands[seat].append(card)
        if self.log:
            self.log.seen(seat, card)

    # Events and the convention.

    def resolve_event(self, chance: Chance, heading: str) -> None:
        own = [card for card in self.box.first_events if card in self.events]
        card = own[0] if own else chance.draw(self.events, "events")
        if own:
            self.events.remove(card)
        self.played.append(card)
        face = chance.roll(6) if card.rolls else 0
        if self.log:
            narration.card(self.log, self.box, "event", -1, heading, card, face)
        shifts = card.shifts[self.leader() if card.follows_the_lead else TIE][COLOUR[face]]
        if self.mates and (self.mates[DEMOCRAT].shield or self.mates[REPUBLICAN].shield):
            shifts = tuple([(state, self.shielded(state, squares)) for state, squares in shifts])
        self.shift(shifts)

    def shielded(self, state: int, squares: int) -> int:
        """An event's shift, less what the running mate of the party that it hurts holds off."""
        hurt = REPUBLICAN if squares > 0 else DEMOCRAT
        softened = squares + self.mates[hurt].shield.get(state, 0)
        return max(softened, 0) if squares > 0 else min(softened, 0)

    def open_convention(self, chance: Chance) -> None:
        self.above_convention = -1
        self.convention_turn = self.turns + 1
        self.phase = CONVENTION
        for party, spare in enumerate(self.spare_mates):
            for _ in range(min(MATES_OFFERED, len(spare))):
                self.offers[party].append(chance.draw(spare, ("blue mates", "red mates")[party]))
        if self.log:
            self.log.say("convention", -1, "The convention! Each party picks a running mate.")
            for party, offer in enumerate(self.offers):
                for card in offer:
                    self.log.seen(party, card)

    def secret_choosers(self) -> tuple[int, ...]:
        if self.phase != CONVENTION:
            return ()
        if self.picks[1 - self.seat % 2]:
            return (self.seat,)
        return (self.seat, (self.seat + 1) % self.box.players)

    def pick_running_mate(self, card: ElectionCard) -> bool:
        """True once both parties have picked."""
        seat, party = self.seat, self.seat % 2
        self.offers[party].remove(card)
        self.picks[party].append(card)
        if not self.picks[1 - party]:
            if self.log:
                who, team = self.name(seat), (party, party + 2)
                secret = f"{who} picks a running mate in secret."
                self.log.whisper("pick", seat, f"{who} picks {card}.", secret, to=team)
            self.seat = (seat + 1) % self.box.players
            return False
        self.seat = self.active
        self.mates = [self.picks[DEMOCRAT].pop(), self.picks[REPUBLICAN].pop()]
        net: dict[int, int] = {}  # revealed together, so neither is first at the board's edge
        for party, mate in enumerate(self.mates):
            if self.log:
                lead = f"The {self.box.parties[party]} runs with"
                narration.card(self.log, self.box, "running-mate", party, lead, mate, 0)
            for state, squares in mate.shifts[party][0]:
                net[state] = net.get(state, 0) + squares
        self.shift(tuple(net.items()))
        return True

    def mate_acts(self, party: int, when: str) -> None:
        shifts = self.mates[party].lasting[when]
        if shifts:
            if self.log:
                self.log.say("mate", party, f"{self.mates[party]} goes to work.")
            self.shift(shifts)

    # The count.

    def election_day(self, chance: Chance) -> None:
        self.last_turns = 0
        if self.mates:
            self.mate_acts(DEMOCRAT, "election")
            self.mate_acts(REPUBLICAN, "election")
        self.resolve_event(chance, "The final event:")
        while self.leader() == TIE and self.events:
            self.resolve_event(chance, "A tie! One more event:")
        winner = self.leader()
        self.finish(() if winner == TIE else range(winner, self.box.players, 2))
        self.end_turn()

    def shift(self, shifts: Shifts) -> None:
        markers = self.markers
        log = self.log if self.log and not self.log.silent else None
        before = markers.copy() if log else markers
        for state, squares in shifts:
            markers[state] = on_board(markers[state] + squares)
        if log:
            narration.flips(log, self.box, before, markers)

    def results(self, move: Move) -> tuple[str, ...]:
        if move.kind == PLAY and move.card.rolls:
            return ("your colour", "their colour")
        return super().results(move)

    def copy(self) -> "Election":
        other = Election(self.game, self.box)
        self.copy_position(other)
        return other


def on_board(marker: int) -> int:
    return -EDGE if marker < -EDGE else EDGE - 1 if marker >= EDGE else marker
