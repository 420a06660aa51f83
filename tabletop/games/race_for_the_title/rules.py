"""The rules of Race for the Title."""

from ...engine.chance import Chance
from ...engine.pieces import Move, distinct
from . import narration, views
from .club import Club
from .components import (
    CHOOSE_CLUB,
    DYNAMO,
    END,
    FACE_UP,
    LINE_UP,
    NO_MATCH,
    PILES,
    PLAY_MATCH,
    UNITED,
    SeasonCard,
)
from .effects import answer, answers, install_arrivals, take_effect
from .matchday import LOSS, POINTS, RESULTS, result_of
from .position import CLUB, HAND_OVER, KEEP, MATCH, SPEND, Position


class Season(Position):
    """The set-up and the steps of a turn."""

    __slots__ = ()

    def setup(self, chance: Chance) -> None:
        box = self.box
        self.piles = [pile.copy() for pile in box.piles]
        self.market = [None] * (FACE_UP * len(PILES))
        self.incidents = box.incidents.copy()
        for seat, deck in enumerate(box.decks):
            self.clubs.append(Club(seat))
            for card in deck:
                self.clubs[seat].gain(card)
            if self.log and seat < box.players:
                for card in distinct(deck):
                    self.log.seen(seat, card)
                    self.log.used(seat, card)
        if not box.choose_clubs:
            for club in self.clubs:
                club.badge = (UNITED, DYNAMO)[club.seat] if box.solo else club.seat
            self.open_season(chance)

    def moves(self) -> list[Move]:
        club, phase = self.clubs[self.seat], self.phase
        if phase == MATCH:
            return self.match_day_moves(club)
        if phase == SPEND:
            return self.purchases()
        if phase == CLUB:
            return self.clubs_left()
        if phase == KEEP:
            old = club.installed(club.arrivals[0].kind)
            return [club.arrivals[0].keep] + ([] if old is None else [old.keep])
        return answers(self, club)

    def apply(self, move: Move, chance: Chance) -> None:
        club, kind = self.clubs[self.seat], move.kind
        if kind == "end":
            self.draft(club, chance)
        elif kind == "no-match":
            if move.card is not None:
                self.scrap(club, move.card, False)
            self.go_to_market(club, 0)
        elif kind == "action":
            self.use_action(club, move.card, chance)
        elif kind == "match":
            self.play_match(club, self.clubs[move.target], chance)
        elif kind == "buy":
            self.money -= move.card.cost
            self.acquire(club, move.card, "buys")
        elif kind == "club":
            self.choose_club(club, move.target, chance)
        else:
            answer(self, club, move)
            self.carry_on(chance)

    # Setting up.

    def clubs_left(self) -> list[Move]:
        taken = [club.badge for club in self.clubs]
        return [move for move in CHOOSE_CLUB if move.target not in taken]

    def choose_club(self, club: Club, badge: int, chance: Chance) -> None:
        club.badge = badge
        if self.log:
            text = f"Manager {club.seat + 1} takes charge of {narration.name(club)}."
            self.log.say("club", club.seat, text)
        if club.seat + 1 == self.box.seats:
            self.open_season(chance)
            return
        self.seat += 1
        left = self.clubs_left()
        if len(left) == 1:
            self.choose_club(self.clubs[self.seat], left[0].target, chance)

    def open_season(self, chance: Chance) -> None:
        for club in self.clubs:
            club.draft(chance)
            rivals = [other for other in self.clubs if other is not club]
            self.fixtures.append([PLAY_MATCH[rival.seat][rival.badge] for rival in rivals])
        self.gaps = list(range(len(self.market)))
        self.fill_market(chance)
        rolling = self.clubs[: self.box.players]
        while len(rolling) > 1:
            dice = [chance.roll(6, club.seat) for club in rolling]
            if self.log:
                narration.roll_off(self.log, rolling, dice)
            rolling = [club for at, club in enumerate(rolling) if dice[at] == max(dice)]
        self.starter = self.active = rolling[0].seat
        self.step = MATCH
        self.carry_on(chance)

    # A turn.

    def match_day_moves(self, club: Club) -> list[Move]:
        """Use an action card, play a match, or play none and perhaps scrap a card."""
        actions: list[Move] = []
        scraps: list[Move] = []
        may_scrap = club.size > LINE_UP
        for card in distinct(club.line_up):
            if card.is_action:
                actions.append(card.use)
            if may_scrap:
                scraps.append(card.rest)
        return [*actions, *self.fixtures[club.seat], *scraps, NO_MATCH, END]

    def purchases(self) -> list[Move]:
        if self.money < self.box.lowest_price:
            return [END]
        return [*[card.buy for card in self.within(self.money, self.market)], END]

    def use_action(self, club: Club, card: SeasonCard, chance: Chance) -> None:
        club.take(card)
        club.used.append(card)
        if self.log:
            narration.card(self.log, "action", club, f"uses {card}. {card.text}", card)
        self.to_do += card.to_do[club.seat]
        self.carry_on(chance)

    def play_match(self, home: Club, away: Club, chance: Chance) -> None:
        attack, defence = home.attack(), away.defence()
        home_die, away_die = chance.roll(6, home.seat), chance.roll(6, away.seat)
        result = result_of(attack + home_die, defence + away_die)
        chance.announce(RESULTS[result])
        receipts = self.gate_receipts(home, away)  # on the table as it stood before the match
        home.next_attack = away.next_defence = 0
        home.points += POINTS[result]
        away.points += POINTS[LOSS - result]
        home.record[result] += 1
        away.record[LOSS - result] += 1
        self.played = True
        if self.log and not self.log.silent:
            totals, dice = [attack, defence], [home_die, away_die]
            narration.match(self.log, home, away, totals, dice, result, receipts)
        top = max(home.points, away.points)
        if top >= self.box.target:
            self.award_title(top)
            return
        if home.seat < self.box.players:
            self.go_to_market(home, receipts)
        reached = len(self.drawn)
        if reached < len(self.box.marks) and top >= self.box.marks[reached]:
            self.draw_incident(home if home.points >= self.box.marks[reached] else away, chance)

    def award_title(self, points: int) -> None:
        self.finish([club.seat for club in self.clubs if club.points == points])
        self.end_turn()

    def go_to_market(self, club: Club, receipts: int) -> None:
        self.money = max(0, club.income() + receipts)  # a fine leaves no debt
        self.phase = self.step = SPEND
        if self.log:
            for card in self.within(self.money, self.market):
                self.log.seen(club.seat, card)

    def draft(self, club: Club, chance: Chance) -> None:
        """Steps 4 and 5, and then any incident gained on this turn."""
        if self.log and not self.played:
            self.log.say("no-match", club.seat, f"{narration.name(club)} plays no match this turn.")
        self.money = 0
        club.draft(chance)
        if self.held is None and not club.arrivals:  # nothing can ask a question
            self.hand_over(chance)
            return
        self.to_do.append((club.seat, HAND_OVER, 0))
        if self.held is not None:
            self.apply_incident(club, self.held)
            self.held = None
        self.carry_on(chance)

    def hand_over(self, chance: Chance) -> None:
        if self.gaps:
            self.fill_market(chance)
        self.played = False
        self.end_turn()
        self.seat = self.active = (self.active + 1) % self.box.seats
        self.phase = self.step = MATCH
        if self.active == self.box.players and not self.over:
            self.dynamos_turn(chance)

    def dynamos_turn(self, chance: Chance) -> None:
        """In the solo game."""
        dynamo = self.clubs[self.active]
        if self.log:
            fielded = [views.on_pitch(dynamo, at) for at in range(len(dynamo.line_up))]
            text = f"{narration.name(dynamo)} plays its Line-Up, and then draws a new one."
            self.log.say("line-up", dynamo.seat, text, cards=fielded)
        self.play_match(dynamo, self.clubs[0], chance)
        if not self.over:
            self.draft(dynamo, chance)

    # Incidents.

    def draw_incident(self, club: Club, chance: Chance) -> None:
        mark = self.box.marks[len(self.drawn)]
        card = chance.draw(self.incidents, "incidents")
        self.drawn.append(card)
        if self.log:
            narration.incident(self.log, club, card, mark, club.seat == self.active)
        if club.seat == self.active:
            self.held = card
        else:
            self.apply_incident(club, card)
            self.carry_on(chance)

    def apply_incident(self, club: Club, card: SeasonCard) -> None:
        if self.log:
            text = f"{card} takes effect for {narration.name(club)}. {card.text}"
            self.log.say("effect", club.seat, text, card=card.face())
        self.to_do += card.to_do[club.seat]

    # Between decisions.

    def carry_on(self, chance: Chance) -> None:
        """Work through what is left to do, as far as the next decision."""
        while not self.over:
            for club in self.clubs:
                if club.arrivals and not install_arrivals(self, club):
                    self.seat, self.phase = club.seat, KEEP
                    return
            if not self.to_do:
                break
            seat, phrase, n = self.to_do.pop()
            if phrase == HAND_OVER:
                self.hand_over(chance)
            elif not take_effect(self, self.clubs[seat], phrase, n, chance):
                self.seat, self.phase, self.limit = seat, phrase, n
                ways = answers(self, self.clubs[seat])
                if len(ways) > 1:
                    return
                if ways:
                    answer(self, self.clubs[seat], ways[0])
        self.seat, self.phase = self.active, self.step

    def copy(self) -> "Season":
        other = Season(self.game, self.box)
        self.copy_position(other)
        return other
