"""The features of a club's chance of the title: its points, its next matches and its deck."""

from math import sqrt

from ...engine.estimates import Features, logistic
from .club import Club
from .components import LINE_UP
from .heuristics import Scouting, Squad
from .matchday import POINTS
from .position import SPEND, Position


class Form:
    """A club's attack and defence in three Line-Ups: this one, the next, and an average one."""

    def __init__(self, club: Club, scouting: Scouting, spent: bool) -> None:
        """A Line-Up that is `spent` has had its match, so the next stands in for it."""
        self.squad = squad = Squad(club, scouting)
        self.share = share = LINE_UP / max(LINE_UP, squad.size)
        formation = squad.formation
        self.attack = squad.attack * share + (formation.attack if formation else 0)
        self.defence = squad.defence * share + (formation.defence if formation else 0)
        self.income = squad.income * share
        self.starters = 0  # the free cards, which are the ones worth scrapping
        self.attack_variance = self.defence_variance = 0.0
        self.next_attack = self.next_defence = self.next_income = 0.0
        self.read_deck(club)
        self.read_bench(club)
        self.attack_now, self.defence_now = self.next_attack, self.next_defence
        self.income_now, self.variance_now = self.next_income, self.attack_variance
        if not spent:
            self.read_line_up(club)

    def read_deck(self, club: Club) -> None:
        squad, attack, defence = self.squad, 0.0, 0.0
        for card in club.deck():
            if not card.is_fixture:
                scores = squad.scores[card.number]
                attack += scores[0] * scores[0]
                defence += scores[1] * scores[1]
                self.starters += int(not card.cost)
        spread, cards = self.share * (1 - self.share), max(1, club.size)
        self.attack_variance = max(0.0, attack - squad.attack * squad.attack / cards) * spread
        self.defence_variance = max(0.0, defence - squad.defence * squad.defence / cards) * spread

    def read_bench(self, club: Club) -> None:
        """A short Bench is drawn whole, and the rest of the deck makes up the Line-Up."""
        squad, attack, defence, income = self.squad, 0.0, 0.0, 0.0
        size = float(len(club.bench))
        for card in club.bench:
            if not card.is_fixture:
                scores = squad.scores[card.number]
                attack += scores[0]
                defence += scores[1]
                income += scores[2]
                size -= scores[3]
        drawn = LINE_UP / max(LINE_UP, size)
        rest = min(1.0, max(0.0, LINE_UP - size) / max(1.0, squad.size - size))
        self.next_attack = attack * drawn + rest * (squad.attack - attack)
        self.next_defence = defence * drawn + rest * (squad.defence - defence)
        self.next_income = income * drawn + rest * (squad.income - income)
        if club.formation:
            self.next_attack += club.formation.attack
            self.next_defence += club.formation.defence

    def read_line_up(self, club: Club) -> None:
        """As it will be once its actions are used."""
        attack, income, draws = float(club.attack()), float(club.income()), 0.0
        for card in club.line_up:
            if card.is_action:
                scores = self.squad.scores[card.number]
                attack += scores[0]
                income += scores[2]
                draws += scores[3]
        more = draws / LINE_UP
        fixed = club.formation.attack if club.formation else 0
        self.attack_now = attack + more * (self.next_attack - fixed)
        self.defence_now = float(club.defence())
        self.income_now = income + more * self.next_income
        self.variance_now = more * self.attack_variance


def gain(margin: float, variance: float) -> float:
    """Roughly the points that a turn gains on a rival, if a bad match is not played."""
    return POINTS[0] * logistic(1.7 * (margin - 1.9) / sqrt(variance + 2.1))


def matches(own: Form, rival: Form, first: bool) -> list[float]:
    """What the next two matches against a rival should gain, and then an average one."""
    doubt = own.attack_variance + rival.defence_variance
    gap = own.attack - rival.defence
    if first:
        soon = [gain(own.attack_now - rival.defence_now, own.variance_now), 0.0]
    else:  # the rival drafts again first
        variance = own.variance_now + rival.defence_variance
        soon = [0.0, gain(own.attack_now - rival.next_defence, variance)]
    then = gain(own.next_attack - (rival.next_defence if first else rival.defence), doubt)
    return [*soon, then, gain(gap, doubt), gap / sqrt(gap * gap + 64)]


def growth(form: Form) -> list[float]:
    """A club's means of getting better: money to spend, and cards to scrap."""
    squad = form.squad
    scraps = min(2.0, squad.scraps) * form.share
    money = [form.income, float(squad.gate), sqrt(max(0.0, form.income + squad.gate))]
    thinning = [scraps, sqrt(squad.scraps), scraps * sqrt(form.starters), float(form.starters)]
    totals = [squad.attack / 5, squad.defence / 5, squad.income / 5, squad.size / 10]
    return [*money, form.income_now, *thinning, *totals, form.share]


def features(state: Position, scouting: Scouting) -> Features:
    box, spending = state.box, state.step == SPEND
    forms = [Form(club, scouting, spending and club.seat == state.active) for club in state.clubs]
    next_up = (state.active + int(spending)) % box.seats
    rows = []
    for seat, form in enumerate(forms):
        points, first = state.clubs[seat].points, seat == next_up
        ways = [matches(form, rival, first) for rival in forms if rival is not form]
        row = [float(points), -sqrt(max(0, box.target - points)), float(first)]
        row += [max([way[at] for way in ways]) for at in range(len(ways[0]))]
        manages = float(seat < box.players)  # Dynamo neither buys nor scraps
        rows.append([*row, form.attack, form.defence, *[manages * sign for sign in growth(form)]])
    left = max(0.0, (box.target - max(state.scores())) / 3)
    run_in, body, far_to_go = 1 / sqrt(left + 1), left / (left + 8), min(1.2, left / 23) ** 2
    young = 1 / (1 + (state.turns / box.seats / 10) ** 2)  # of the decks, whatever the target
    return Features(rows, [run_in, body, far_to_go, young])
