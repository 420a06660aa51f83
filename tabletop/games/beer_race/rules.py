"""The course of a race: who decides what, from the set-up to the last night."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move, Row, distinct
from . import actions, dealing, scoring, telling
from . import terms as t
from .box import MAX_SWAPS, Action, Place
from .cards import RaceCard
from .position import Position
from .racer import Racer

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
        box, racer, phase = self.box, self.racers[self.seat], self.phase
        if phase == t.WINDOW:
            own, action = self.seat == self.active, self.action.kind
            moves = [box.decline]
            for card in racer.hand:
                if card.helpful == own and action in card.moments and card.play not in moves:
                    moves.append(card.play)
            return moves
        if phase == t.ACT:
            return self.actions_open(racer)
        if phase == t.ABOARD:
            carried = [box.tastes_aboard[s] for s in range(4) if racer.tally[t.CARRIED + s]]
            return [box.no_taste, *carried]
        if phase == t.SWAP:
            return self.swaps_open(racer, self.racers[self.partner])
        if phase == t.PARTNER:
            return [box.partners[seat] for seat in self.partners()]
        if phase == t.CHARACTER:
            return [card.pick for card in distinct(racer.offer)]
        if phase == t.DRAFT:
            return [card.keep for card in distinct(racer.packet)]
        return [place.start for place in box.places[1:] if not self.reached & place.bit]

    def apply(self, move: Move, chance: Chance) -> None:
        phase = self.phase
        if phase == t.WINDOW:
            if move.card is None:
                self.passes += 1
                self.ask((self.seat + 1) % self.box.players, chance)
            else:
                self.play_card(move.card, chance)
        elif phase == t.ACT or phase == t.ABOARD:
            if move.data is not None:
                self.announce(move.data, chance)
            elif phase == t.ABOARD:
                self.arrive(chance)
            else:
                self.rest(chance)
        elif phase == t.SWAP:
            self.swap(move, chance)
        elif phase == t.PARTNER:
            self.phase, self.partner = t.SWAP, move.target
        elif phase == t.CHARACTER:
            if dealing.pick_character(self, move.card):
                self.deal_hands(chance)
        elif phase == t.DRAFT:
            if dealing.draft(self, move.card):
                self.line_up(chance)
        else:
            self.start_in(move.target)

    # Before the off.

    def deal_hands(self, chance: Chance) -> None:
        dealing.deal_hands(self, chance)
        if not self.box.draft:
            self.line_up(chance)

    def line_up(self, chance: Chance) -> None:
        self.begin_day(chance)
        if self.box.short:
            self.phase = t.START
            self.seat = self.active = self.order[-1]
        else:
            self.begin_turn()

    def start_in(self, place: int) -> None:
        """In the short game, the racers choose where to start, in reverse order of play."""
        racer = self.racers[self.seat]
        racer.place = place
        racer.trail = (Action(-1, place),)
        scoring.visit(self, racer)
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
                telling.card(self, "event", -1, "Today:", event)
        if self.day == box.last_day:
            self.open, self.queue, self.objective_pile = [], [], box.final_objectives.copy()
            dealing.fill_objectives(self, chance)
        for seat, racer in enumerate(self.racers):
            racer.work_out_rules(self.box, self.today)
            racer.clock = min(self.dusk - 1, racer.clock + racer.rules[t.LATE_START])
            if racer.lasting and racer.wear_out_cards(-1):
                racer.work_out_rules(self.box, self.today)
            if self.log and self.time_today(racer):
                text = f"{self.name(seat)} starts {self.time_today(racer)} TU late."
                self.log.say("late", seat, text)

    def begin_turn(self) -> None:
        """The racer furthest back acts."""
        behind = self.order[0]
        for seat in self.order:
            if self.racers[seat].clock < self.racers[behind].clock:
                behind = seat
        self.seat = self.active = behind
        self.phase = t.ACT

    def carry_on(self, chance: Chance) -> None:
        """After an action: the racer acts again, until ahead of all who are still on the road."""
        box, racer = self.box, self.racers[self.active]
        self.seat, self.phase = self.active, t.ACT
        if self.day < box.last_day:
            scoring.claim_objectives(self, racer, chance)
        if racer.level >= box.top_level and racer.clock < self.dusk:
            racer.clock = self.dusk
            if self.log:
                telling.say(self, "rest", "has had far too much, and stops for the day.")
        if racer.lasting and racer.wear_out_cards(-1):
            racer.work_out_rules(self.box, self.today)
        front = -1
        for other in self.racers:
            if other is not racer and front < other.clock < self.dusk:
                front = other.clock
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

    def rest(self, chance: Chance) -> None:
        racer = self.racers[self.active]
        racer.clock = self.dusk
        if self.log:
            telling.say(self, "rest", f"stops for the day: {self.box.places[racer.place].name}.")
        self.carry_on(chance)

    def night(self, chance: Chance) -> None:
        box = self.box
        for racer in self.racers:
            racer.clock += box.late_time * max(0, racer.level - box.late_level + 1)
            racer.change_level(box, -max(0, racer.rules[t.NIGHT]))
        self.day += 1
        self.begin_day(chance)

    # Actions.

    def actions_open(self, racer: Racer) -> list[Move]:
        box, rules, left = self.box, racer.rules, self.dusk - racer.clock
        place = box.places[racer.place]
        moves: list[Move] = []
        if racer.place != t.HOME:
            if not (racer.tasted & place.bit or rules[t.BANNED + t.TASTE] or rules[t.TASTE] > left):
                moves.append(box.taste)
            if not (racer.bought & place.bit or rules[t.BANNED + t.BUY] or rules[t.BUY] > left):
                moves += box.buys[: max(0, racer.room())]
            if (place.cheese or rules[t.CHEESE_ANYWHERE]) and not (
                racer.cheeses & place.bit or rules[t.BANNED + t.CHEESE] or rules[t.CHEESE] > left
            ):
                moves.append(box.cheese)
        if racer.may_cycle(racer.level):
            moves += within(place, t.BIKE, left - rules[t.BIKE])
        if not rules[t.BANNED + t.TRANSPORT]:
            moves += within(place, t.TRANSPORT, left - rules[t.TRANSPORT])
        if not rules[t.BANNED + t.HITCHHIKE]:
            for offer in range(1 + min(box.offer_limit, racer.tally[t.LOAD])):
                if not offer or rules[t.LIFT_FACES] + offer <= 6:
                    moves += within(place, t.HITCHHIKE + offer, left - rules[t.HITCHHIKE])
        moves.append(box.rest)
        return moves

    def announce(self, action: Action, chance: Chance) -> None:
        self.action, self.passes = action, 0
        self.ask(self.active, chance)

    def ask(self, seat: int, chance: Chance) -> None:
        """Go round from `seat` until all have passed in a row. Only public facts skip a seat."""
        box, kind = self.box, self.action.kind
        while self.passes < box.players and box.confrontation:
            suits = box.can_help[kind] if seat == self.active else box.can_harm[kind]
            if suits and self.racers[seat].hand:
                self.seat, self.phase = seat, t.WINDOW
                return
            self.passes += 1
            seat = (seat + 1) % box.players
        self.resolve(chance)

    def play_card(self, card: RaceCard, chance: Chance) -> None:
        """Helpful or harmful, a card acts on the racer whose action it is."""
        target = self.racers[self.active]
        self.racers[self.seat].hand.remove(card)
        self.discards.append(card)
        if self.log:
            telling.played(self, card)
        target.change_level(self.box, card.level)
        target.give_up(self.box, card.loses)
        if card.changes:
            target.lasting.append((card, target.clock + card.tu if card.tu else card.actions))
            target.work_out_rules(self.box, self.today)
        self.passes = 0
        self.ask(self.seat, chance)

    def resolve(self, chance: Chance) -> None:
        racer, action = self.racers[self.active], self.action
        moved = actions.carry_out(self, racer, action, chance)
        if racer.lasting and racer.wear_out_cards(action.kind):
            racer.work_out_rules(self.box, self.today)
        self.seat = self.active
        if (
            moved
            and action.kind == t.TRANSPORT
            and racer.tally[t.LOAD]
            and not racer.rules[t.BANNED + t.TASTE]
        ):
            self.phase, self.aboard = t.ABOARD, True
        elif moved or self.aboard:
            self.arrive(chance)
        else:
            self.carry_on(chance)

    # Toasts and the Exchange.

    def partners(self) -> list[int]:
        """The rivals whom the active racer can meet here."""
        racer, trading = self.racers[self.active], self.box.confrontation
        if racer.place == t.HOME or (trading and not racer.tally[t.LOAD]):
            return []
        return [
            seat
            for seat, other in enumerate(self.racers)
            if other.place == racer.place
            and other is not racer
            and (other.tally[t.LOAD] or not trading)
        ]

    def arrive(self, chance: Chance) -> None:
        self.aboard = False
        partners = self.partners()
        if not (partners and self.box.confrontation):
            for seat in partners:
                scoring.meet(self, seat)
            self.carry_on(chance)
        elif len(partners) > 1:
            self.phase = t.PARTNER
        else:
            self.phase, self.partner = t.SWAP, partners[0]

    def swaps_open(self, racer: Racer, partner: Racer) -> list[Move]:
        moves = [
            self.box.swaps[give][take]
            for give in range(4)
            if racer.tally[t.CARRIED + give]
            for take in range(4)
            if partner.tally[t.CARRIED + take]
        ]
        return [self.box.done, *moves] if self.swaps else moves

    def swap(self, move: Move, chance: Chance) -> None:
        """One pair at a time is set aside, so that nothing received can be given back."""
        box, racer, partner = self.box, self.racers[self.active], self.racers[self.partner]
        if move.data is not None:
            give, take = move.data
            self.swaps.append((give, take))
            racer.pack(box, give, -1)
            partner.pack(box, take, -1)
            if self.log:
                text = f"gives {self.name(self.partner)} a {box.sorts[give]}"
                telling.say(self, "exchange", f"{text} for a {box.sorts[take]}.")
            if len(self.swaps) < MAX_SWAPS and racer.tally[t.LOAD] and partner.tally[t.LOAD]:
                return
        for given, taken in self.swaps:
            racer.pack(box, taken, 1)
            partner.pack(box, given, 1)
        self.swaps = []
        self.announce(box.exchange, chance)

    # Odds, views and copies.

    def contest(self) -> tuple[str, ...]:
        return RESULTS.get(t.ACTIONS[self.action.kind], ()) if self.phase == t.WINDOW else ()

    def assumed_reply(self) -> Move | None:
        return self.box.decline if self.phase == t.WINDOW else None

    def view(self, seat: int | None) -> Row:
        return telling.view(self, seat)

    def copy(self) -> "Race":
        other = Race(self.game, self.box)
        self.copy_position_to(other)
        return other


def within(place: Place, way: int, time: int) -> list[Move]:
    """The trips from a place whose printed time is at most `time`."""
    if time >= place.longest:
        return place.trips[way]
    return [move for move in place.trips[way] if move.data.time <= time]
