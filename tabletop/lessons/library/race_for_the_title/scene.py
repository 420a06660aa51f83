"""Your Line-Up can take on either of two rivals, and the form guide favours the wrong one."""

from fractions import Fraction
from functools import cache, partial
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....engine.state import State
from ....games.race_for_the_title.components import LINE_UP, PLAY_MATCH
from ....games.race_for_the_title.game import RaceForTheTitle
from ....games.race_for_the_title.matchday import (
    DRAW,
    LOSS,
    POINTS,
    WIN,
    expected_points,
    match_odds,
    result_of,
)
from ....games.race_for_the_title.position import MATCH
from ....games.race_for_the_title.rules import Season
from ....support.errors import TabletopError
from ...pictures import Branch, Dial, Experiment, Grid, Picture, Tree
from ...questions import MAX_DRAWS, one_of
from ...variant import PLANS, PUPIL, Dials, Variant
from ...words import decimal, over, percent
from . import league
from .league import ROLLS

SHORT_LEAGUE = 9  # points
SIGNINGS = 2  # in each Line-Up
# Printed keys rest on these attacks and defences, so the lesson keeps them as the game's change.
PRINTED_SCORES = {
    (0, 4): ("Rizzo", "Ekwall"),
    (1, 2): ("Hartle", "Pruitt", "Pennock"),
    (2, 1): ("Tindall", "Ibarro", "Kerrigan"),
    (1, 3): ("Okonde", "Kravets", "Adeyo"),
    (1, 4): ("Sauer",),
}


@cache
def _game() -> RaceForTheTitle:
    printed = {
        name: {"attack": attack, "defence": defence}
        for (attack, defence), names in PRINTED_SCORES.items()
        for name in names
    }
    cards = [row | printed.get(row["name"], {}) for row in RaceForTheTitle().sheets["cards"]]
    return RaceForTheTitle(3, choose_clubs=False, cards=cards)


