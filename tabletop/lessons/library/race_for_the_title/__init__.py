"""Whom should I play, and does the best team win? Expected value, and small samples."""

from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....games.race_for_the_title.components import LINE_UP, PLAY_MATCH
from ....games.race_for_the_title.game import RaceForTheTitle
from ....games.race_for_the_title.matchday import (
    POINTS,
    WIN,
    expected_points,
    match_odds,
    result_of,
)
from ....games.race_for_the_title.position import MATCH
from ....games.race_for_the_title.rules import Season
from ....support.errors import TabletopError
from ...lesson import Lesson
from ...numbers import Numbers
from ...pictures import Branch, Dial, Experiment, Grid, Picture, Tree
from ...questions import MAX_DRAWS, one_of
from ...words import decimal, over, percent
from . import league
from .questions import CORE, EXTENSION

SHORT_LEAGUE = 9  # points
SIGNINGS = 2  # in each Line-Up
# Printed keys rest on these attacks and defences, so the lesson keeps them as the game's change.
PRINTED = {
    name: {"attack": attack, "defence": defence}
    for (attack, defence), names in {
        (0, 4): ("Rizzo", "Ekwall"),
        (1, 2): ("Hartle", "Pruitt", "Pennock"),
        (2, 1): ("Tindall", "Ibarro", "Kerrigan"),
        (1, 3): ("Okonde", "Kravets", "Adeyo"),
        (1, 4): ("Sauer",),
    }.items()
    for name in names
}
CARDS = [row | PRINTED.get(row["name"], {}) for row in RaceForTheTitle().sheets["cards"]]
GAME = RaceForTheTitle(3, choose_clubs=False, cards=CARDS)


def scene(luck: Chance) -> Numbers:
    """Your Line-Up can take on either of two rivals, and the form guide favours the wrong one."""
    easier = one_of((0, 1, 2), luck)
    margins = one_of([(easier, easier - 1), (easier - 1, easier)], luck)
    season = line_up(margins, luck)
    attack, names = season.clubs[0].attack(), [season.name(1), season.name(2)]
    form = ["won, won, drew" if margin < easier else "lost, drew, lost" for margin in margins]
    found = {"attack": attack, "first": attack - margins[0], "second": attack - margins[1]}
    story = {"one": names[0], "other": names[1], "harder": names[margins.index(easier - 1)]}
    story |= {"you": season.name(0), "one_form": form[0], "other_form": form[1]}
    return {"season": season, "edge": 1, "target": SHORT_LEAGUE, **found, **story}


def line_up(margins: tuple[int, int], luck: Chance) -> Season:
    """Deals Line-Ups, each with a couple of signings, until the margins are as wanted."""
    state = cast(Season, GAME.deal(luck))
    state.seat = state.active = state.starter = 0
    state.phase = state.step = MATCH
    players = [card for card in state.piles[0] if max(card.attack, card.defence) <= 4]
    own, *rivals = state.clubs
    for _ in range(MAX_DRAWS):
        unsigned = players.copy()
        for club, margin in zip(state.clubs, (0, *margins), strict=True):
            starters = [card for card in GAME.box.decks[club.seat] if card.is_player]
            for _ in range(20):
                spare, youths = unsigned.copy(), starters.copy()
                club.line_up = [luck.draw(spare) for _ in range(SIGNINGS)]
                club.line_up += [luck.draw(youths) for _ in range(LINE_UP - SIGNINGS)]
                if club is own or own.attack() - club.defence() == margin:
                    break
            unsigned = spare
        if tuple(own.attack() - rival.defence() for rival in rivals) == margins:
            break
    else:
        raise TabletopError("The game's cards no longer suit this lesson.")
    for club in state.clubs:
        club.bench, club.size = GAME.box.decks[club.seat].copy(), 0
        for card in club.line_up:
            (club.bench if card in club.bench else state.piles[0]).remove(card)
        club.size = len(club.deck())
    return state


def take_on(seat: int, state: Season) -> Move:
    return PLAY_MATCH[seat][state.clubs[seat].badge]


def simulations(
    attack: int, first: int, second: int, one: str, other: str, edge: int, target: int
) -> list[Experiment]:
    matches = [
        Experiment(
            f"Points a match against {rival}",
            partial(league.points, attack - defence),
            expected_points(attack - defence),
            is_chance=False,
        )
        for rival, defence in ((one, first), (other, second))
    ]
    title = Experiment(
        "The better club wins the league",
        partial(league.wins_league, edge, target),
        league.title_chance(edge, target),
        intro=f"Does the best team win? Two clubs play until one has {target} points. The better "
        f"one starts every match {edge} ahead. A shared title is not a win. Now try the real "
        f"game's {GAME.box.target} points.",
    )
    return [*matches, title]


