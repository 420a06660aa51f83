"""The greedy bot's judgement: a deck is worth what an average Line-Up of it brings.

Use every action. Play the match that gains most on the opponent, unless scrapping a card would
gain more over the rest of the season. Buy whatever raises the average most. Money counts for a
great deal in the opening rounds, when it still has time to become players, and for little after.
"""

from typing import Final

from ...engine.pieces import Fixed, Move
from .club import KNOCKS, Club
from .components import LINE_UP, Components, SeasonCard
from .matchday import DECISIVE, POINTS, match_odds
from .position import CLUB, MATCH
from .rules import Season

ODDS: Final = [[float(p) for p in match_odds(gap)] for gap in range(-DECISIVE, DECISIVE + 1)]
TITLE: Final = 6.0  # what the last points are worth, over and above themselves
OPENING: Final = 4.7  # rounds, by which the opening's hunger for money has halved
LATE_INCOME: Final = 0.078  # the share of that hunger that outlasts the opening
PLENTY: Final = 7.3  # income a turn, at which more is worth half as much
BUILDING: Final = 3.5  # rounds, by which the will to skip a match for a scrap has halved
LATE_PATIENCE: Final = 0.3  # the share of that will that lasts
SCRAP_GLUT: Final = 2.6  # how much less the next is worth for each in the deck
COIN: Final = 0.155  # league points for a coin in hand
GATE: Final = 0.47  # of a stadium's receipts, as income
FORMATION: Final = 2.0  # it is in every Line-Up, and takes no place there
DRAWING: Final = 1.3  # for each card that an action draws, which also brings the rest round sooner
CLUTTER: Final = 0.9  # for each card, early on: it will keep better ones out of the Line-Up
FOUL: Final = 0.9  # for an action that weakens a rival, whose players will get better
TRICK: Final = -0.7  # for any other that is not bought to scrap with
TAKINGS: Final = 0.3  # for each coin that a scrap takes out of today's Line-Up
FREE_SCRAP: Final = 0.8  # an action's scrap is taken even at this cost to today's average
# Each phrase as attack, defence, income, cards drawn and cards scrapped, for each of its n.
AS_SCORES: Final[dict[str, tuple[float, float, float, float, float]]] = {
    "attack": (1, 0, 0, 0, 0),
    "next defence": (0, 0.9, 0, 0, 0),
    "money": (0, 0, 1, 0, 0),
    "sign": (0, 0, 0.5, 0, 0),
    "scout": (0, 0, 0.7, 0, 0),
    "draw": (0, 0, 0, 1, 0),
    "scrap": (0, 0, 0, 0, 1),
    "release": (0, 0, 0, 0, 1),
    "yellow": (1.6, 1.2, 0, 0, 0),
    "injury": (2.0, 1.6, 0, 0, 0),
    "red": (3.5, 2.8, 0, 0, 0),
}


class Taste(Fixed):
    """What a style of manager gives for a point of each score, and for a card scrapped."""

    def __init__(
        self, attack: float, defence: float, income: float, scrap: float, patience: float
    ) -> None:
        self.attack = attack
        self.defence = defence
        self.income = income  # this and `scrap` fade as the season runs out
        self.scrap = scrap
        self.patience = patience  # league points a round, for a point on the average Line-Up


TASTES: Final = {
    "": Taste(1.0, 0.65, 18.0, 7.0, 0.05),
    "attack": Taste(1.15, 0.45, 11.0, 4.0, 0.02),
    "income": Taste(1.0, 0.68, 32.0, 5.0, 0.01),
    "thin": Taste(1.0, 0.68, 12.0, 11.0, 0.25),
}


class Scouting(Fixed):
    """Every card as plain scores, by the manager's club and then the card's number."""

    def __init__(self, box: Components) -> None:
        self.scores = [[_as_scores(card, badge) for card in box.cards] for badge in range(5)]


def _as_scores(card: SeasonCard, badge: int) -> tuple[float, float, float, float, float]:
    total = [float(card.attack_for[badge]), card.defence_for[badge], card.income, 0.0, 0.0]
    for effect in card.effects:
        for at, each in enumerate(list(AS_SCORES.get(effect.name, (0, 0, 0, 0, 0)))):
            total[at] += each * (effect.n if effect.numbers else 1)
    return total[0], total[1], total[2], total[3], total[4]


class Squad:
    """A club's deck added up, as if the stadiums and formations on order were in place."""

    def __init__(self, club: Club, scouting: Scouting) -> None:
        self.scores = scores = scouting.scores[club.badge]
        self.gate = club.gate()
        self.formation = club.formation
        attack = defence = income = draws = scraps = 0.0
        for card in club.deck():
            if card.kind == "stadium":
                self.gate = max(self.gate, card.income)
            elif card.is_fixture:
                old = self.formation
                if old is None or card.attack + card.defence > old.attack + old.defence:
                    self.formation = card
            else:
                a, d, i, drawn, scrapped = scores[card.number]
                attack += a
                defence += d
                income += i
                draws += drawn
                scraps += scrapped
        self.attack, self.defence, self.income, self.scraps = attack, defence, income, scraps
        self.size = club.size - draws


