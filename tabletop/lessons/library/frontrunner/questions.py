"""Questions on other last turns, and on how far a sample of games can be trusted."""

from fractions import Fraction
from math import isqrt, prod

from ....engine.chance import Chance
from ....games.frontrunner.game import Frontrunner as Game
from ....support.words import counted, listed
from ...questions import Question, Slip, one_of
from ...words import product
from .swings import blue, flips, states_flipped, swing_states

UNSURE = (2, 3)  # squares away, for a state that one campaign may or may not flip


def _states(luck: Chance, count: int) -> list[tuple[str, int]]:
    swing = [(row["name"], row["votes"]) for row in swing_states()]
    return [luck.draw(swing) for _ in range(count)]


def two_visits(game: Game, luck: Chance) -> Question:
    [(name, _)], squares = _states(luck, 1), one_of(range(3, 7), luck)
    flip = flips(squares, 2)
    return Question(
        "two visits",
        f"{name} needs a move of {squares} squares to flip. You visit it twice, so you roll the "
        "game's die twice and add. What is the probability that it flips?",
        flip,
        "Each roll is 1, 2 or 3. Draw a 3 by 3 grid of totals.",
        "Of the 9 equally likely pairs, the totals 2, 3, 4, 5 and 6 have 1, 2, 3, 2 and 1. So "
        f"{flip * 9} of the 9 reach {squares}.",
        [
            Slip(
                Fraction(7 - squares, 5), "The totals 2 to 6 are not equally likely. Draw a grid."
            ),
            Slip(flips(squares + 1, 2), f"A move of exactly {squares} is enough."),
            Slip(1 - flip, "That is the chance that it stays red."),
        ],
    )


def separate(game: Game, luck: Chance) -> Question:
    states = _states(luck, one_of((2, 3), luck))
    chances = [flips(one_of(UNSURE, luck)) for _ in states]
    answer = prod(chances, start=Fraction(1))
    return Question(
        "separate",
        f"You roll a separate die for each of {listed(name for name, _ in states)}. They flip with "
        f"probabilities {listed(chances)}. What is the probability that they all flip?",
        answer,
        "Separate dice are independent. Follow the one path on which every state flips.",
        f"Each has its own die, so they are independent: {product(chances)} = {answer}.",
        [
            Slip(sum(chances, Fraction(0)), "You added. They must all happen, so multiply."),
            Slip(min(chances), "That is the hardest state alone. The others can still go wrong."),
            Slip(Fraction(1, 2 ** len(states)), "The paths of the tree are not equally likely."),
        ],
    )


def linked(game: Game, luck: Chance) -> Question:
    together, flip = one_of((2, 3, 4), luck), flips(one_of(UNSURE, luck))
    [(name, _)] = _states(luck, 1)
    return Question(
        "linked",
        f"One roll decides a debate: on blue, {together} states flip together. Then a second roll "
        f"flips {name} with probability {flip}. What is the probability that all of these flip?",
        blue() * flip,
        "Count the dice, not the states. How many rolls have to go your way?",
        f"The debate is one event, however many states it moves. Two rolls must go right: "
        f"{blue()} × {flip} = {blue() * flip}.",
        [
            Slip(
                blue() ** together * flip,
                "You treated the debate's states as independent. They share one die, so count it "
                "once.",
            ),
            Slip(blue(), f"That is the debate alone. {name} has a die of its own."),
            Slip(blue() + flip, "You added. Both rolls must go right, so multiply."),
        ],
    )


def votes(game: Game, luck: Chance) -> Question:
    (big, many), (small, few) = _states(luck, 2)
    first, second = one_of([UNSURE, UNSURE[::-1]], luck)
    p, q = flips(first), flips(second)
    answer = many * p + few * q
    return Question(
        "votes",
        f"{big} has {many} votes and flips with probability {p}. {small} has {few} votes and flips "
        f"with probability {q}. How many votes do you expect to gain?",
        answer,
        "Multiply each state's votes by its chance of flipping, and add.",
        f"Weigh each state by its chance: {many} × {p} + {few} × {q} = {answer}. This holds "
        "whether or not the states are linked. Linking changes the spread, and not the average.",
        [
            Slip(Fraction(many + few), "That is the gain if both flip. They might not."),
            Slip(Fraction(many + few, 2), "The states are not 50-50. Use each one's own chance."),
            Slip(
                (many + few) * p * q, "That counts only when both flip. One alone gains votes too."
            ),
        ],
        "votes",
    )