class WhomToPlay(Variant):
    round_name = "match"
    on_the_board = "You manage United."
    outcome = "Points"
    most = POINTS[WIN]
    unit = "points"
    per = 10
    hides_odds = True
    game: RaceForTheTitle

    def arrange(self, luck: Chance) -> None:
        self.game = _game()
        easier = one_of((0, 1, 2), luck)
        self.margins = one_of([(easier, easier - 1), (easier - 1, easier)], luck)
        self.start = self._line_up(luck)
        attack = self.start.clubs[PUPIL].attack()
        names = [self.start.name(1 + plan) for plan in PLANS]
        defences = [attack - margin for margin in self.margins]
        self.numbers = (attack, *defences)
        self.dials = {
            "attack": Dial("Your attack", 0, 20, attack),
            "first": Dial(f"{names[0]}'s defence", 0, 20, defences[0]),
            "second": Dial(f"{names[1]}'s defence", 0, 20, defences[1], 1),
            "edge": Dial("The better club's edge", 1, 3, 1, 2),
            "target": Dial("Points to win the league", 3, self.game.box.target, SHORT_LEAGUE, 2),
        }
        self.rivals = names
        self.plans = (f"Play {names[0]}", f"Play {names[1]}")
        form = [
            "won, won, drew" if margin < easier else "lost, drew, lost" for margin in self.margins
        ]
        self.story = [
            f"You manage {self.start.name(PUPIL)}, with an attack of {attack}, and you choose your "
            f"next opponent. {names[0]} have a defence of {defences[0]}, and {names[1]} have "
            f"{defences[1]}.",
            f"These same teams have met before. Against {names[0]} you {form[0]}. Against "
            f"{names[1]} you {form[1]}.",
        ]
        self.rules = [
            "You add a die to your attack. They add a die to their defence. The higher total wins.",
            f"A win is worth {POINTS[WIN]} points, a draw {POINTS[DRAW]} and a loss "
            f"{POINTS[LOSS]}.",
        ]
        self.ask = "Which will bring you more points in the long run?"
        self.guess = f"How many points would you get from {self.per} matches against {names[0]}?"
        self.by_hand = [
            f"Roll {attack} + a die for you, and {defence} + a die for them. Write your points."
            for defence in defences
        ]
        harder = names[self.margins.index(easier - 1)]
        self.claim = f"We won two out of three against {harder}. That proves they're easier."

    def _line_up(self, luck: Chance) -> Season:
        """Deals Line-Ups, each with a couple of signings, until the margins are as wanted."""
        state = cast(Season, self.game.deal(luck))
        state.seat = state.active = state.starter = PUPIL
        state.phase = state.step = MATCH
        players = [card for card in state.piles[0] if max(card.attack, card.defence) <= 4]
        own = state.clubs[PUPIL]
        for _ in range(MAX_DRAWS):
            unsigned = players.copy()
            for club in state.clubs:
                starters = [card for card in self.game.box.decks[club.seat] if card.is_player]
                margin = (0, *self.margins)[club.seat]
                for _ in range(20):
                    spare, youths = unsigned.copy(), starters.copy()
                    club.line_up = [luck.draw(spare) for _ in range(SIGNINGS)]
                    club.line_up += [luck.draw(youths) for _ in range(LINE_UP - SIGNINGS)]
                    if club is own or own.attack() - club.defence() == margin:
                        break
                unsigned = spare
            if all(own.attack() - state.clubs[1 + p].defence() == self.margins[p] for p in PLANS):
                break
        else:
            raise TabletopError("The game's cards no longer suit this lesson.")
        for club in state.clubs:
            club.bench, club.size = self.game.box.decks[club.seat].copy(), 0
            for card in club.line_up:
                (club.bench if card in club.bench else state.piles[0]).remove(card)
            club.size = len(club.deck())
        return state

    def opening(self, plan: int) -> State:
        return self.start

    def move(self, state: State, plan: int) -> Move:
        rival = cast(Season, state).clubs[1 + plan]
        return PLAY_MATCH[rival.seat][rival.badge]

    def result(self, state: State) -> int | None:
        season = cast(Season, state)
        return season.clubs[PUPIL].points if season.played else None

    def die(self, state: State, rolled: int) -> str:
        return "for their defence" if rolled else "for your attack"

    def told(self, result: int) -> str:
        return f"{('Won', 'Drew', 'Lost')[POINTS.index(result)]}: {result}"

    def exact(self, plan: int) -> Fraction:
        return expected_points(self.margins[plan])

    def experiments(self, dials: Dials) -> list[Experiment]:
        def points(margin: int, chance: Chance) -> int:
            return POINTS[league.match(margin, chance)]

        margins = [dials["attack"] - dials[rival] for rival in ("first", "second")]
        edge, target = dials["edge"], dials["target"]
        return [
            *[
                Experiment(
                    f"Points a match against {rival}",
                    partial(points, margin),
                    expected_points(margin),
                    is_chance=False,
                )
                for rival, margin in zip(self.rivals, margins, strict=True)
            ],
            Experiment(
                "The better club wins the league",
                partial(league.wins_league, edge, target),
                league.title_chance(edge, target),
                intro=f"Does the best team win? Two clubs play until one has {target} points. The "
                f"better one starts every match {edge} ahead. A shared title is not a win. Now try "
                f"the real game's {self.game.box.target} points.",
            ),
        ]

    def pictures(self, dials: Dials) -> list[Picture]:
        attack, defence, deck = dials["attack"], dials["first"], self.game.box.decks[PUPIL]
        players = sum([card.is_player for card in deck])

        def card(left: int, size: int, drawn: int) -> tuple[Branch, ...]:
            """The next card, when `left` of the deck's `size` are players."""
            if drawn == 2:
                return ()
            return tuple(
                Branch(
                    name,
                    Fraction(count, size),
                    card(left - is_player, size - 1, drawn + 1),
                    counts=players - left + is_player == 1,
                    cases=size,
                )
                for name, count, is_player in (("Player", left, 1), ("Money", size - left, 0))
            )

        return [
            Grid(
                f"Against {self.rivals[0]}. Each cell shows your total against theirs. Pick every "
                "win.",
                f"Your die (+{attack})",
                f"Their die (+{defence})",
                lambda own, theirs: f"{attack + own} v {defence + theirs}",
                lambda own, theirs: result_of(attack + own, defence + theirs) == WIN,
                "a win",
            ),
            Tree(
                f"Your team is drawn from a deck. A new deck has {players} players and "
                f"{len(deck) - players} money cards, and a card that is drawn is not put back. "
                "Pick the paths on which your first two cards are one of each.",
                card(players, len(deck), 0),
                "one of each",
            ),
        ]

    def reply(self) -> list[str]:
        sums = []
        for plan in PLANS:
            win, draw, _ = match_odds(self.margins[plan])
            sums.append(
                f"Against {self.rivals[plan]} you expect {POINTS[WIN]} × {over(win, ROLLS)} + "
                f"{POINTS[DRAW]} × {over(draw, ROLLS)} = {self.exact(plan)} points a match, which "
                f"is about {decimal(self.exact(plan))}."
            )
        target = self.game.box.target
        return [
            "Three matches prove very little, because luck easily hides a small difference. "
            + " ".join(sums),
            "Luck evens out only over many matches. A club with an edge of 1 wins a race to "
            f"{SHORT_LEAGUE} points {percent(league.title_chance(1, SHORT_LEAGUE))} of the time, "
            f"and a race to {target} points {percent(league.title_chance(1, target))} of the time. "
            "That is the law of large numbers.",
        ]
