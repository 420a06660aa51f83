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
from ...questions import Question, Slip, one_of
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


def win(game: Game, luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, lost = match_odds(attack - defence)
    rows = [sum([result_of(attack + a, defence + b) == WIN for b in FACES]) for a in FACES]
    return Question(
        "win",
        f"Your attack is {attack} and their defence is {defence}. What is the probability that you "
        "win the match?",
        won,
        "Draw the 6 by 6 grid, and count the cells where your total is higher.",
        f"Your rolls from 1 to 6 beat {listed(rows)} of their rolls. So the wins are "
        f"{' + '.join(map(str, rows))} = {sum(rows)} of the 36 cells.",
        [
            Slip(Fraction(1, 3), "There are three results, but they are not equally likely."),
            Slip(won + drawn, "You have counted the draws as wins. Your total must be higher."),
            Slip(lost, "That is the chance that they win."),
        ],
    )


def points(game: Game, luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, lost = match_odds(attack - defence)
    answer = expected_points(attack - defence)
    return Question(
        "points",
        f"Against another club you win with probability {over(won, ROLLS)}, draw with probability "
        f"{over(drawn, ROLLS)}, and otherwise lose. What are your expected points from one match?",
        answer,
        "Multiply each result's points by its probability, and add them up.",
        f"Weigh each result by its chance: {POINTS[WIN]} × {over(won, ROLLS)} + {POINTS[DRAW]} × "
        f"{over(drawn, ROLLS)} + 0 × {over(lost, ROLLS)} = {over(answer, ROLLS)}. No one match "
        "gives that. It is the average over many.",
        [
            Slip(Fraction(sum(POINTS), 3), "That treats all three results as equally likely."),
            Slip(POINTS[WIN] * won, "Those are the points from wins. Draws earn a point too."),
            Slip(won + drawn, f"That is the chance of not losing. A win is worth {POINTS[WIN]}."),
            Slip(
                Fraction(POINTS[WIN] if won > lost else 0),
                "That is the likeliest result. The expected value is the average of all results.",
            ),
        ],
        "points",
    )


def two_players(game: Game, luck: Chance) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    first, second = Fraction(players, size), Fraction(players - 1, size - 1)
    return Question(
        "two players",
        f"Your deck has {players} players and {money} money cards. You draw two cards, without "
        "putting one back. What is the probability that both are players?",
        first * second,
        "After one player is drawn, how many players are left, and how many cards?",
        f"The second draw has one player fewer, and one card fewer: {players}/{size} × "
        f"{players - 1}/{size - 1} = {first * second}.",
        [
            Slip(first**2, "That puts the first card back. It is gone, so the deck has changed."),
            Slip(first * Fraction(players - 1, size), "One player has gone, so one card has too."),
            Slip(first + second, "You added. Both must happen, so multiply."),
        ],
    )


def bad_run(game: Game, luck: Chance) -> Question:
    won, matches = match_odds(one_of((1, 2, 3), luck))[WIN], one_of((2, 3), luck)
    other = 1 - won
    return Question(
        "bad run",
        f"The best club in the league wins each match with probability {won}. A reporter watches "
        f"just {matches} of its matches. What is the probability that it wins none of them?",
        other**matches,
        "Find the chance of not winning one match. It has to happen every time.",
        f"It fails to win a match with probability 1 − {won} = {other}. For all of them, multiply: "
        f"{product([other] * matches)} = {other**matches}. A small sample can mislead.",
        [
            Slip(Fraction(0), "Even the best club has bad runs. Unlikely is not impossible."),
            Slip(other, f"That is one match without a win. It has to happen {matches} times."),
            Slip(1 - won**matches, "That is failing to win them all. It must win none at all."),
            Slip(won**matches, "That is winning every one of them."),
        ],
    )


def season(game: Game, luck: Chance) -> Question:
    attack, defence = _fixture(luck)
    won, drawn, _ = match_odds(attack - defence)
    matches, each = one_of((12, 18, 24, 36), luck), expected_points(attack - defence)
    return Question(
        "season",
        f"You play {matches} matches, always with an attack of {attack} against a defence of "
        f"{defence}. How many points do you expect in all?",
        matches * each,
        "Count the wins and the draws on a grid. Find one match's expected points, and scale up.",
        f"The grid has {won * ROLLS} winning cells and {drawn * ROLLS} drawn ones. One match gives "
        f"{POINTS[WIN]} × {over(won, ROLLS)} + {POINTS[DRAW]} × {over(drawn, ROLLS)} = {each}, and "
        f"the season {matches} × {each} = {matches * each}.",
        [
            Slip(each, f"That is one match. You play {matches}."),
            Slip(matches * POINTS[WIN] * won, "Those are the points from wins. Add the draws."),
            Slip(matches * won, "That is the number of wins. What are they worth, with the draws?"),
        ],
        "points",
    )


def all_players(game: Game, luck: Chance) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    draws = [(players - gone, size - gone) for gone in range(LINE_UP)]
    answer = prod([Fraction(*draw) for draw in draws], start=Fraction(1))
    return Question(
        "all players",
        f"A Line-Up is {LINE_UP} cards, drawn from a deck of {players} players and {money} money "
        "cards. What is the probability that they are all players?",
        answer,
        "Multiply one fraction for each card. The top and the bottom both go down by 1 each time.",
        f"Each draw leaves one player and one card fewer: "
        f"{product(f'{top}/{bottom}' for top, bottom in draws)} = {answer}.",
        [
            Slip(Fraction(players, size) ** LINE_UP, "That puts each card back. They stay out."),
            Slip(Fraction(players, size), "That is the first card alone."),
            Slip(
                Fraction(prod([top for top, _ in draws]), size**LINE_UP),
                "The deck shrinks as well, so the bottom of each fraction goes down too.",
            ),
        ],
    )


def money_cards(game: Game, luck: Chance) -> Question:
    players, money = _deck(game, luck)
    size = players + money
    answer = Fraction(LINE_UP * money, size)
    return Question(
        "money cards",
        f"You draw {LINE_UP} cards from a deck of {players} players and {money} money cards. What "
        "is the expected number of money cards among them?",
        answer,
        "Before you look, each place in the Line-Up has the same chance of holding money.",
        f"Before you look, each card is money with probability {money}/{size}. Expected values add "
        f"up, even without replacement: {LINE_UP} × {money}/{size} = {answer}.",
        [
            Slip(Fraction(money, size), f"That is for one card. You draw {LINE_UP}."),
            Slip(Fraction(LINE_UP, 2), "The two kinds are not equally common in this deck."),
            Slip(
                Fraction(LINE_UP * money, players), "Divide by all the cards, not by the players."
            ),
            Slip(LINE_UP - answer, "That is the expected number of players."),
        ],
        "cards",
    )


def upset(game: Game, luck: Chance) -> Question:
    _, drawn, won = match_odds(one_of((1, 2, 3), luck))
    answer = won**2 + 2 * won * drawn
    w, d = over(won, ROLLS), over(drawn, ROLLS)
    return Question(
        "upset",
        f"Two clubs play a league of just two matches. In each, the weaker club wins with "
        f"probability {w} and draws with probability {d}. What is the probability that it ends "
        "with more points than the better club?",
        answer,
        "List the pairs of results that put the weaker club on top. Order matters.",
        f"It needs two wins, a win then a draw, or a draw then a win: {w} × {w} + {w} × {d} + "
        f"{d} × {w} = {answer}. A win and a loss leave the clubs level.",
        [
            Slip(won**2, "That is two wins. A win and a draw are enough as well."),
            Slip(won**2 + won * drawn, "A win and a draw can come in either order."),
            Slip(won, "That is one match. Follow both matches on a tree."),
        ],
    )


CORE = (win, points, two_players, bad_run)
EXTENSION = (season, all_players, money_cards, upset)
