"""One race: two cars, the dice, and the cards played on them."""

from typing import Final

from ...engine.chance import Chance
from .components import ClutchCard

GOOD_DRIVER_RANGE: Final = 5
# Where a seat would name the winner:
VOID: Final = -1
LEVEL: Final = -2
RUNNING: Final = -3


class Racer:
    """A car in a race. Its damage is kept in parts, as a late card can double or cancel it all."""

    __slots__ = (
        "bonus", "defeated", "die", "factor", "harm", "hp", "max_r", "repaired", "seat", "stage",
        "start_r", "tuning", "wear",
    )  # fmt: skip

    def __init__(self, seat: int, hp: int, tuning: int, r: int, max_r: int, wear: int) -> None:
        self.seat = seat
        self.stage = 1  # of the car, which may be sold before the next race
        self.hp = hp
        self.tuning = tuning  # the part of its HP that upgrades give
        self.start_r = r
        self.max_r = max_r
        self.wear = wear
        self.bonus = 0  # the Good Driver Bonus
        self.die = 0  # the damage roll
        self.harm = 0  # damage from cards
        self.factor = 1  # doubled by each Opponent Doubles Damage, and 0 after Suffer No Damage
        self.repaired = 0
        self.defeated = False  # by Opponent Loses Race

    def damage(self) -> int:
        rolled = self.die + self.wear if self.die else 0
        return ((rolled if rolled > 0 else 0) + self.harm) * self.factor

    def r(self) -> int:
        """It can be below 0 until the race is judged, and repairs must make that up."""
        r = self.start_r + self.repaired - self.damage()
        return r if r < self.max_r else self.max_r

    def blown(self) -> bool:
        return self.start_r + self.repaired <= self.damage()

    def engine(self) -> tuple[int, ...]:
        """All that decides whether it blows up."""
        return self.start_r, self.max_r, self.wear, self.die, self.harm, self.factor, self.repaired

    def could_blow_up(self, own: list[ClutchCard], theirs: list[ClutchCard]) -> bool:
        """If the die and all these cards went against it."""
        worst = max(0, (self.die or 6) + self.wear) + max(0, self.harm)
        worst += sum([abs(card.damage) for card in own] + [abs(card.harms) for card in theirs])
        doubled = self.factor << sum([card.doubles for card in theirs])
        return self.start_r + self.repaired <= worst * doubled

    def copy(self) -> "Racer":
        other = Racer(self.seat, self.hp, self.tuning, self.start_r, self.max_r, self.wear)
        other.stage = self.stage
        other.bonus = self.bonus
        other.die = self.die
        other.harm = self.harm
        other.factor = self.factor
        other.repaired = self.repaired
        other.defeated = self.defeated
        return other


class Race:
    __slots__ = ("challenger", "passes", "plays", "rival", "winner")

    def __init__(self, challenger: Racer, rival: Racer) -> None:
        self.challenger = challenger  # drew the race card
        self.rival = rival
        self.plays: tuple[tuple[int, ClutchCard], ...] = ()
        self.passes = 0  # by the racers, in a row
        self.winner = RUNNING

    def racer(self, seat: int) -> Racer:
        return self.challenger if seat == self.challenger.seat else self.rival

    def opponent(self, seat: int) -> Racer:
        return self.rival if seat == self.challenger.seat else self.challenger

    def slower(self) -> Racer:
        return self.rival if self.rival.hp < self.challenger.hp else self.challenger

    def roll(self, chance: Chance) -> None:
        """The slower car adds a die if it is within 5 HP. Then each car rolls for damage."""
        challenger, rival = self.challenger, self.rival
        if 0 < abs(challenger.hp - rival.hp) <= GOOD_DRIVER_RANGE:
            slower = self.slower()
            slower.bonus = chance.roll(6, slower.seat)
            slower.hp += slower.bonus
        challenger.die = chance.roll(6, challenger.seat)
        rival.die = chance.roll(6, rival.seat)

    def play(self, seat: int, card: ClutchCard) -> None:
        self.plays += ((seat, card),)
        self.passes = 0
        if card.is_sabotage:
            victim = self.opponent(seat)
            victim.hp -= card.slows
            victim.harm += card.harms
            victim.factor *= 1 << card.doubles
            victim.defeated = victim.defeated or card.defeats
            if card.strips and victim.tuning > 0:
                victim.hp -= victim.tuning
                victim.tuning = 0
        else:
            racer = self.racer(seat)
            racer.hp += card.hp
            racer.harm += card.damage
            if card.shields:
                racer.factor = 0
            if card.repair:
                racer.repaired += min(card.repair, racer.max_r - racer.r())

    def leader(self) -> int:
        """The seat that wins if nothing more is played, or else `VOID` or `LEVEL`."""
        challenger, rival = self.challenger, self.rival
        rival_is_out = rival.defeated or rival.blown()
        if challenger.defeated or challenger.blown():
            return VOID if rival_is_out else rival.seat
        if rival_is_out or challenger.hp > rival.hp:
            return challenger.seat
        return LEVEL if challenger.hp == rival.hp else rival.seat

    def behind(self) -> int:
        leader = self.leader()
        return self.opponent(leader).seat if leader >= 0 else self.slower().seat

    def judge(self, chance: Chance) -> int:
        """The winner, or `VOID`. Level cars roll off until one is higher, which is a fair pick."""
        leader = self.leader()
        if leader != LEVEL:
            return leader
        return self.rival.seat if chance.pick(2, "roll-off") else self.challenger.seat

    def copy(self) -> "Race":
        other = Race(self.challenger.copy(), self.rival.copy())
        other.plays = self.plays
        other.passes = self.passes
        other.winner = self.winner
        return other
