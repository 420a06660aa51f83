"""Questions on other last turns, and on how far a sample of games can be trusted."""

from fractions import Fraction
from math import isqrt, prod

from ....engine.chance import Chance
from ....support.words import counted, listed
from ...questions import Question, one_of
from ...words import product
from .swings import blue, flips, states_flipped, swing_states

UNSURE = (2, 3)  # squares away, for a state that one campaign may or may not flip


def _states(luck: Chance, count: int) -> list[tuple[str, int]]:
    swing = [(row["name"], row["votes"]) for row in swing_states()]
    return [luck.draw(swing) for _ in range(count)]


def two_visits(luck: Chance) -> Question:
    [(name, _)], squares = _states(luck, 1), one_of(range(3, 7), luck)
    flip = flips(squares, 2)
    return Question(
        f"{name} needs a move of {squares} squares to flip. You visit it twice, so you roll the "
        "game's die twice and add. What is the probability that it flips?",
        answer=flip,
        hint="Each roll is 1, 2 or 3. Draw a 3 by 3 grid of totals.",
        working="Of the 9 equally likely pairs, the totals 2, 3, 4, 5 and 6 have 1, 2, 3, 2 and 1. "
        f"So {flip * 9} of the 9 reach {squares}.",
        mistakes={
            "took the totals as equally likely": (Fraction(7 - squares, 5),
                "The totals 2 to 6 are not equally likely. Draw a grid."),
            "left out the exact move": (flips(squares + 1, 2),
                f"A move of exactly {squares} is enough."),
            "gave the chance of no flip": (1 - flip, "That is the chance that it stays red."),
        },
    )  # fmt: skip


def separate(luck: Chance) -> Question:
    states = _states(luck, one_of((2, 3), luck))
    chances = [flips(one_of(UNSURE, luck)) for _ in states]
    answer = prod(chances, start=Fraction(1))
    return Question(
        f"You roll a separate die for each of {listed(name for name, _ in states)}. They flip with "
        f"probabilities {listed(chances)}. What is the probability that they all flip?",
        answer=answer,
        hint="Separate dice are independent. Follow the one path on which every state flips.",
        working=f"Each has its own die, so they are independent: {product(chances)} = {answer}.",
        mistakes={
            "added instead of multiplying": (sum(chances, Fraction(0)),
                "You added. They must all happen, so multiply."),
            "gave the hardest state alone": (min(chances),
                "That is the hardest state alone. The others can still go wrong."),
            "took the paths as equally likely": (Fraction(1, 2 ** len(states)),
                "The paths of the tree are not equally likely."),
        },
    )  # fmt: skip


def linked(luck: Chance) -> Question:
    together, flip = one_of((2, 3, 4), luck), flips(one_of(UNSURE, luck))
    [(name, _)] = _states(luck, 1)
    return Question(
        f"One roll decides a debate: on blue, {together} states flip together. Then a second roll "
        f"flips {name} with probability {flip}. What is the probability that all of these flip?",
        answer=blue() * flip,
        hint="Count the dice, not the states. How many rolls have to go your way?",
        working="The debate is one event, however many states it moves. Two rolls must go right: "
        f"{blue()} × {flip} = {blue() * flip}.",
        mistakes={
            "treated the states as independent": (blue() ** together * flip,
                "You treated the debate's states as independent. They share one die, so count it "
                "once."),
            "gave the debate alone": (blue(),
                f"That is the debate alone. {name} has a die of its own."),
            "added instead of multiplying": (blue() + flip,
                "You added. Both rolls must go right, so multiply."),
        },
    )  # fmt: skip


def votes(luck: Chance) -> Question:
    (big, many), (small, few) = _states(luck, 2)
    first, second = one_of([UNSURE, UNSURE[::-1]], luck)
    p, q = flips(first), flips(second)
    answer = many * p + few * q
    return Question(
        f"{big} has {many} votes and flips with probability {p}. {small} has {few} votes and flips "
        f"with probability {q}. How many votes do you expect to gain?",
        answer=answer,
        unit="votes",
        hint="Multiply each state's votes by its chance of flipping, and add.",
        working=f"Weigh each state by its chance: {many} × {p} + {few} × {q} = {answer}. This "
        "holds whether or not the states are linked. Linking changes the spread, and not the "
        "average.",
        mistakes={
            "took both flips as certain": (Fraction(many + few),
                "That is the gain if both flip. They might not."),
            "called each state 50-50": (Fraction(many + few, 2),
                "The states are not 50-50. Use each one's own chance."),
            "counted only both flipping": ((many + few) * p * q,
                "That counts only when both flip. One alone gains votes too."),
        },
    )  # fmt: skip