def exactly(game: Game, luck: Chance) -> Question:
    squares, states = one_of(UNSURE, luck), one_of((3, 4), luck)
    wanted, flip = one_of(range(1, states), luck), flips(squares)
    answer = states_flipped([squares] * states)[wanted]
    path = [flip] * wanted + [1 - flip] * (states - wanted)
    one = prod(path, start=Fraction(1))
    return Question(
        "exactly",
        f"You tour {states} states. Each has its own die, and flips with probability {flip}. What "
        f"is the probability that you flip exactly {counted(wanted, 'state')}?",
        answer,
        "Find the chance of one path with that many flips. Then count such paths.",
        f"One such path has probability {product(path)} = {one}. There are {answer / one} of them: "
        f"{answer / one} × {one} = {answer}.",
        [
            Slip(one, "That is one path. Other states could be the ones that flip."),
            Slip(flip**wanted, "The other states have to stay put, and there are several orders."),
            Slip(Fraction(1, states + 1), "The possible numbers of flips are not equally likely."),
        ],
    )


def margin(game: Game, luck: Chance) -> Question:
    games = one_of((100, 400, 625, 1600, 2500), luck)
    root = isqrt(games)
    return Question(
        "margin",
        "A share found from n games has a margin of error of about one over the square root of n. "
        f"What is the margin for {games} games?",
        Fraction(1, root),
        "Take the square root of the number of games first.",
        f"As {root} × {root} = {games}, the margin is 1/{root}. About 19 samples in 20 land that "
        "close to the true share, or closer.",
        [
            Slip(Fraction(1, games), "Take the square root first. Margins shrink slowly."),
            Slip(Fraction(root), "That is the square root. You want one over it."),
        ],
    )


def enough_games(game: Game, luck: Chance) -> Question:
    points = one_of((1, 2, 4, 5), luck)
    root = 100 // points
    return Question(
        "enough games",
        f"By the same rule, how many games give a margin of error of {points}%?",
        Fraction(root**2),
        "Write the margin as one over a number. That number is the square root of n.",
        f"The margin is {points}/100 = 1/{root}, so n is {root} × {root} = {root**2}. Half the "
        "margin takes four times the games.",
        [
            Slip(Fraction(root), "That is the square root of n. Now square it."),
            Slip(Fraction(2 * root), "Squaring is not doubling."),
        ],
        "games",
    )


def fluke(game: Game, luck: Chance) -> Question:
    games = one_of(range(5, 9), luck)
    ways = 2**games
    answer = Fraction(games + 1, ways)
    verdict = "is some evidence" if answer < Fraction(1, 20) else "is too common to be evidence"
    return Question(
        "fluke",
        f"Suppose that going first makes no difference, so each game is like a coin toss. What is "
        f"the probability that the starter wins at least {games - 1} of {games} games?",
        answer,
        "Count the lists of results with no loss, and with exactly one.",
        f"There are {product([2] * games)} = {ways} equally likely lists of results. One has no "
        f"loss, and {games} have one loss: (1 + {games}) ÷ {ways} = {answer}. Against a limit of "
        f"5%, such a run {verdict} of an advantage.",
        [
            Slip(Fraction(games, ways), "That is exactly one loss. Winning them all counts too."),
            Slip(Fraction(2, ways), "The one loss could come in any of the games."),
            Slip(Fraction(games - 1, games), "That is the share of wins, not its probability."),
        ],
    )


CORE = (two_visits, separate, linked, votes)
EXTENSION = (exactly, margin, enough_games, fluke)
