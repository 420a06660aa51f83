"""The rules of Clutch: turns, and the order of a race."""

from typing import Final

from ...engine.chance import Chance
from ...engine.pieces import Move, Row, distinct
from . import telling, views
from .box import END, GARAGE, PASS, REBUILD, ROLL, TOP_STAGE, ClutchCard
from .driver import Driver, least_wasteful, worth
from .position import DISCARD, DUEL, GIFT, LAUNCH, PAY, RIVAL, TURN, Position
from .race import VOID, Race

TWO_DRAWS_FROM_STAGE: Final = 3


class Meet(Position):
    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        box = self.box
        self.shop = [pile.copy() for pile in box.shop]
        self.deck, self.race_cards = box.deck.copy(), box.races.copy()
        for seat in range(box.players):
            driver = Driver(chance.draw(self.shop[1], "shop 1"))
            driver.hand = [chance.draw(self.deck, "deck") for _ in range(box.hand_size)]
            self.drivers.append(driver)
            if self.log:
                telling.dealt(self.log, self, seat)
        self.shuffle_in_races()
        self.starter = chance.pick(box.players, "start")
        if self.log:
            self.log.say("start", self.starter, f"{self.name(self.starter)} is drawn to start.")
            self.log.history += self.rows(0)  # before the first draw can start a race
            self.log.turn = 1
        self.begin_turn(self.starter)
        self.carry_on(chance)

    def moves(self) -> list[Move]:
        phase, driver = self.phase, self.drivers[self.seat]
        if phase == TURN:
            return self.turn_moves(driver)
        if phase == DUEL:
            return [c.play for c in distinct([c for c in driver.hand if c.after_dice])] + [PASS]
        if phase == LAUNCH:
            return [c.play for c in distinct([c for c in driver.hand if c.early])] + [ROLL]
        if phase == GIFT:
            race = self.running()
            sabotages = distinct([card for card in driver.hand if card.is_sabotage])
            racers = (race.challenger.seat, race.rival.seat)
            return [card.gifts[seat] for card in sabotages for seat in racers] + [PASS]
        if phase == DISCARD:
            hand = distinct(driver.hand)
            moves = [card.discard for card in hand]
            return moves + [card.store for card in hand] if self.room(driver) > 0 else moves
        if phase == PAY:
            return [card.pay for card in distinct(driver.cash_for(self.buying))]
        return [self.box.challenges[seat] for seat in self.choice_of_rivals()]

    def turn_moves(self, driver: Driver) -> list[Move]:
        moves = [] if self.acted else self.purchases(driver)
        has_room, worn = self.room(driver) > 0, driver.r < driver.car.r
        for card in distinct(driver.hand):
            if card.is_sabotage:
                for rival in self.box.rivals[self.seat]:
                    moves.append(card.gifts[rival])
            elif card.repair:
                if worn:
                    moves.append(card.mend)
            elif not self.acted and driver.can_fit(card):
                moves.append(card.fit)
            if has_room:
                moves.append(card.store)
        if len(driver.stored) > self.just_stored:
            for card in distinct(driver.stored[: len(driver.stored) - self.just_stored]):
                moves.append(card.fetch)
        for card in driver.upgrades:
            moves.append(card.remove)
        if worn:
            moves.append(REBUILD)
        moves.append(END)
        return moves

    def purchases(self, driver: Driver) -> list[Move]:
        box = self.box
        moves: list[Move] = []
        cash = worth(driver.hand + driver.stored)
        if driver.garage is None and cash >= box.prices[GARAGE] and self.shop[GARAGE]:
            moves += [box.buys[GARAGE], box.picks[GARAGE]]
        if driver.upgrades:
            cash += worth(driver.upgrades)
        for stage in range(driver.car.stage + 1, TOP_STAGE + 1):
            if cash >= box.prices[stage] and self.shop[stage]:
                moves += [box.buys[stage], box.picks[stage]]
        return moves

    def apply(self, move: Move, chance: Chance) -> None:
        kind, driver = move.kind, self.drivers[self.seat]
        if kind == "pass":
            self.decline(chance)
        elif kind == "store":
            self.store(driver, move.card, chance)
        elif kind == "end":
            self.close_turn(chance)
        elif kind == "roll":
            self.get_ready(chance)
        elif kind == "fetch":
            self.shift("fetch", move.card, driver.stored, driver.hand)
        elif kind == "gift":
            self.gift(driver, move.card, move.target, chance)
        elif kind == "play":
            self.play(driver, move.card, chance)
        elif kind == "discard":
            self.shift("discard", move.card, driver.hand, self.discards)
            self.close_turn(chance)
        elif kind == "upgrade":
            self.acted = True
            fitted = driver.upgrades if move.card.stage else driver.workshop
            self.shift("upgrade", move.card, driver.hand, fitted)
        elif kind == "remove":
            self.shift("remove", move.card, driver.upgrades, driver.hand)
        elif kind == "repair":
            driver.repair(move.card.repair)
            self.shift("repair", move.card, driver.hand, self.discards)
        elif kind == "rebuild":
            driver.rebuilds += 1
            self.rebuild(self.seat, False)
            self.close_turn(chance)
        elif kind == "race":
            self.line_up(move.target)
        elif kind == "pay":
            self.pay(driver, [move.card], chance)
        else:
            self.phase, self.buying, self.owed = PAY, move.target, self.box.prices[move.target]
            if kind == "buy":
                self.pay(driver, least_wasteful(driver.cash_for(self.buying), self.owed), chance)

    # A turn.

    def begin_turn(self, seat: int) -> None:
        driver = self.drivers[seat]
        self.active = seat
        self.acted = False
        self.just_stored = 0
        self.draws = 2 if driver.car.stage >= TWO_DRAWS_FROM_STAGE else 1
        for card in driver.workshop:
            if card.service and driver.r < driver.car.r:
                driver.repair(card.service)
                if self.log:
                    telling.moved(self.log, self, "service", seat, card)

    def carry_on(self, chance: Chance) -> None:
        """Make the turn's draws, in order. A race interrupts them, and a blow-up ends them."""
        self.seat = self.active
        driver = self.drivers[self.active]
        if driver.rebuilding:
            self.close_turn(chance)
            return
        while self.draws:
            self.draws -= 1
            if self.draw(driver, chance):
                return
        self.phase = TURN

    def draw(self, driver: Driver, chance: Chance) -> bool:
        """True if the card starts a race."""
        if not self.deck and not self.race_cards:
            self.deck = [card for card in self.discards if not card.rival]
            self.race_cards = [card for card in self.discards if card.rival]
            if self.log and self.discards:
                self.log.say("shuffle", -1, "The discards are shuffled to make a new deck.")
            self.discards = []
            self.shuffle_in_races()
        races = len(self.race_cards)
        if races and chance.pick(races + self.above_races, "pile") < races:
            return self.call_race(chance.draw(self.race_cards, "races"), chance)
        if self.deck:
            self.above_races -= self.above_races > 0
            driver.hand.append(chance.draw(self.deck, "deck"))
            if self.log:
                telling.moved(self.log, self, "draw", self.active, driver.hand[-1])
        return False

    def shuffle_in_races(self) -> None:
        self.above_races = len(self.deck) // 2 if self.box.races_near_top else len(self.deck)

    def close_turn(self, chance: Chance) -> None:
        """Hold the hand to its limit, then go on to the next player who is not rebuilding."""
        if len(self.drivers[self.active].hand) > self.box.hand_size:
            self.phase = DISCARD
            return
        self.phase = TURN
        self.end_turn()
        seat = self.active
        while not self.over:
            seat = (seat + 1) % self.box.players
            driver = self.drivers[seat]
            if not driver.rebuilding:
                self.begin_turn(seat)
                self.carry_on(chance)
                return
            driver.rebuilding -= 1
            if not driver.rebuilding:
                driver.r = driver.car.r
            if self.log:
                telling.skipped(self.log, self, seat)
            self.end_turn()

    def shift(
        self, kind: str, card: ClutchCard, source: list[ClutchCard], to: list[ClutchCard]
    ) -> None:
        source.remove(card)
        to.append(card)
        if self.log:
            telling.moved(self.log, self, kind, self.seat, card)

    def store(self, driver: Driver, card: ClutchCard, chance: Chance) -> None:
        self.just_stored += 1
        self.shift("store", card, driver.hand, driver.stored)
        if self.phase == DISCARD:
            self.close_turn(chance)

    def gift(self, driver: Driver, card: ClutchCard, to: int, chance: Chance) -> None:
        driver.hand.remove(card)
        self.drivers[to].hand.append(card)
        self.gifts += 1
        if self.log:
            telling.gift(self.log, self, card, to)
        if self.phase == GIFT:
            self.running().passes = 0
            self.ask_racers(to, chance)

    def rebuild(self, seat: int, forced: bool) -> None:
        driver = self.drivers[seat]
        driver.rebuilding = driver.rebuild_turns(forced)
        if self.log:
            telling.rebuild(self.log, self, seat, forced)

    # Buying.

    def pay(self, driver: Driver, cards: list[ClutchCard], chance: Chance) -> None:
        """Hand over cash, and take the goods once it covers the price. There is no change."""
        for card in cards:
            purse = next(purse for purse in driver.purses(self.buying) if card in purse)
            if purse is driver.stored and purse.index(card) >= len(purse) - self.just_stored:
                self.just_stored -= 1
            purse.remove(card)
            self.discards.append(card)
            self.owed -= card.cash
        if self.log:
            telling.paid(self.log, self, cards)
        if self.owed > 0:
            return
        bought = chance.draw(self.shop[self.buying], f"shop {self.buying}")
        if self.buying == GARAGE:
            self.discards += driver.workshop
            driver.garage, driver.workshop = bought, [bought]
            while self.room(driver) < 0:  # only if the old one's shelves held more
                driver.hand.append(driver.stored.pop())
                self.just_stored -= self.just_stored > 0
        else:
            for card in driver.upgrades:
                (driver.hand if card.cash else self.discards).append(card)
            driver.old_cars.append(driver.car)
            driver.car, driver.r, driver.upgrades = bought, bought.r, []
        self.phase, self.acted, self.buying, self.owed = TURN, True, 0, 0
        if self.log:
            telling.bought(self.log, self, bought)

    # A race.

    def call_race(self, card: ClutchCard, chance: Chance) -> bool:
        """Find the rival. False if all are rebuilding, which makes the race void."""
        self.races += 1
        self.race_card = card
        if self.log:
            telling.moved(self.log, self, "race", self.active, card)
        rivals = self.choice_of_rivals()
        if not rivals:
            if self.log:
                self.log.say("void", -1, "Every rival is rebuilding, so the race is void.")
            self.award(VOID)
            return False
        if card.rival == "across":
            self.line_up(self.across(rivals, chance))
        elif card.rival == "right":
            self.line_up(rivals[-1])
        elif card.rival == "left" or len(rivals) == 1:
            self.line_up(rivals[0])
        else:
            self.phase = RIVAL
        return True

    def choice_of_rivals(self) -> list[int]:
        """Who can be raced, from the left. For a race with the leader, those who lead them."""
        drivers = self.drivers
        rivals = [seat for seat in self.box.rivals[self.active] if not drivers[seat].rebuilding]
        if rivals and self.race_card and self.race_card.rival == "leader":
            most = max([len(drivers[seat].won) for seat in rivals])
            return [seat for seat in rivals if len(drivers[seat].won) == most]
        return rivals

    def across(self, rivals: list[int], chance: Chance) -> int:
        """At an odd table two players sit across, and the higher roll races."""
        around, half = self.box.rivals[self.active], self.box.players // 2
        one, other = around[half - 1], around[-half]
        if one == other or one not in rivals or other not in rivals:
            return next(seat for seat in around[half - 1 :] + around if seat in rivals)
        dice = [chance.roll(6, one), chance.roll(6, other)]
        higher = chance.pick(2, "roll-off") == 1 if dice[0] == dice[1] else dice[1] > dice[0]
        rival = other if higher else one
        if self.log:
            telling.across(self.log, self, [one, other], dice, rival)
        return rival

    def line_up(self, rival: int) -> None:
        self.race = race = self.pair_off(rival)
        self.phase, self.seat = LAUNCH, race.slower().seat
        if self.log:
            telling.line_up(self.log, self, race)

    def get_ready(self, chance: Chance) -> None:
        """Once neither racer has a 100 Shot to add, the dice are rolled."""
        race = self.running()
        race.passes += 1
        if race.passes < 2:
            self.seat = race.opponent(self.seat).seat
            return
        race.passes = 0
        race.roll(chance)
        if self.log:
            telling.rolled(self.log, self, race)
        self.ask_racers(race.behind(), chance)

    def play(self, driver: Driver, card: ClutchCard, chance: Chance) -> None:
        race = self.running()
        race.play(self.seat, card)
        self.sabotages += card.is_sabotage
        self.shift("play", card, driver.hand, self.discards)
        if self.phase == LAUNCH:
            self.seat = race.opponent(self.seat).seat
        else:
            self.ask_racers(race.opponent(self.seat).seat, chance)

    def decline(self, chance: Chance) -> None:
        if self.phase == GIFT:
            self.ask_onlookers(self.seat, chance)
        else:
            race = self.running()
            race.passes += 1
            self.ask_racers(race.opponent(self.seat).seat, chance)

    def ask_racers(self, seat: int, chance: Chance) -> None:
        """They take turns until both pass in a row. Only an empty hand is not asked."""
        race = self.running()
        while race.passes < 2:
            if self.drivers[seat].hand:
                self.phase, self.seat = DUEL, seat
                return
            race.passes += 1
            seat = race.opponent(seat).seat
        self.ask_onlookers(self.active, chance)

    def ask_onlookers(self, after: int, chance: Chance) -> None:
        """Before the race is judged, each of the others may reopen it with a gift."""
        race = self.running()
        for seat in self.box.rivals[after]:
            if seat == self.active:
                break
            if seat != race.rival.seat and self.drivers[seat].hand:
                self.phase, self.seat = GIFT, seat
                return
        self.finish_race(race, chance)

    def finish_race(self, race: Race, chance: Chance) -> None:
        race.winner = winner = race.judge(chance)
        chance.announce("void" if winner == VOID else self.box.wins[winner])
        self.race, self.last_race = None, race
        self.award(winner)
        if self.log:
            telling.result(self.log, self, race)
        for racer in (race.challenger, race.rival):
            driver = self.drivers[racer.seat]
            driver.races += 1
            driver.r = max(0, racer.r())
            if not driver.r:
                driver.blowups += 1
                self.rebuild(racer.seat, True)
        if winner != VOID and len(self.drivers[winner].won) == self.box.goal:
            self.phase = TURN
            self.finish((winner,))
            self.end_turn()
        else:
            self.carry_on(chance)

    def award(self, winner: int) -> None:
        assert self.race_card is not None
        (self.discards if winner == VOID else self.drivers[winner].won).append(self.race_card)
        self.void_races += winner == VOID
        self.race_card = None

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

    def copy(self) -> "Meet":
        other = Meet(self.game, self.box)
        self.copy_position(other)
        return other