def diagrams(attack: int, first: int, one: str) -> list[Picture]:
    size, players = len(GAME.box.decks[0]), sum([card.is_player for card in GAME.box.decks[0]])

    def second_card(had_player: bool) -> tuple[Branch, ...]:
        left = Fraction(players - had_player, size - 1)
        player = Branch("Player", left, counts=not had_player, cases=size - 1)
        return player, Branch("Money", 1 - left, counts=had_player, cases=size - 1)

    player = Branch("Player", Fraction(players, size), second_card(True), cases=size)
    money = Branch("Money", 1 - player.chance, second_card(False), cases=size)
    return [
        Grid(
            f"Against {one}. Each cell shows your total against theirs. Pick every win.",
            f"Your die (+{attack})",
            f"Their die (+{first})",
            lambda own, theirs: f"{attack + own} v {first + theirs}",
            lambda own, theirs: result_of(attack + own, first + theirs) == WIN,
            "a win",
        ),
        Tree(
            f"Your team is drawn from a deck. A new deck has {players} players and "
            f"{size - players} money cards, and a card that is drawn is not put back. Pick the "
            "paths on which your first two cards are one of each.",
            (player, money),
            "one of each",
        ),
    ]


def explanation(attack: int, first: int, second: int, one: str, other: str) -> str:
    def against(rival: str, margin: int) -> str:
        (win, draw, _), points = match_odds(margin), expected_points(margin)
        return f"""Against {rival} you expect {POINTS[0]} × {over(win, 36)} + {POINTS[1]} ×
        {over(draw, 36)} = {points} points a match, which is about {decimal(points)}."""

    short, long = (percent(league.title_chance(1, to)) for to in (SHORT_LEAGUE, GAME.box.target))
    return f"""Three matches prove very little, because luck easily hides a small difference.
    {against(one, attack - first)} {against(other, attack - second)}

    Luck evens out only over many matches. A club with an edge of 1 wins a race to {SHORT_LEAGUE}
    points {short} of the time, and a race to {GAME.box.target} points {long} of the time. That is
    the law of large numbers."""


lesson = Lesson(
    "Whom should I play, and does the best team win the league?",
    CORE,
    further=EXTENSION,
    numbers=scene,
    story="""You manage {you}, with an attack of {attack}, and you choose your next opponent. {one}
    have a defence of {first}, and {other} have {second}.

    These same teams have met before. Against {one} you {one_form}. Against {other} you
    {other_form}.""",
    rules=[
        "You add a die to your attack. They add a die to their defence. The higher total wins.",
        "A win is worth {} points, a draw {} and a loss {}.".format(*POINTS),
    ],
    start=lambda season: season,
    plans={"Play {one}": partial(take_on, 1), "Play {other}": partial(take_on, 2)},
    formulas={
        "Play {one}": lambda attack, first: expected_points(attack - first),
        "Play {other}": lambda attack, second: expected_points(attack - second),
    },
    result=lambda state: state.clubs[0].points if state.played else None,
    dice=lambda _, rolled: "for their defence" if rolled else "for your attack",
    on_the_board="You manage United.",
    ask="Which will bring you more points in the long run?",
    guess="How many points would you get from 10 matches against {one}?",
    by_hand=[
        "Roll {attack} + a die for you, and {first} + a die for them. Write your points.",
        "Roll {attack} + a die for you, and {second} + a die for them. Write your points.",
    ],
    round_name="match",
    most=POINTS[WIN],
    told=lambda points: f"{('Won', 'Drew', 'Lost')[POINTS.index(points)]}: {points}",
    pooled_by=["attack", "first", "second"],
    sliders={
        "attack": Dial("Your attack", 0, 20),
        "first": Dial("{one}'s defence", 0, 20),
        "second": Dial("{other}'s defence", 0, 20, experiment=1),
        "edge": Dial("The better club's edge", 1, 3, experiment=2),
        "target": Dial("Points to win the league", 3, GAME.box.target, experiment=2),
    },
    simulations=simulations,
    diagrams=diagrams,
    claim="We won two out of three against {harder}. That proves they're easier.",
    explanation=explanation,
    guide=Path(__file__).with_name("guide.toml"),
    name="race-for-the-title",
    number=1,
    subject="Race for the Title",
    credit="Race for the Title is by Webstar Games.",
)
