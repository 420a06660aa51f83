"""Questions on engines with other amounts of R."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.clutch.driver import FORCED_REBUILD, VOLUNTARY_REBUILD
from ....games.clutch.game import Clutch
from ....support.words import listed
from ...pictures import FACES
from ...questions import Question, Slip, one_of
from ...words import over, product
from .engine import blows, last_races, lifetime, survives

AT_ZERO = "Check the edge: an engine that lands on exactly 0 R blows up too."


def _rows(r: int) -> list[int]:
    """For each first roll, the second rolls that the engine survives."""
    return [0 if blows(r, die) else int(6 * survives(r - die, 1)) for die in FACES]


def next_race(game: Clutch, luck: Chance) -> Question:
    r = one_of(range(2, 7), luck)
    fatal = [die for die in FACES if blows(r, die)]
    return Question(
        "next race",
        f"Your car has {r} R left. What is the probability that it blows up in the next race?",
        1 - survives(r, 1),
        "List the rolls that take the car to 0 R or less.",
        f"It blows up on a roll of {listed(fatal, 'or')}. That is {len(fatal)} of the 6 faces.",
        [
            Slip(1 - survives(r + 1, 1), AT_ZERO),
            Slip(survives(r, 1), "That is the chance that it survives."),
            Slip(Fraction(1, 2), "Blowing up and surviving are not equally likely. Count faces."),
        ],
    )


def due(game: Clutch, luck: Chance) -> Question:
    run = [one_of((5, 6), luck) for _ in range(3)]
    most = one_of(range(1, 5), luck)
    good = Fraction(most, 6)
    return Question(
        "due",
        f"Your last damage rolls were {listed(run)}. What is the probability that the next roll is "
        f"{most} or less?",
        good,
        "Does the die know what it rolled before?",
        f"The earlier rolls change nothing. The die still has 6 equally likely faces, and {most} "
        "of them will do.",
        [
            Slip(
                1 - (1 - good) ** 4,
                "That is at least one good roll in four, before any are made. Three are over.",
            ),
            Slip(good / 6**3, "That is the whole run of four. The first three have happened."),
            Slip(Fraction(1), "You are never due. The die has no memory of the bad rolls."),
            Slip(1 - good, f"That is the chance of rolling more than {most}."),
        ],
    )


def two_races(game: Clutch, luck: Chance) -> Question:
    r = one_of(range(4, 12), luck)
    rows = _rows(r)
    return Question(
        "two races",
        f"Your car has {r} R. What is the probability that it survives two races?",
        survives(r, 2),
        f"Draw the 6 by 6 grid of totals. Count the cells below {r}.",
        f"The two rolls must add up to less than {r}. First rolls from 1 to 6 allow {listed(rows)} "
        f"second rolls: {' + '.join(map(str, rows))} = {sum(rows)} of the 36 cells.",
        [
            Slip(survives(r + 1, 2), AT_ZERO),
            Slip(Fraction(r - 2, 11), "The totals 2 to 12 are not equally likely. Count cells."),
            Slip(1 - survives(r, 2), "That is the chance that it blows up."),
        ],
    )


def halfway(game: Clutch, luck: Chance) -> Question:
    first = one_of(FACES, luck)
    left = one_of(range(2, 7), luck)
    r, answer = left + first, survives(left, 1)
    return Question(
        "halfway",
        f"A car with {r} R sets out on two races. In the first, it rolls a {first}. Given that, "
        "what is the probability that it survives both?",
        answer,
        "How much R is left now? Only one row of the grid is still possible.",
        f"It now has {r} − {first} = {left} R, and survives a roll below {left}. That is "
        f"{answer * 6} of the 6 faces.",
        [
            Slip(survives(r, 2), "That was before the first race. Now you know its roll."),
            Slip(answer / 6, "The first roll has happened, so 6 cells are left, not 36."),
            Slip(survives(left + 1, 1), AT_ZERO),
        ],
    )


def turns_lost(game: Clutch, luck: Chance) -> Question:
    r = one_of(range(2, 7), luck)
    risk = 1 - survives(r, 1)
    answer = FORCED_REBUILD * risk
    return Question(
        "turns lost",
        f"You have {r} R and risk one more race. A blow-up costs {FORCED_REBUILD} turns. What is "
        "the expected number of turns that this race costs you?",
        answer,
        "Multiply the cost of a blow-up by its probability.",
        f"It blows up on {risk * 6} of the 6 faces, so expect {over(risk, 6)} × {FORCED_REBUILD} = "
        f"{answer} turns. Rebuilding now costs {VOLUNTARY_REBUILD} for certain. But remember that "
        "an engine which survives still needs its rebuild.",
        [
            Slip(Fraction(FORCED_REBUILD), "That is the cost if it blows. It might not."),
            Slip(risk, "That is the chance of a blow-up. Now multiply by its cost."),
            Slip(FORCED_REBUILD * (1 - survives(r + 1, 1)), AT_ZERO),
        ],
        "turns",
    )


def waiting(game: Clutch, luck: Chance) -> Question:
    least, race = one_of((5, 6), luck), one_of((3, 4), luck)
    big = Fraction(7 - least, 6)
    answer = (1 - big) ** (race - 1) * big
    return Question(
        "waiting",
        f"A brand new car is repaired after every race. What is the probability that its first "
        f"damage roll of {least}{' or more' * (least < 6)} comes in race {race}?",
        answer,
        "Every race before that one needs a smaller roll. Multiply along the path.",
        f"It takes {race - 1} smaller rolls and then a big one: "
        f"{product([over(1 - big, 6)] * (race - 1) + [over(big, 6)])} = {answer}.",
        [
            Slip(big, "That is a big roll in that race. To be the first, none can come earlier."),
            Slip(race * big, "Chances do not build up as you wait. Multiply along the path."),
            Slip((1 - big) ** race * big, f"Count again: only {race - 1} races come before it."),
            Slip(1 - (1 - big) ** race, "That is a big roll in any of those races."),
        ],
    )


def looking_back(game: Clutch, luck: Chance) -> Question:
    r, first = one_of(range(5, 11), luck), one_of((1, 2), luck)
    rows = _rows(r)
    cells, row = sum(rows), rows[first - 1]
    return Question(
        "looking back",
        f"A car set out with {r} R, and you hear that it survived two races. What is the "
        f"probability that its first roll was a {first}?",
        Fraction(row, cells),
        "Cross out every cell of the grid in which it blows up. Look at what is left.",
        f"Only the {cells} cells with a total below {r} are still possible. {row} of them start "
        f"with a {first}.",
        [
            Slip(Fraction(1, 6), "That was before you knew. Surviving makes low rolls likelier."),
            Slip(Fraction(row, 36), "The blow-ups are ruled out, so it is not out of 36."),
            Slip(Fraction(row, 6), "That is surviving, given the roll. You want it the other way."),
        ],
    )


def how_long(game: Clutch, luck: Chance) -> Question:
    r = one_of((2, 3, 4), luck)
    chances = last_races(r)
    terms = " + ".join(f"{race} × {chance}" for race, chance in chances.items())
    return Question(
        "how long",
        f"A car with {r} R races until it blows up. What is the expected number of races, counting "
        "the one in which it blows?",
        lifetime(r),
        "Find the chance that it blows in race 1, in race 2, and so on. Weigh each by its chance.",
        f"It blows in races {listed(chances)} with probabilities {listed(chances.values())}. So "
        f"expect {terms} = {lifetime(r)}.",
        [
            Slip(
                Fraction(2 * r, 7), "R divided by the average roll forgets that races come whole."
            ),
            Slip(Fraction(r + 1, 2), "Those numbers of races are not equally likely."),
            Slip(lifetime(r) - 1, "Those are the races that it survives. Count the last one too."),
        ],
        "races",
    )


CORE = (next_race, due, two_races, halfway)
EXTENSION = (turns_lost, waiting, looking_back, how_long)
