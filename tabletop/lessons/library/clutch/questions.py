"""Questions on engines with other amounts of R."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.clutch.driver import FORCED_REBUILD, VOLUNTARY_REBUILD
from ....support.words import listed
from ...pictures import FACES
from ...questions import Question, one_of
from ...words import over, product
from .engine import blows, last_races, lifetime, survives

AT_ZERO = "Check the edge: an engine that lands on exactly 0 R blows up too."


def _rows(r: int) -> list[int]:
    """For each first roll, the second rolls that the engine survives."""
    return [0 if blows(r, die) else int(6 * survives(r - die, 1)) for die in FACES]


def next_race(luck: Chance) -> Question:
    r = one_of(range(2, 7), luck)
    fatal = [die for die in FACES if blows(r, die)]
    return Question(
        f"Your car has {r} R left. What is the probability that it blows up in the next race?",
        answer=1 - survives(r, 1),
        hint="List the rolls that take the car to 0 R or less.",
        working=f"It blows up on a roll of {listed(fatal, 'or')}. That is {len(fatal)} of the 6 "
        "faces.",
        mistakes={
            "let a car survive at zero": (1 - survives(r + 1, 1), AT_ZERO),
            "gave the chance of surviving": (survives(r, 1),
                "That is the chance that it survives."),
            "called it 50-50": (Fraction(1, 2),
                "Blowing up and surviving are not equally likely. Count faces."),
        },
    )  # fmt: skip


def due(luck: Chance) -> Question:
    run = [one_of((5, 6), luck) for _ in range(3)]
    most = one_of(range(1, 5), luck)
    good = Fraction(most, 6)
    return Question(
        f"Your last damage rolls were {listed(run)}. What is the probability that the next roll is "
        f"{most} or less?",
        answer=good,
        hint="Does the die know what it rolled before?",
        working="The earlier rolls change nothing. The die still has 6 equally likely faces, and "
        f"{most} of them will do.",
        mistakes={
            "found at least one good roll in four": (1 - (1 - good) ** 4,
                "That is at least one good roll in four, before any are made. Three are over."),
            "found the whole run of four": (good / 6**3,
                "That is the whole run of four. The first three have happened."),
            "thought a good roll was due": (Fraction(1),
                "You are never due. The die has no memory of the bad rolls."),
            "gave the chance of the other rolls": (1 - good,
                f"That is the chance of rolling more than {most}."),
        },
    )  # fmt: skip


def two_races(luck: Chance) -> Question:
    r = one_of(range(4, 12), luck)
    rows = _rows(r)
    return Question(
        f"Your car has {r} R. What is the probability that it survives two races?",
        answer=survives(r, 2),
        hint=f"Draw the 6 by 6 grid of totals. Count the cells below {r}.",
        working=f"The two rolls must add up to less than {r}. First rolls from 1 to 6 allow "
        f"{listed(rows)} second rolls: {' + '.join(map(str, rows))} = {sum(rows)} of the 36 cells.",
        mistakes={
            "let a car survive at zero": (survives(r + 1, 2), AT_ZERO),
            "took the totals as equally likely": (Fraction(r - 2, 11),
                "The totals 2 to 12 are not equally likely. Count cells."),
            "gave the chance of blowing up": (1 - survives(r, 2),
                "That is the chance that it blows up."),
        },
    )  # fmt: skip


def halfway(luck: Chance) -> Question:
    first = one_of(FACES, luck)
    left = one_of(range(2, 7), luck)
    r, answer = left + first, survives(left, 1)
    return Question(
        f"A car with {r} R sets out on two races. In the first, it rolls a {first}. Given that, "
        "what is the probability that it survives both?",
        answer=answer,
        hint="How much R is left now? Only one row of the grid is still possible.",
        working=f"It now has {r} − {first} = {left} R, and survives a roll below {left}. That is "
        f"{answer * 6} of the 6 faces.",
        mistakes={
            "ignored the first roll": (survives(r, 2),
                "That was before the first race. Now you know its roll."),
            "still counted out of 36": (answer / 6,
                "The first roll has happened, so 6 cells are left, not 36."),
            "let a car survive at zero": (survives(left + 1, 1), AT_ZERO),
        },
    )  # fmt: skip


def turns_lost(luck: Chance) -> Question:
    r = one_of(range(2, 7), luck)
    risk = 1 - survives(r, 1)
    answer = FORCED_REBUILD * risk
    return Question(
        f"You have {r} R and risk one more race. A blow-up costs {FORCED_REBUILD} turns. What is "
        "the expected number of turns that this race costs you?",
        answer=answer,
        unit="turns",
        hint="Multiply the cost of a blow-up by its probability.",
        working=f"It blows up on {risk * 6} of the 6 faces, so expect {over(risk, 6)} × "
        f"{FORCED_REBUILD} = {answer} turns. Rebuilding now costs {VOLUNTARY_REBUILD} for certain. "
        "But remember that an engine which survives still needs its rebuild.",
        mistakes={
            "took the blow-up as certain": (Fraction(FORCED_REBUILD),
                "That is the cost if it blows. It might not."),
            "gave the chance and not the cost": (risk,
                "That is the chance of a blow-up. Now multiply by its cost."),
            "let a car survive at zero": (FORCED_REBUILD * (1 - survives(r + 1, 1)), AT_ZERO),
        },
    )  # fmt: skip


def waiting(luck: Chance) -> Question:
    least, race = one_of((5, 6), luck), one_of((3, 4), luck)
    big = Fraction(7 - least, 6)
    answer = (1 - big) ** (race - 1) * big
    return Question(
        "A brand new car is repaired after every race. What is the probability that its first "
        f"damage roll of {least}{' or more' * (least < 6)} comes in race {race}?",
        answer=answer,
        hint="Every race before that one needs a smaller roll. Multiply along the path.",
        working=f"It takes {race - 1} smaller rolls and then a big one: "
        f"{product([over(1 - big, 6)] * (race - 1) + [over(big, 6)])} = {answer}.",
        mistakes={
            "ignored the earlier races": (big,
                "That is a big roll in that race. To be the first, none can come earlier."),
            "let the chances build up": (race * big,
                "Chances do not build up as you wait. Multiply along the path."),
            "counted one race too many": ((1 - big) ** race * big,
                f"Count again: only {race - 1} races come before it."),
            "found a big roll in any race": (1 - (1 - big) ** race,
                "That is a big roll in any of those races."),
        },
    )  # fmt: skip


def looking_back(luck: Chance) -> Question:
    r, first = one_of(range(5, 11), luck), one_of((1, 2), luck)
    rows = _rows(r)
    cells, row = sum(rows), rows[first - 1]
    return Question(
        f"A car set out with {r} R, and you hear that it survived two races. What is the "
        f"probability that its first roll was a {first}?",
        answer=Fraction(row, cells),
        hint="Cross out every cell of the grid in which it blows up. Look at what is left.",
        working=f"Only the {cells} cells with a total below {r} are still possible. {row} of them "
        f"start with a {first}.",
        mistakes={
            "ignored that the car survived": (Fraction(1, 6),
                "That was before you knew. Surviving makes low rolls likelier."),
            "still counted out of 36": (Fraction(row, 36),
                "The blow-ups are ruled out, so it is not out of 36."),
            "reversed the condition": (Fraction(row, 6),
                "That is surviving, given the roll. You want it the other way."),
        },
    )  # fmt: skip


def how_long(luck: Chance) -> Question:
    r = one_of((2, 3, 4), luck)
    chances = last_races(r)
    terms = " + ".join(f"{race} × {chance}" for race, chance in chances.items())
    return Question(
        f"A car with {r} R races until it blows up. What is the expected number of races, counting "
        "the one in which it blows?",
        answer=lifetime(r),
        unit="races",
        hint="Find the chance that it blows in race 1, in race 2, and so on. Weigh each by its "
        "chance.",
        working=f"It blows in races {listed(chances)} with probabilities "
        f"{listed(chances.values())}. So expect {terms} = {lifetime(r)}.",
        mistakes={
            "divided by the average roll": (Fraction(2 * r, 7),
                "R divided by the average roll forgets that races come whole."),
            "took the numbers of races as equally likely": (Fraction(r + 1, 2),
                "Those numbers of races are not equally likely."),
            "left out the last race": (lifetime(r) - 1,
                "Those are the races that it survives. Count the last one too."),
        },
    )  # fmt: skip


CORE = (next_race, due, two_races, halfway)
EXTENSION = (turns_lost, waiting, looking_back, how_long)
