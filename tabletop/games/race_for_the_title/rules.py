"""The rules of Race for the Title."""

from typing import Final

from ...engine.chance import Chance
from ...engine.game import Game
from ...engine.pieces import Card, Move, Row, distinct
from ...engine.state import State
from . import telling
from .box import (
    CHOOSE_CLUB,
    DYNAMO,
    END,
    FACE_UP,
    LINE_UP,
    NO_CLUB,
    NO_MATCH,
    PASS,
    PILES,
    PLAY_MATCH,
    UNITED,
    Box,
    Football,
)
from .club import KNOCKS, Club
from .matchday import DRAW, LOSS, POINTS, RESULTS, WIN, result_of

# Phases. A card that asks a question makes its phrase the phase: "scrap", "sign", "red" and so on.
CLUB: Final = "club"
MATCH: Final = "match"  # steps 1 and 2 of a turn
SPEND: Final = "spend"  # step 3
KEEP: Final = "keep"
HAND_OVER: Final = "hand over"  # step 6, which waits for the new Line-Up's questions

LEADER_FROM: Final = 10


class Season(State):
    """Nothing is secret: Line-Ups are face up, and each Bench and pile is a bag."""

    __slots__ = (
        "active", "box", "clubs", "drawn", "gaps", "held", "incidents", "limit", "market",
        "money", "phase", "piles", "played", "scrapped", "starter", "step", "to_do",
    )  # fmt: skip

    def __init__(self, game: Game, box: Box) -> None:
        super().__init__(game)
        self.box = box
        self.clubs: list[Club] = []
        self.piles: list[list[Football]] = []
        self.market: list[Football | None] = []  # five spaces for each pile
        self.gaps: list[int] = []  # the spaces emptied this turn
        self.scrapped: list[Football] = []
        self.incidents: list[Football] = []  # not yet drawn
        self.drawn: list[Football] = []  # one for each mark that has been reached
        self.held: Football | None = None  # drawn on turn, and applied after the draft
        self.to_do: list[tuple[int, str, int]] = []  # a stack of seats, phrases and their numbers
        self.phase = CLUB
        self.step = CLUB  # the phase to go back to when `to_do` is done
        self.limit = 0  # the number in the phrase being asked
        self.starter = 0
        self.active = 0  # whose turn it is
        self.money = 0
        self.played = False  # whether this turn has had its match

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
            self.carry_on(chance)

    def moves(self) -> list[Move]:
        club, phase = self.clubs[self.seat], self.phase
        if phase == SPEND:
            moves = [card.buy for card in self.within(self.money, self.market)]
            moves.append(END)
            return moves
        if phase == MATCH:
            cards = distinct(club.line_up)
            moves = [card.use for card in cards if card.is_action]
            for other in self.clubs:
                if other is not club:
                    moves.append(PLAY_MATCH[other.seat][other.badge])
            if club.size > LINE_UP:
                moves += [card.rest for card in cards]
            moves.append(NO_MATCH)
            moves.append(END)
            return moves
        if phase == CLUB:
            taken = [other.badge for other in self.clubs]
            return [move for move in CHOOSE_CLUB if move.target not in taken]
        if phase == KEEP:
            old = club.installed(club.arrivals[0].kind)
            return [club.arrivals[0].keep] + ([] if old is None else [old.keep])
        return self.answers(club)

    def apply(self, move: Move, chance: Chance) -> None:
        club, kind = self.clubs[self.seat], move.kind
        if kind == "end":
            self.draft(club, chance)
        elif kind == "buy":
            self.money -= move.card.cost
            self.acquire(club, move.card, "buys")
            return
        elif kind == "match":
            self.play_match(club, self.clubs[move.target], chance)
        elif kind == "no-match":
            if move.card is not None:
                self.scrap(club, move.card, False)
            self.go_to_market(club, 0)
            return
        elif kind == "action":
            self.use_action(club, move.card)
        elif kind == "club":
            if not self.choose_club(club, move.target, chance):
                return
        else:
            self.answer(club, move)
        self.carry_on(chance)

    # Setting up.

    def choose_club(self, club: Club, badge: int, chance: Chance) -> bool:
        """True once every manager has a club."""
        club.badge = badge
        if self.log:
            text = f"Manager {club.seat + 1} takes charge of {telling.name(club)}."
            self.log.say("club", club.seat, text)
        if club.seat + 1 == self.box.seats:
            self.open_season(chance)
            return True
        self.seat += 1
        left = self.moves()
        return len(left) == 1 and self.choose_club(self.clubs[self.seat], left[0].target, chance)

    def open_season(self, chance: Chance) -> None:
        for club in self.clubs:
            club.draft(chance)
        self.gaps = list(range(len(self.market)))
        self.fill_market(chance)
        rolling = self.clubs[: self.box.players]
        while len(rolling) > 1:
            dice = [chance.roll(6, club.seat) for club in rolling]
            if self.log:
                telling.roll_off(self.log, rolling, dice)
            rolling = [club for at, club in enumerate(rolling) if dice[at] == max(dice)]
        self.starter = self.active = rolling[0].seat
        self.step = MATCH

    # A turn.

    def use_action(self, club: Club, card: Football) -> None:
        club.take(card)
        club.used.append(card)
        if self.log:
            telling.card(self.log, "action", club, f"uses {card}. {card.text}", card)
        self.queue(club, card)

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
        if self.log:
            totals, dice = [attack, defence], [home_die, away_die]
            telling.match(self.log, home, away, totals, dice, result, receipts)
        top = max(home.points, away.points)
        if top >= self.box.target:
            self.finish([club.seat for club in self.clubs if club.points == top])
            self.end_turn()
            return
        reached = len(self.drawn)
        if reached < len(self.box.marks) and top >= self.box.marks[reached]:
            self.draw_incident(home if home.points >= self.box.marks[reached] else away, chance)
        if home.seat < self.box.players:
            self.go_to_market(home, receipts)

    def gate_receipts(self, home: Club, away: Club) -> int:
        return home.gate() + self.leads(away)

    def leads(self, club: Club) -> bool:
        """Whether a club counts as the league leader."""
        return club.points >= LEADER_FROM and club.points == max(self.scores())

    def go_to_market(self, club: Club, receipts: int) -> None:
        self.money = max(0, club.income() + receipts)
        self.phase = self.step = SPEND
        if self.log:
            for card in self.within(self.money, self.market):
                self.log.seen(club.seat, card)

    def within(self, money: int, spaces: list[Football | None]) -> list[Football]:
        cards: list[Football] = []
        for card in spaces:
            if card is not None and card.cost <= money and card not in cards:
                cards.append(card)
        return cards

    def acquire(self, club: Club, card: Football, verb: str) -> None:
        at = self.market.index(card)
        self.market[at] = None
        self.gaps.append(at)
        club.gain(card)
        if self.log:
            telling.card(self.log, "buy", club, f"{verb} {card}.", card)
            self.log.used(club.seat, card)

    def scrap(self, club: Club, card: Football, from_changing_room: bool) -> None:
        if from_changing_room:
            club.changing_room.remove(card)
        else:
            club.take(card)
        club.size -= 1
        self.scrapped.append(card)
        if self.log:
            telling.card(self.log, "scrap", club, f"scraps {card}.", card)

    def draft(self, club: Club, chance: Chance) -> None:
        """Steps 4 and 5, and then any incident gained on this turn."""
        if self.log and not self.played:
            self.log.say("no-match", club.seat, f"{telling.name(club)} plays no match this turn.")
        self.money = 0
        club.draft(chance)
        self.to_do.append((club.seat, HAND_OVER, 0))
        if self.held is not None:
            self.apply_incident(club, self.held)
            self.held = None

    def hand_over(self, chance: Chance) -> None:
        if self.gaps:
            self.fill_market(chance)
        self.played = False
        self.end_turn()
        self.active = (self.active + 1) % self.box.seats
        self.step = MATCH
        if self.active == self.box.players and not self.over:  # Dynamo's turn in the solo game
            dynamo = self.clubs[self.active]
            self.play_match(dynamo, self.clubs[0], chance)
            if not self.over:
                self.draft(dynamo, chance)

    def fill_market(self, chance: Chance) -> None:
        for at in self.gaps:
            pile = at // FACE_UP
            if self.piles[pile]:
                self.market[at] = chance.draw(self.piles[pile], PILES[pile])
        self.gaps.clear()

    # Incidents.

    def draw_incident(self, club: Club, chance: Chance) -> None:
        mark = self.box.marks[len(self.drawn)]
        card = chance.draw(self.incidents, "incidents")
        self.drawn.append(card)
        if self.log:
            telling.incident(self.log, club, card, mark, club.seat == self.active)
        if club.seat == self.active:
            self.held = card
        else:
            self.apply_incident(club, card)

    def apply_incident(self, club: Club, card: Football) -> None:
        if self.log:
            self.log.say("effect", club.seat, f"{card} takes effect for {telling.name(club)}.")
        self.queue(club, card)

    # What cards do.

    def queue(self, club: Club, card: Football) -> None:
        for phrase, n in card.steps[::-1]:
            self.to_do.append((club.seat, phrase, n))

    def carry_on(self, chance: Chance) -> None:
        """Work through what is left to do, as far as the next decision."""
        while not self.over:
            for club in self.clubs:
                if club.arrivals and not self.install_arrivals(club):
                    self.seat, self.phase = club.seat, KEEP
                    return
            if not self.to_do:
                break
            seat, phrase, n = self.to_do.pop()
            if phrase == HAND_OVER:
                self.hand_over(chance)
            elif not self.take_effect(self.clubs[seat], phrase, n, chance):
                self.seat, self.phase, self.limit = seat, phrase, n
                answers = self.answers(self.clubs[seat])
                if len(answers) > 1:
                    return
                if answers:
                    self.answer(self.clubs[seat], answers[0])
        self.seat, self.phase = self.active, self.step

    def take_effect(self, club: Club, phrase: str, n: int, chance: Chance) -> bool:
        """False if the phrase asks a question."""
        if phrase == "attack":
            club.boost += n
        elif phrase in ("money", "next money"):
            club.funds += n
        elif phrase == "draw":
            club.draw(n, chance)
        elif phrase == "next attack":
            club.next_attack += n
        elif phrase == "next defence":
            club.next_defence += n
        elif phrase == "scout":
            self.scout(chance)
        elif phrase in ("own injury", "own red"):
            self.weaken(club, club.strongest(), KNOCKS[phrase.removeprefix("own ")])
        else:
            return False
        return True

    def scout(self, chance: Chance) -> None:
        """The players on offer are replaced, and then go back into their pile."""
        pile = self.piles[0]
        passed_over: list[Football] = []
        for at in range(FACE_UP):
            card = self.market[at]
            if card is not None and pile:
                passed_over.append(card)
                self.market[at] = chance.draw(pile, PILES[0])
        pile += passed_over

    def answers(self, club: Club) -> list[Move]:
        """The ways to settle the question that a card is asking."""
        if self.phase == "sign":
            return [card.sign for card in self.within(self.limit, self.market[:FACE_UP])] + [PASS]
        if self.phase in KNOCKS:
            return [
                self.box.weaken(other.seat, other.badge, card)
                for other in self.clubs
                if other is not club
                for card in distinct(other.line_up)
                if card.is_player and other.strongest(card) >= 0
            ]
        if club.size <= LINE_UP:
            return []
        cards = club.line_up if self.phase == "scrap" else club.changing_room
        return [card.scrap for card in distinct(cards) if not card.is_fixture] + [PASS]

    def answer(self, club: Club, move: Move) -> None:
        if move.kind == "keep":
            self.install(club, move.card)
        elif move.kind == "scrap":
            self.scrap(club, move.card, self.phase == "release")
        elif move.kind == "sign":
            if self.log:
                self.log.seen(club.seat, move.card)
            self.acquire(club, move.card, "signs")
        elif move.kind == "weaken":
            other = self.clubs[move.target]
            self.weaken(other, other.strongest(move.card), KNOCKS[self.phase])
        else:  # to decline one scrap is to decline the rest
            while self.to_do and self.to_do[-1] == (club.seat, self.phase, self.limit):
                self.to_do.pop()

    def weaken(self, club: Club, at: int, knock: int) -> None:
        if at >= 0:
            club.suffer(at, knock)
            if self.log:
                telling.knock(self.log, club, at, knock)

    def install_arrivals(self, club: Club) -> bool:
        """False if the manager must choose between two stadiums, or two formations."""
        while club.arrivals:
            card = club.arrivals[0]
            old = club.installed(card.kind)
            if old is not None and old is not card:
                return False
            self.install(club, card)
        return True

    def install(self, club: Club, kept: Football) -> None:
        new, old = club.arrivals.pop(0), club.installed(kept.kind)
        spare = old if kept is new else new
        club.install(kept)
        if spare is not None:
            self.scrapped.append(spare)
        if self.log:
            scrapping = "" if spare is None else f", and scraps {spare}"
            telling.card(self.log, "install", club, f"settles on {kept}{scrapping}.", kept)

    # What can be seen.

    def scores(self) -> list[int]:
        return [club.points for club in self.clubs]

    def name(self, seat: int) -> str:
        return telling.name(self.clubs[seat])

    def stats(self) -> dict[str, int]:
        draws = sum([club.record[DRAW] for club in self.clubs]) // 2
        return {
            "starter": self.starter,
            "matches": sum([club.record[WIN] for club in self.clubs]) + draws,
            "drawn_matches": draws,
            "incidents": len(self.drawn),
            "scrapped": len(self.scrapped),
        }

    def measures(self, seat: int) -> Row:
        return telling.averages(self.clubs[seat])

    def view(self, seat: int | None) -> Row:
        box, opened = self.box, self.clubs[-1].badge != NO_CLUB
        faces = [None if card is None else card.face() for card in self.market]
        return {
            "phase": self.phase,
            "active": self.active if opened else self.seat,
            "target": box.target,
            "solo": box.solo,
            "money": self.money,
            "played": self.played,
            "clubs": [telling.sheet(club, self.leads(club)) for club in self.clubs],
            "market": [
                {
                    "name": name,
                    "left": len(self.piles[at]),
                    "cards": faces[at * FACE_UP :][:FACE_UP],
                }
                for at, name in enumerate(PILES)
            ],
            "marks": list(box.marks),
            "incidents": [card.face() for card in self.drawn],
            "held": None if self.held is None else self.held.face(),
            "scrapped": [card.name for card in self.scrapped],
        }

    def all_cards(self) -> list[Card]:
        cards: list[Card | None] = [*self.market, *self.scrapped, *self.incidents, *self.drawn]
        for pile in self.piles:
            cards += pile
        for club in self.clubs:
            cards += [*club.deck(), club.stadium, club.formation]
        return [card for card in cards if card is not None]

    def copy(self) -> "Season":
        other = Season(self.game, self.box)
        self.copy_to(other)
        other.clubs = [club.copy() for club in self.clubs]
        other.piles = [pile.copy() for pile in self.piles]
        other.market = self.market.copy()
        other.gaps = self.gaps.copy()
        other.scrapped = self.scrapped.copy()
        other.incidents = self.incidents.copy()
        other.drawn = self.drawn.copy()
        other.held = self.held
        other.to_do = self.to_do.copy()
        other.phase = self.phase
        other.step = self.step
        other.limit = self.limit
        other.starter = self.starter
        other.active = self.active
        other.money = self.money
        other.played = self.played
        return other
