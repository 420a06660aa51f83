"""Questions on other matches, and on drawing a Line-Up."""

from fractions import Fraction
from math import prod

from ....engine.chance import Chance
from ....games.race_for_the_title.components import LINE_UP
from ....games.race_for_the_title.game import RaceForTheTitle as Game
from ....games.race_for_the_title.matchday import (
    DRAW,
    POINTS,
    WIN,
    expected_points,
    match_odds,
    result_of,
)
from ....support.words import listed
from ...pictures import FACES
from ...questions import Question, one_of
from ...words import over, product
from .league import ROLLS


def _fixture(luck: Chance) -> tuple[int, int]:
    attack = one_of(range(4, 12), luck)
    return attack, attack + one_of(range(-3, 4), luck)


def _deck(game: Game, luck: Chance) -> tuple[int, int]:
    """The players and the money cards in a starting deck, after a little shopping."""
    deck = game.box.decks[0]
    players = sum([card.is_player for card in deck])
    return players + one_of(range(1, 5), luck), len(deck) - players + one_of(range(3), luck)


def win(luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, lost = match_odds(attack - defence)
    rows = [sum([result_of(attack + a, defence + b) == WIN for b in FACES]) for a in FACES]
    return Question(
        f"Your attack is {attack} and their defence is {defence}. What is the probability that you "
        "win the match?",
        answer=won,
        hint="Draw the 6 by 6 grid, and count the cells where your total is higher.",
        working=f"Your rolls from 1 to 6 beat {listed(rows)} of their rolls. So the wins are "
        f"{' + '.join(map(str, rows))} = {sum(rows)} of the 36 cells.",
        mistakes={
            "took the three results as equally likely": (Fraction(1, 3),
                "There are three results, but they are not equally likely."),
            "counted draws as wins": (won + drawn,
                "You have counted the draws as wins. Your total must be higher."),
            "gave the rival's chance": (lost, "That is the chance that they win."),
        },
    )  # fmt: skip


def points(luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, lost = match_odds(attack - defence)
    answer = expected_points(attack - defence)
    return Question(
        f"Against another club you win with probability {over(won, ROLLS)}, draw with probability "
        f"{over(drawn, ROLLS)}, and otherwise lose. What are your expected points from one match?",
        answer=answer,
        unit="points",
        hint="Multiply each result's points by its probability, and add them up.",
        working=f"Weigh each result by its chance: {POINTS[WIN]} × {over(won, ROLLS)} + "
        f"{POINTS[DRAW]} × {over(drawn, ROLLS)} + 0 × {over(lost, ROLLS)} = {over(answer, ROLLS)}. "
        "No one match gives that. It is the average over many.",
        mistakes={
            "took the three results as equally likely": (Fraction(sum(POINTS), 3),
                "That treats all three results as equally likely."),
            "left out the draws": (POINTS[WIN] * won,
                "Those are the points from wins. Draws earn a point too."),
            "gave the chance of not losing": (won + drawn,
                f"That is the chance of not losing. A win is worth {POINTS[WIN]}."),
            "gave the likeliest result": (Fraction(POINTS[WIN] if won > lost else 0),
                "That is the likeliest result. The expected value is the average of all results."),
        },
    )  # fmt: skip


def two_players(luck: Chance, game: Game) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    first, second = Fraction(players, size), Fraction(players - 1, size - 1)
    return Question(
        f"Your deck has {players} players and {money} money cards. You draw two cards, without "
        "putting one back. What is the probability that both are players?",
        answer=first * second,
        hint="After one player is drawn, how many players are left, and how many cards?",
        working=f"The second draw has one player fewer, and one card fewer: {players}/{size} × "
        f"{players - 1}/{size - 1} = {first * second}.",
        mistakes={
            "put the first card back": (first**2,
                "That puts the first card back. It is gone, so the deck has changed."),
            "did not shrink the deck": (first * Fraction(players - 1, size),
                "One player has gone, so one card has too."),
            "added instead of multiplying": (first + second,
                "You added. Both must happen, so multiply."),
        },
    )  # fmt: skip


def bad_run(luck: Chance) -> Question:
    won, matches = match_odds(one_of((1, 2, 3), luck))[WIN], one_of((2, 3), luck)
    other = 1 - won
    return Question(
        f"The best club in the league wins each match with probability {won}. A reporter watches "
        f"just {matches} of its matches. What is the probability that it wins none of them?",
        answer=other**matches,
        hint="Find the chance of not winning one match. It has to happen every time.",
        working=f"It fails to win a match with probability 1 − {won} = {other}. For all of them, "
        f"multiply: {product([other] * matches)} = {other**matches}. A small sample can mislead.",
        mistakes={
            "took unlikely for impossible": (Fraction(0),
                "Even the best club has bad runs. Unlikely is not impossible."),
            "found one match only": (other,
                f"That is one match without a win. It has to happen {matches} times."),
            "found not winning them all": (1 - won**matches,
                "That is failing to win them all. It must win none at all."),
            "found winning them all": (won**matches, "That is winning every one of them."),
        },
    )  # fmt: skip


def season(luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, _ = match_odds(attack - defence)
    matches, each = one_of((12, 18, 24, 36), luck), expected_points(attack - defence)
    return Question(
        f"You play {matches} matches, always with an attack of {attack} against a defence of "
        f"{defence}. How many points do you expect in all?",
        answer=matches * each,
        unit="points",
        hint="Count the wins and the draws on a grid. Find one match's expected points, and scale "
        "up.",
        working=f"The grid has {won * ROLLS} winning cells and {drawn * ROLLS} drawn ones. One "
        f"match gives {POINTS[WIN]} × {over(won, ROLLS)} + {POINTS[DRAW]} × {over(drawn, ROLLS)} = "
        f"{each}, and the season {matches} × {each} = {matches * each}.",
        mistakes={
            "found one match only": (each, f"That is one match. You play {matches}."),
            "left out the draws": (matches * POINTS[WIN] * won,
                "Those are the points from wins. Add the draws."),
            "gave wins and not points": (matches * won,
                "That is the number of wins. What are they worth, with the draws?"),
        },
    )  # fmt: skip


def all_players(luck: Chance, game: Game) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    draws = [(players - gone, size - gone) for gone in range(LINE_UP)]
    answer = prod([Fraction(*draw) for draw in draws], start=Fraction(1))
    return Question(
        f"A Line-Up is {LINE_UP} cards, drawn from a deck of {players} players and {money} money "
        "cards. What is the probability that they are all players?",
        answer=answer,
        hint="Multiply one fraction for each card. The top and the bottom both go down by 1 each "
        "time.",
        working="Each draw leaves one player and one card fewer: "
        f"{product(f'{top}/{bottom}' for top, bottom in draws)} = {answer}.",
        mistakes={
            "put each card back": (Fraction(players, size) ** LINE_UP,
                "That puts each card back. They stay out."),
            "found the first card only": (Fraction(players, size), "That is the first card alone."),
            "did not shrink the deck": (Fraction(prod([top for top, _ in draws]), size**LINE_UP),
                "The deck shrinks as well, so the bottom of each fraction goes down too."),
        },
    )  # fmt: skip


def money_cards(luck: Chance, game: Game) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    answer = Fraction(LINE_UP * money, size)
    return Question(
        f"You draw {LINE_UP} cards from a deck of {players} players and {money} money cards. What "
        "is the expected number of money cards among them?",
        answer=answer,
        unit="cards",
        hint="Before you look, each place in the Line-Up has the same chance of holding money.",
        working=f"Before you look, each card is money with probability {money}/{size}. Expected "
        f"values add up, even without replacement: {LINE_UP} × {money}/{size} = {answer}.",
        mistakes={
            "found one card only": (Fraction(money, size),
                f"That is for one card. You draw {LINE_UP}."),
            "took the two kinds as equally common": (Fraction(LINE_UP, 2),
                "The two kinds are not equally common in this deck."),
            "divided by the players": (Fraction(LINE_UP * money, players),
                "Divide by all the cards, not by the players."),
            "counted the players instead": (LINE_UP - answer,
                "That is the expected number of players."),
        },
    )  # fmt: skip


def upset(luck: Chance) -> Question:
    _, drawn, won = match_odds(one_of((1, 2, 3), luck))
    answer = won**2 + 2 * won * drawn
    w, d = over(won, ROLLS), over(drawn, ROLLS)
    return Question(
        "Two clubs play a league of just two matches. In each, the weaker club wins with "
        f"probability {w} and draws with probability {d}. What is the probability that it ends "
        "with more points than the better club?",
        answer=answer,
        hint="List the pairs of results that put the weaker club on top. Order matters.",
        working=f"It needs two wins, a win then a draw, or a draw then a win: {w} × {w} + {w} × "
        f"{d} + {d} × {w} = {answer}. A win and a loss leave the clubs level.",
        mistakes={
            "counted two wins only": (won**2,
                "That is two wins. A win and a draw are enough as well."),
            "missed one order of a win and a draw": (won**2 + won * drawn,
                "A win and a draw can come in either order."),
            "found one match only": (won, "That is one match. Follow both matches on a tree."),
        },
    )  # fmt: skip


CORE = (win, points, two_players, bad_run)
EXTENSION = (season, all_players, money_cards, upset)