class Manager:
    """One seat's opinion of changes to its deck."""

    def __init__(self, state: Season, scouting: Scouting, taste: Taste) -> None:
        self.taste = taste
        self.squad = squad = Squad(state.clubs[state.seat], scouting)
        self.rounds = (state.box.target - max(state.scores())) / 3
        left, age = min(1.0, self.rounds / 22), state.turns / state.box.seats
        share = LINE_UP / max(LINE_UP, squad.size)
        wealth = (squad.income * share + squad.gate) / PLENTY
        hunger = (fading(age, OPENING) + LATE_INCOME) / (1 + wealth * wealth)
        self.left = left  # of the season, as a share
        self.income = taste.income * left * left * hunger
        self.scrap = taste.scrap * left * left * left / (1 + SCRAP_GLUT * squad.scraps)
        self.patience = taste.patience * (fading(age, BUILDING) + LATE_PATIENCE)
        self.total = self.worth(squad.attack, squad.defence, squad.income, squad.scraps)
        self.average = self.total * share

    def worth(self, attack: float, defence: float, income: float, scraps: float) -> float:
        playing = self.taste.attack * attack + self.taste.defence * defence
        return playing + self.income * income + self.scrap * scraps

    def change(self, card: SeasonCard, copies: int) -> float:
        """What the average Line-Up gains by one more of a card, or by one fewer."""
        squad = self.squad
        if card.kind == "stadium":
            return GATE * self.income * (card.income - squad.gate)
        if card.is_fixture:
            old = squad.formation
            return FORMATION * (self.fixture(card) - (0.0 if old is None else self.fixture(old)))
        attack, defence, income, draws, scraps = squad.scores[card.number]
        total = self.total + copies * self.worth(attack, defence, income, scraps)
        places = copies * (1 - draws)
        average = total * LINE_UP / max(LINE_UP, squad.size + places)
        return average - self.average - CLUTTER * self.left * places

    def fixture(self, card: SeasonCard) -> float:
        return self.taste.attack * card.attack + self.taste.defence * card.defence + card.income

    def points(self, gain: float) -> float:
        """A gain to the average Line-Up, as league points over the rest of the season."""
        return gain * self.patience * self.rounds


def fading(age: float, half: float) -> float:
    """From 1 down to 0, and steeply as `age` passes `half`."""
    square = (age / half) * (age / half)
    return 1 / (1 + square * square)


def odds_at(margin: int) -> list[float]:
    return ODDS[max(-DECISIVE, min(DECISIVE, margin)) + DECISIVE]


def match_worth(state: Season, home: Club, away: Club, margin: int) -> float:
    """The points that a match is expected to gain on the opponent, as far as they are a rival."""
    win, draw, loss = odds_at(margin)
    target = state.box.target
    best_rival = max([club.points for club in state.clubs if club is not home])
    rivalry = 1 / (state.box.seats - 1)
    if away.points < best_rival:
        rivalry /= 2
    ours = win * _prize(home, POINTS[0], target) + draw * _prize(home, POINTS[1], target)
    theirs = loss * _prize(away, POINTS[0], target) + draw * _prize(away, POINTS[1], target)
    return ours - rivalry * theirs


def _prize(club: Club, points: int, target: int) -> float:
    return points + TITLE if club.points + points >= target else float(points)


def rate(state: Season, moves: list[Move], style: str, scouting: Scouting) -> list[float]:
    if state.phase == CLUB:
        return [0.0] * len(moves)
    club = state.clubs[state.seat]
    if state.phase in KNOCKS:
        return [weaken_worth(state, club, move) for move in moves]
    manager = Manager(state, scouting, TASTES[style])
    if state.phase == MATCH:
        return [opening_worth(state, club, manager, move) for move in moves]
    return [card_worth(manager, move, state.phase) for move in moves]


def opening_worth(state: Season, club: Club, manager: Manager, move: Move) -> float:
    coin = COIN * min(1.0, manager.rounds / 15)
    if move.kind == "match":
        away = state.clubs[move.target]
        worth = match_worth(state, club, away, club.attack() - away.defence())
        # Two strong defences could wait for ever, so a season that drags on breeds impatience.
        overdue = max(0.0, state.turns / state.box.seats - 10 - state.box.target / 2)
        return worth + coin * state.gate_receipts(club, away) + 0.1 * overdue
    card: SeasonCard | None = move.card
    if card is None:
        return 0.0 if move.kind == "no-match" else -0.01
    if move.kind == "action":
        # Draws come first, but one may empty the Changing Room before a release can use it.
        if len(club.changing_room) > 1 and card.steps and card.steps[0][0] == "release":
            return 2000.0
        return 1000 + manager.squad.scores[card.number][3]
    return manager.points(manager.change(card, -1)) - coin * card.income


def card_worth(manager: Manager, move: Move, phase: str) -> float:
    if move.card is None:
        return 0.0
    if move.kind == "keep":
        return manager.fixture(move.card)
    card: SeasonCard = move.card
    if move.kind == "scrap":
        lost = TAKINGS * manager.left * card.income if phase == "scrap" else 0.0
        return manager.change(card, -1) + FREE_SCRAP - lost
    _, _, _, draws, scraps = manager.squad.scores[card.number]
    worth = manager.change(card, 1) + DRAWING * draws
    if card.is_action and not scraps:
        worth += FOUL if card.steps and card.steps[0][0] in KNOCKS else TRICK
    return worth


def weaken_worth(state: Season, club: Club, move: Move) -> float:
    """Open up the defence that we are about to play, and blunt the attack that is to come."""
    other = state.clubs[move.target]
    at = other.strongest(move.card)
    attack, defence = other.scores_at(at)
    attack_left, defence_left = other.scores_at(at, KNOCKS[state.phase])
    margin = club.attack() - other.defence() + defence - defence_left
    blunted = 0.25 * (attack - attack_left) / (state.box.seats - 1)
    return max(0.0, match_worth(state, club, other, margin)) + blunted + 0.01 * margin
