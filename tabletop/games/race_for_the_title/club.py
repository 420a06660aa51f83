"""One manager's side of the table: their cards, and what those add up to."""

from typing import Final

from ...engine.chance import Chance
from .components import LINE_UP, NO_CLUB, SeasonCard

# What has befallen a player in the Line-Up, as flags.
YELLOW: Final = 1
INJURED: Final = 2
RED: Final = 4
KNOCKS: Final = {"yellow": YELLOW, "injury": INJURED, "red": RED}
BOOKING: Final = 2  # what a yellow card takes off each score
BENCHES: Final = [f"bench {seat}" for seat in range(4)]


class Club:
    __slots__ = (
        "arrivals", "badge", "bench", "boost", "changing_room", "formation", "funds", "knocks",
        "line_up", "next_attack", "next_defence", "points", "record", "seat", "size", "stadium",
        "used",
    )  # fmt: skip

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.badge = NO_CLUB
        self.points = 0
        self.record = [0, 0, 0]  # won, drawn, lost
        self.bench: list[SeasonCard] = []
        self.line_up: list[SeasonCard] = []  # its unused cards
        self.knocks: list[int] = []  # in step with `line_up`, but only as far as the last knock
        self.used: list[SeasonCard] = []  # action cards used this turn
        self.changing_room: list[SeasonCard] = []
        self.size = 0  # of the deck, without the stadiums and formations that will leave it
        self.stadium: SeasonCard | None = None
        self.formation: SeasonCard | None = None
        self.arrivals: list[SeasonCard] = []  # stadiums and formations drawn, and not yet installed
        self.boost = 0  # attack from this turn's actions
        self.funds = 0  # money from actions and incidents
        self.next_attack = 0
        self.next_defence = 0

    # Moving cards.

    def gain(self, card: SeasonCard) -> None:
        self.changing_room.append(card)
        if not card.is_fixture:
            self.size += 1

    def draw(self, count: int, chance: Chance) -> list[SeasonCard]:
        """A Bench that is too short is taken whole, and the Changing Room becomes the next."""
        cards: list[SeasonCard] = []
        bench = self.bench
        if len(bench) < count:
            count -= len(bench)
            cards, bench = bench, self.changing_room
            self.bench, self.changing_room = bench, []
        if len(bench) <= count:  # all of it, so luck has no say
            cards += bench
            self.bench = []
        else:
            stream = BENCHES[self.seat]
            while count:
                cards.append(chance.draw(bench, stream))
                count -= 1
        for card in cards:
            if card.is_fixture:
                return self.set_fixtures_aside(cards)
        return cards

    def set_fixtures_aside(self, cards: list[SeasonCard]) -> list[SeasonCard]:
        self.arrivals += [card for card in cards if card.is_fixture]
        return [card for card in cards if not card.is_fixture]

    def draft(self, chance: Chance) -> None:
        """Replace the Line-Up, and with it whatever weakened it."""
        self.changing_room += self.line_up
        if self.used:
            self.changing_room += self.used
            self.used = []
        if self.knocks:
            self.knocks = []
        self.boost = self.funds = 0
        self.line_up = self.draw(LINE_UP, chance)

    def take(self, card: SeasonCard) -> None:
        """Take an unused card out of the Line-Up."""
        if self.knocks and (at := self.line_up.index(card)) < len(self.knocks):
            del self.knocks[at]
        self.line_up.remove(card)

    def installed(self, kind: str) -> SeasonCard | None:
        return self.stadium if kind == "stadium" else self.formation

    def install(self, card: SeasonCard) -> None:
        if card.kind == "stadium":
            self.stadium = card
        else:
            self.formation = card

    def deck(self) -> list[SeasonCard]:
        """Every card but the installed ones."""
        return self.bench + self.line_up + self.used + self.changing_room + self.arrivals

    # Cards and injuries.

    def knock_at(self, at: int) -> int:
        return self.knocks[at] if at < len(self.knocks) else 0

    def scores_at(self, at: int, knock: int = 0) -> tuple[int, int]:
        """A card's attack and defence as they stand, or as they would after one more knock."""
        card, knocks = self.line_up[at], self.knock_at(at)
        attack, defence = card.attack_for[self.badge], card.defence_for[self.badge]
        if not knocks and not knock:
            return attack, defence
        knocks = with_knock(knocks, knock)
        return weakened(attack, knocks), weakened(defence, knocks)

    def on_the_pitch(self) -> list[SeasonCard]:
        """The players in the Line-Up who have not been sent off, each once."""
        players: list[SeasonCard] = []
        for at, card in enumerate(self.line_up):
            if card.is_player and card not in players and self.knock_at(at) < RED:
                players.append(card)
        return players

    def strongest(self, card: SeasonCard | None = None) -> int:
        """The place of the best player still on the pitch, or best copy of `card`. Else -1."""
        best, top = -1, -1
        for at, other in enumerate(self.line_up):
            if other.is_player and (card is None or other is card) and self.knock_at(at) < RED:
                attack, defence = self.scores_at(at)
                if attack + defence > top:
                    best, top = at, attack + defence
        return best

    def suffer(self, at: int, knock: int) -> None:
        self.knocks += [0] * (at + 1 - len(self.knocks))
        self.knocks[at] = with_knock(self.knocks[at], knock)

    # Totals.

    def attack(self) -> int:
        total, badge = self.boost + self.next_attack, self.badge
        for card in self.line_up:
            total += card.attack_for[badge]
        if self.knocks:
            for at, knocks in enumerate(self.knocks):
                fit = self.line_up[at].attack_for[badge]
                total += weakened(fit, knocks) - fit
        return total if self.formation is None else total + self.formation.attack

    def defence(self) -> int:
        total, badge = self.next_defence, self.badge
        for card in self.line_up:
            total += card.defence_for[badge]
        if self.knocks:
            for at, knocks in enumerate(self.knocks):
                fit = self.line_up[at].defence_for[badge]
                total += weakened(fit, knocks) - fit
        return total if self.formation is None else total + self.formation.defence

    def income(self) -> int:
        """Without gate receipts. A fine can make it negative."""
        total = self.funds
        for card in self.line_up:
            total += card.income
        return total

    def gate(self) -> int:
        return 1 if self.stadium is None else self.stadium.income

    def copy(self) -> "Club":
        other = Club(self.seat)
        other.badge = self.badge
        other.points = self.points
        other.record = self.record.copy()
        other.bench = self.bench.copy()
        other.line_up = self.line_up.copy()
        other.knocks = self.knocks.copy()
        other.used = self.used.copy()
        other.changing_room = self.changing_room.copy()
        other.size = self.size
        other.stadium = self.stadium
        other.formation = self.formation
        other.arrivals = self.arrivals.copy()
        other.boost = self.boost
        other.funds = self.funds
        other.next_attack = self.next_attack
        other.next_defence = self.next_defence
        return other


def with_knock(knocks: int, knock: int) -> int:
    """A second yellow card is a red one."""
    return knocks | RED if knocks & knock & YELLOW else knocks | knock


def weakened(score: int, knocks: int) -> int:
    if knocks & RED:
        return 0
    if knocks & INJURED:
        score //= 2
    return max(0, score - BOOKING) if knocks & YELLOW else score
