"""The course of a race: who decides what, from the set-up to the last night."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move, Row, distinct
from . import actions, dealing, narration, scoring, views
from .cards import RaceCard
from .components import MAX_SWAPS, Action
from .position import Position
from .racer import Racer
from .terms import (
    ABOARD,
    ACT,
    ACTIONS,
    BANNED,
    BIKE,
    BUY,
    CARRIED,
    CHARACTER,
    CHEESE,
    CHEESE_ANYWHERE,
    DRAFT,
    HITCHHIKE,
    HOME,
    LATE_START,
    LOAD,
    NIGHT,
    NO_TASTING,
    PARTNER,
    START,
    SWAP,
    TASTE,
    TIME,
    TRANSPORT,
    WINDOW,
)

RESULTS: Final[dict[str, tuple[str, ...]]] = {
    "public-transport": ("on time", "delayed"),
    "hitchhike": ("lift", "no lift"),
}


class Race(Position):
    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        dealing.lay_out(self, chance)
        if self.box.cast:
            dealing.offer_characters(self, chance)
        else:
            self.deal_hands(chance)

    def moves(self) -> list[Move]:
        racer, phase = self.racers[self.seat], self.phase
        if phase == WINDOW:
            return self.cards_playable(racer)
        if phase == ACT:
            return [*self.brewery_actions(racer), *self.trips_open(racer), self.box.rest]
        if phase == ABOARD:
            return self.tastings_aboard(racer)
        if phase == SWAP:
            return self.swaps_open(racer, self.racers[self.partner])
        if phase == PARTNER:
            return self.partners_open()
        return self.opening_choices(racer)

    def apply(self, move: Move, chance: Chance) -> None:
        phase = self.phase
        if phase == WINDOW:
            if move.card is not None:
                self.play_card(move.card, chance)
            elif self.passes + 1 == self.box.players:
                self.resolve(chance)
            else:
                self.ask((self.seat + 1) % self.box.players, self.passes + 1, chance)
        elif phase in (ACT, ABOARD):
            if move.data is not None:
                self.action = move.data
                self.ask(self.active, 0, chance)
            elif phase == ABOARD:
                self.arrive(chance)
            else:
                self.rest(chance)
        elif phase == SWAP:
            self.swap(move, chance)
        elif phase == PARTNER:
            self.phase, self.partner = SWAP, move.target
        elif phase == CHARACTER:
            if dealing.pick_character(self, move.card):
                self.deal_hands(chance)
        elif phase == DRAFT:
            if dealing.draft(self, move.card):
                self.line_up(chance)
        else:
            self.start_in(move.target, chance)

    # Before the off.

    def opening_choices(self, racer: Racer) -> list[Move]:
        """A character, a card of the draft, or a brewery to start the short game in."""
        if self.phase == CHARACTER:
            return [card.pick for card in distinct(racer.offer)]
        if self.phase == DRAFT:
            return [card.keep for card in distinct(racer.packet)]
        return [place.start for place in self.box.places[1:] if not self.reached & place.bit]

    def secret_choosers(self) -> tuple[int, ...]:
        if self.phase == CHARACTER or self.phase == DRAFT:
            return tuple(range(self.seat, self.box.players))
        return ()

    def deal_hands(self, chance: Chance) -> None:
        dealing.deal_hands(self, chance)
        if not self.box.draft:
            self.line_up(chance)

    def line_up(self, chance: Chance) -> None:
        self.begin_day(chance)
        if self.box.short:
            self.phase = START
            self.seat = self.active = self.order[-1]
        else:
            self.begin_turn()

    def start_in(self, place: int, chance: Chance) -> None:
        """In the short game, the racers choose where to start, in reverse order of play."""
        racer = self.racers[self.seat]
        racer.place = place
        racer.trail = (Action(-1, place),)
        scoring.visit(self, racer)
        if self.game.rules_in_force > 1 and self.day < self.box.last_day:
            scoring.claim_objectives(self, racer.met_among(self.open), chance)
        at = self.order.index(self.seat)
        if at:
            self.seat = self.active = self.order[at - 1]
        else:
            self.begin_turn()

    # The time track.

    def begin_day(self, chance: Chance) -> None:
        box = self.box
        self.dusk = box.dusks[self.day]
        self.today = self.events[self.day : self.day + 1]
        if self.log:
            self.log.say("day", -1, f"Day {self.day + 1} begins: {box.days[self.day]} TU.")
            for event in self.today:
                narration.card(self, "event", -1, "Today:", event)
        if self.day == box.last_day:
            self.open, self.queue, self.objective_pile = [], [], box.final_objectives.copy()
            dealing.fill_objectives(self, chance)
        for seat, racer in enumerate(self.racers):
            racer.work_out_rules(self.box, self.today)
            self.wait_until(racer, min(self.dusk - 1, racer.clock + racer.rules[LATE_START]))
            if self.log and self.time_today(racer):
                text = f"{self.name(seat)} starts {self.time_today(racer)} TU late."
                self.log.say("late", seat, text)

    def begin_turn(self) -> None:
        """The racer furthest back acts."""
        racers, behind = self.racers, self.order[0]
        for seat in self.order:
            if racers[seat].clock < racers[behind].clock:
                behind = seat
        self.seat = self.active = behind
        self.phase = ACT

    def carry_on(self, chance: Chance) -> None:
        """After an action: the racer acts again, until ahead of all who are still on the road."""
        box, racer = self.box, self.racers[self.active]
        self.seat, self.phase = self.active, ACT
        if self.day < box.last_day and (met := racer.met_among(self.open)):
            scoring.claim_objectives(self, met, chance)
        if racer.level >= box.top_level and racer.clock < self.dusk:
            self.wait_until(racer, self.dusk)
            if self.log:
                narration.say(self, "rest", "has had far too much, and stops for the day.")
        front = -1
        for seat in box.rivals[self.active]:
            clock = self.racers[seat].clock
            if front < clock < self.dusk:
                front = clock
        if racer.clock < self.dusk and (front < 0 or racer.clock <= front):
            return
        self.order.remove(self.active)
        self.order.append(self.active)
        if front < 0 and self.day == box.last_day:
            scoring.final_scoring(self)
        self.end_turn()
        if not self.over:
            if front < 0:
                self.night(chance)
            self.begin_turn()

    def wait_until(self, racer: Racer, clock: int) -> None:
        racer.clock = clock
        if racer.lasting and racer.wear_out_cards(-1):
            racer.work_out_rules(self.box, self.today)

    def rest(self, chance: Chance) -> None:
        racer = self.racers[self.active]
        self.wait_until(racer, self.dusk)
        if self.log:
            narration.say(self, "rest", f"stops for the day: {self.box.places[racer.place].name}.")
        self.carry_on(chance)

    def night(self, chance: Chance) -> None:
        box = self.box
        for racer in self.racers:
            racer.clock += box.late_time * max(0, racer.level - box.late_level + 1)
            racer.change_level(box, -max(0, racer.rules[NIGHT]))
        self.day += 1
        self.begin_day(chance)

    # Actions.

    def brewery_actions(self, racer: Racer) -> list[Move]:
        """Tasting, buying and cheese, each once at a brewery, if there is time for it today."""
        moves: list[Move] = []
        if racer.place == HOME:
            return moves
        box, left = self.box, self.dusk - racer.clock
        place = box.places[racer.place]
        if not racer.tasted & place.bit and racer.may(TASTE, left):
            moves.append(box.taste)
        if not racer.bought & place.bit and racer.may(BUY, left):
            moves += box.buys[: racer.room()]
        has_cheese = place.cheese or racer.rules[CHEESE_ANYWHERE]
        if has_cheese and not racer.cheeses & place.bit and racer.may(CHEESE, left):
            moves.append(box.cheese)
        return moves

    def trips_open(self, racer: Racer) -> list[Move]:
        """By each way that is open to the racer, the trips that would end today."""
        place, rules, left = self.box.places[racer.place], racer.rules, self.dusk - racer.clock
        moves: list[Move] = []
        if racer.may_cycle(racer.level):
            moves += place.rides.within(left - rules[TIME + BIKE])
        if not rules[BANNED + TRANSPORT]:
            moves += place.journeys.within(left - rules[TIME + TRANSPORT])
        if not rules[BANNED + HITCHHIKE]:
            lifts = place.lifts[racer.most_to_offer(self.box)]
            moves += lifts.within(left - rules[TIME + HITCHHIKE])
        return moves

    def tastings_aboard(self, racer: Racer) -> list[Move]:
        box = self.box
        carried = [box.tastes_aboard[sort] for sort in range(4) if racer.tally[CARRIED + sort]]
        return [box.no_taste, *carried]

    def cards_playable(self, racer: Racer) -> list[Move]:
        """Helpful cards on one's own action, and harmful ones on a rival's."""
        action, own, moves = self.action.kind, self.seat == self.active, [self.box.decline]
        for card in racer.hand:
            if card.helpful == own and action in card.moments:
                moves.append(card.play)
        return list(dict.fromkeys(moves)) if self.box.has_copies else moves

    def ask(self, seat: int, passes: int, chance: Chance) -> None:
        """Offer cards on the action, from `seat` on, until all have passed in a row.

        Only public facts skip a seat.
        """
        box = self.box
        while passes < box.players:
            if self.racers[seat].hand:
                suits = box.can_help if seat == self.active else box.can_harm
                if suits[self.action.kind]:
                    self.seat, self.phase, self.passes = seat, WINDOW, passes
                    return
            passes += 1
            seat = (seat + 1) % box.players
        self.resolve(chance)

    def play_card(self, card: RaceCard, chance: Chance) -> None:
        """Helpful or harmful, a card acts on the racer whose action it is."""
        target = self.racers[self.active]
        self.racers[self.seat].hand.remove(card)
        self.discards.append(card)
        if self.log:
            narration.played(self, card)
        if card.level or card.loses:
            target.change_level(self.box, card.level)
            target.give_up(self.box, card.loses)
        if card.changes:
            target.lasting.append((card, target.clock + card.tu if card.tu else card.actions))
            target.work_out_rules(self.box, self.today)
        self.ask(self.seat, 0, chance)

    def resolve(self, chance: Chance) -> None:
        racer, action = self.racers[self.active], self.action
        moved = actions.carry_out(self, racer, action, chance)
        if racer.lasting and racer.wear_out_cards(action.kind):
            racer.work_out_rules(self.box, self.today)
        self.seat = self.active
        if moved and action.kind == TRANSPORT and racer.tally[LOAD] and not racer.rules[NO_TASTING]:
            self.phase, self.aboard = ABOARD, True
        elif moved or self.aboard:
            self.arrive(chance)
        else:
            self.carry_on(chance)

    # Toasts and the Exchange.

    def partners(self) -> list[int]:
        """The rivals whom the active racer can meet here."""
        racer, trading = self.racers[self.active], self.box.confrontation
        partners: list[int] = []
        if racer.place != HOME and (racer.tally[LOAD] or not trading):
            for seat in self.box.rivals[self.active]:
                rival = self.racers[seat]
                if rival.place == racer.place and (rival.tally[LOAD] or not trading):
                    partners.append(seat)
        return partners

    def partners_open(self) -> list[Move]:
        return [self.box.partners[seat] for seat in self.partners()]

    def arrive(self, chance: Chance) -> None:
        self.aboard = False
        partners = self.partners()
        if not partners:
            self.carry_on(chance)
        elif not self.box.confrontation:
            for seat in partners:
                scoring.meet(self, seat)
            self.carry_on(chance)
        elif len(partners) > 1:
            self.phase = PARTNER
        else:
            self.phase, self.partner = SWAP, partners[0]

    def swaps_open(self, racer: Racer, partner: Racer) -> list[Move]:
        moves = [
            self.box.swaps[give][take]
            for give in range(4)
            if racer.tally[CARRIED + give]
            for take in range(4)
            if partner.tally[CARRIED + take]
        ]
        return [self.box.done, *moves] if self.swaps else moves

    def swap(self, move: Move, chance: Chance) -> None:
        """One pair at a time is set aside, so that nothing received can be given back."""
        box, racer, partner = self.box, self.racers[self.active], self.racers[self.partner]
        if move.data is not None:
            give, take = move.data
            self.swaps.append((give, take))
            racer.set_aside(give)
            partner.set_aside(take)
            if self.log:
                text = f"gives {self.name(self.partner)} a {box.sorts[give]}"
                narration.say(self, "exchange", f"{text} for a {box.sorts[take]}.")
            if len(self.swaps) < MAX_SWAPS and racer.tally[LOAD] and partner.tally[LOAD]:
                return
        for given, taken in self.swaps:
            racer.pack(box, taken, 1)
            partner.pack(box, given, 1)
        self.swaps = []
        self.action = box.exchange
        self.ask(self.active, 0, chance)

    # Odds, views and copies.

    def contest(self) -> tuple[str, ...]:
        return RESULTS.get(ACTIONS[self.action.kind], ()) if self.phase == WINDOW else ()

    def assumed_reply(self) -> Move | None:
        return self.box.decline if self.phase == WINDOW else None

    def view(self, seat: int | None) -> Row:
        return views.view(self, seat)

    def copy(self) -> "Race":
        other = Race(self.game, self.box)
        self.copy_position(other)
        return other
