"""The rules of Clutch: the set-up and a turn. Buying is in shopping.py, and races in racing.py."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import SHEET_ORDER, Move, Row, distinct
from . import clues, handling, narration, racing, shopping, views
from .components import DRAW_ONE, DRAW_TWO, END, PASS, REBUILD, ROLL
from .driver import Driver
from .position import DISCARD, DRAW, LAUNCH, PAY, TURN, Position

TWO_DRAWS_FROM_STAGE: Final = 3
MAX_TAKEN_BACK: Final = 20  # more than a person needs, so that even a bot's turn ends


class Meet(Position):
    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        box = self.box
        self.shop = [pile.copy() for pile in box.shop]
        self.deck, self.race_cards = box.deck.copy(), box.races.copy()
        for seat in range(box.players):
            driver = Driver(chance.draw(self.shop[1], "shop 1"))
            driver.hand = [chance.draw(self.deck, "deck") for _ in range(box.hand_size)]
            driver.hand.sort(key=SHEET_ORDER)
            self.drivers.append(driver)
            if self.log:
                narration.dealt(self.log, self, seat)
        self.shuffle_in_races()
        self.starter = chance.pick(box.players, "start")
        if self.log:
            self.log.say("start", self.starter, f"{self.name(self.starter)} is drawn to start.")
            self.log.history += self.rows(0)  # before the first draw can start a race
            self.log.turn = 1
        self.begin_turn(self.starter, chance)

    def moves(self) -> list[Move]:
        driver = self.drivers[self.seat]
        if self.race_card is not None:
            return racing.moves(self, driver)
        if self.phase == TURN:
            return self.turn_moves(driver)
        if self.phase == DRAW:
            return [DRAW_TWO, DRAW_ONE]
        if self.phase == PAY:
            return shopping.payments(self, driver)
        return self.ways_to_the_limit(driver)

    def turn_moves(self, driver: Driver) -> list[Move]:
        moves: list[Move] = []
        take_backs: list[Move] = []  # of cards that were put in the garage on this turn
        stored_earlier = driver.stored[: len(driver.stored) - self.just_stored]
        for card in distinct(driver.stored):
            if card in stored_earlier:
                moves.append(card.fetch)
            else:
                take_backs.append(card.fetch)
        self.add_from_the_hand(driver, moves)
        for card in driver.upgrades:
            moves.append(card.remove)
        if not self.acted:
            moves += shopping.purchases(self, driver)
        if take_backs and self.taken_back < MAX_TAKEN_BACK and self.game.rules_in_force > 1:
            moves += take_backs
        if driver.r < driver.car.r:
            moves.append(REBUILD)
        moves.append(END)
        return moves

    def add_from_the_hand(self, driver: Driver, moves: list[Move]) -> None:
        """Fit an upgrade, gift a sabotage, repair the engine, or put a card in the garage."""
        has_room = self.room(driver) > 0
        for card in driver.held():
            if card.is_upgrade:
                if not self.acted and driver.can_fit(card):
                    moves.append(card.fit)
            elif card.is_sabotage:
                moves += card.gifts_from[self.seat]
            elif card.repair and driver.r < driver.car.r:
                moves.append(card.mend)
            if has_room:
                moves.append(card.store)

    def ways_to_the_limit(self, driver: Driver) -> list[Move]:
        moves: list[Move] = []
        has_room = self.room(driver) > 0
        for card in driver.held():
            moves.append(card.discard)
            if has_room:
                moves.append(card.store)
        return moves

    def apply(self, move: Move, chance: Chance) -> None:
        kind, driver = move.kind, self.drivers[self.seat]
        in_race = self.race_card is not None  # named, or mypyc would take it to hold after `apply`
        if in_race:
            racing.apply(self, driver, move, chance)
            if self.race_card is None and not self.over:
                self.carry_on(chance)
        elif kind == "store":
            self.just_stored += 1
            driver.hand.remove(move.card)
            driver.stored.append(move.card)
            if self.log:
                narration.moved(self.log, self, kind, self.seat, move.card)
            if self.phase == DISCARD:
                self.close_turn(chance)
        elif kind == "fetch":
            if self.stored_this_turn(move.card):
                self.just_stored -= 1
                self.taken_back += 1
            driver.stored.remove(move.card)
            driver.take(move.card)
            if self.log:
                narration.moved(self.log, self, kind, self.seat, move.card)
        elif kind == "end":
            self.close_turn(chance)
        elif kind == "draw":
            self.draws = move.data
            self.carry_on(chance)
        elif kind == "gift":
            handling.gift(self, driver, move.card, move.target)
        elif kind == "rebuild":
            driver.rebuilds += 1
            handling.rebuild(self, self.seat, False)
            self.close_turn(chance)
        elif kind == "upgrade":
            self.acted = True
            fitted = driver.upgrades if move.card.stage else driver.workshop
            handling.lay_down(self, driver, kind, move.card, fitted)
        elif kind == "remove":
            handling.take_off(self, driver, move.card)
        elif kind == "repair":
            driver.repair(move.card.repair)
            handling.lay_down(self, driver, kind, move.card, self.discards)
        elif kind == "discard":
            handling.lay_down(self, driver, kind, move.card, self.discards)
            self.close_turn(chance)
        else:
            shopping.apply(self, driver, move, chance)

    def begin_turn(self, seat: int, chance: Chance) -> None:
        driver = self.drivers[seat]
        self.active = seat
        self.acted = False
        self.just_stored = self.taken_back = 0
        if len(driver.stored) > 2:
            driver.stored.sort(key=SHEET_ORDER)
        self.draws = 2 if driver.car.stage >= TWO_DRAWS_FROM_STAGE else 1
        for card in driver.workshop:
            if card.service and driver.r < driver.car.r:
                driver.repair(card.service)
                if self.log:
                    narration.moved(self.log, self, "service", seat, card)
        if self.draws > 1 and self.game.rules_in_force > 1:
            self.seat, self.phase = seat, DRAW
        else:
            self.carry_on(chance)

    def carry_on(self, chance: Chance) -> None:
        """Make the turn's draws, in order. A race interrupts them, and a blow-up ends them."""
        self.seat, self.phase = self.active, TURN
        driver = self.drivers[self.active]
        if driver.rebuilding:
            self.close_turn(chance)
            return
        while self.draws and self.race_card is None:
            self.draws -= 1
            if not self.deck and not self.race_cards:
                self.refill_deck()
            races = len(self.race_cards)
            if races and chance.pick(races + self.above_races, "pile") < races:
                racing.call_race(self, chance.draw(self.race_cards, "races"), chance)
            elif self.deck:
                if self.above_races:
                    self.above_races -= 1
                card = chance.draw(self.deck, "deck")
                driver.take(card)
                if self.log:
                    narration.moved(self.log, self, "draw", self.active, card)

    def refill_deck(self) -> None:
        self.deck = [card for card in self.discards if not card.rival]
        self.race_cards = [card for card in self.discards if card.rival]
        if self.log and self.discards:
            self.log.say("shuffle", -1, "The discards are shuffled to make a new deck.")
        self.discards = []
        self.shuffle_in_races()

    def shuffle_in_races(self) -> None:
        self.above_races = len(self.deck) // 2 if self.box.races_near_top else len(self.deck)

    def close_turn(self, chance: Chance) -> None:
        """Hold the hand to its limit, then go on to the next player who is not rebuilding."""
        seat = self.active
        if len(self.drivers[seat].hand) > self.box.hand_size:
            self.phase = DISCARD
            return
        self.phase = TURN
        self.end_turn()
        while not self.over:
            seat = (seat + 1) % self.box.players
            driver = self.drivers[seat]
            if not driver.rebuilding:
                self.begin_turn(seat, chance)
                return
            driver.rebuilding -= 1
            if not driver.rebuilding:
                driver.r = driver.car.r
            if self.log:
                narration.skipped(self.log, self, seat)
            self.end_turn()

    # Odds: nobody is assumed to play another card.

    def contest(self) -> tuple[str, ...]:
        race, wins = self.race, self.box.wins
        return (wins[race.challenger.seat], wins[race.rival.seat], "void") if race else ()

    def results(self, move: Move) -> tuple[str, ...]:
        return self.contest() if self.phase == LAUNCH else ()

    def assumed_reply(self) -> Move | None:
        return None if self.race is None else ROLL if self.phase == LAUNCH else PASS

    # What can be seen.

    def stats(self) -> dict[str, int]:
        return views.stats(self)

    def measures(self, seat: int) -> Row:
        return views.measures(self.drivers[seat])

    def view(self, seat: int | None) -> Row:
        return views.table(self, seat)

    def redeal(self, seat: int, chance: Chance) -> None:
        clues.redeal(self, seat, chance)

    def copy(self) -> "Meet":
        other = Meet(self.game, self.box)
        self.copy_position(other)
        return other