def exactly(luck: Chance) -> Question:
    squares, states = one_of(UNSURE, luck), one_of((3, 4), luck)
    wanted, flip = one_of(range(1, states), luck), flips(squares)
    answer = states_flipped([squares] * states)[wanted]
    path = [flip] * wanted + [1 - flip] * (states - wanted)
    one = prod(path, start=Fraction(1))
    return Question(
        f"You tour {states} states. Each has its own die, and flips with probability {flip}. What "
        f"is the probability that you flip exactly {counted(wanted, 'state')}?",
        answer=answer,
        hint="Find the chance of one path with that many flips. Then count such paths.",
        working=f"One such path has probability {product(path)} = {one}. There are {answer / one} "
        f"of them: {answer / one} × {one} = {answer}.",
        mistakes={
            "found one path only": (one,
                "That is one path. Other states could be the ones that flip."),
            "ignored the other states": (flip**wanted,
                "The other states have to stay put, and there are several orders."),
            "took the numbers of flips as equally likely": (Fraction(1, states + 1),
                "The possible numbers of flips are not equally likely."),
        },
    )  # fmt: skip


def margin(luck: Chance) -> Question:
    games = one_of((100, 400, 625, 1600, 2500), luck)
    root = isqrt(games)
    return Question(
        "A share found from n games has a margin of error of about one over the square root of n. "
        f"What is the margin for {games} games?",
        answer=Fraction(1, root),
        hint="Take the square root of the number of games first.",
        working=f"As {root} × {root} = {games}, the margin is 1/{root}. About 19 samples in 20 "
        "land that close to the true share, or closer.",
        mistakes={
            "left out the square root": (Fraction(1, games),
                "Take the square root first. Margins shrink slowly."),
            "gave the square root itself": (Fraction(root),
                "That is the square root. You want one over it."),
        },
    )  # fmt: skip


def enough_games(luck: Chance) -> Question:
    points = one_of((1, 2, 4, 5), luck)
    root = 100 // points
    return Question(
        f"By the same rule, how many games give a margin of error of {points}%?",
        answer=Fraction(root**2),
        unit="games",
        hint="Write the margin as one over a number. That number is the square root of n.",
        working=f"The margin is {points}/100 = 1/{root}, so n is {root} × {root} = {root**2}. Half "
        "the margin takes four times the games.",
        mistakes={
            "did not square": (Fraction(root), "That is the square root of n. Now square it."),
            "doubled instead of squaring": (Fraction(2 * root), "Squaring is not doubling."),
        },
    )  # fmt: skip


def fluke(luck: Chance) -> Question:
    games = one_of(range(5, 9), luck)
    ways = 2**games
    answer = Fraction(games + 1, ways)
    verdict = "is some evidence" if answer < Fraction(1, 20) else "is too common to be evidence"
    return Question(
        "Suppose that going first makes no difference, so each game is like a coin toss. What is "
        f"the probability that the starter wins at least {games - 1} of {games} games?",
        answer=answer,
        hint="Count the lists of results with no loss, and with exactly one.",
        working=f"There are {product([2] * games)} = {ways} equally likely lists of results. One "
        f"has no loss, and {games} have one loss: (1 + {games}) ÷ {ways} = {answer}. Against a "
        f"limit of 5%, such a run {verdict} of an advantage.",
        mistakes={
            "left out winning them all": (Fraction(games, ways),
                "That is exactly one loss. Winning them all counts too."),
            "allowed the loss one place only": (Fraction(2, ways),
                "The one loss could come in any of the games."),
            "gave the share of wins": (Fraction(games - 1, games),
                "That is the share of wins, not its probability."),
        },
    )  # fmt: skip


CORE = (two_visits, separate, linked, votes)
EXTENSION = (exactly, margin, enough_games, fluke)
