"""Whether a die is fair. Relative frequency, and what luck alone can do, in 15 minutes."""

from fractions import Fraction
from math import comb

import tabletop as tt

SIXTH = Fraction(1, 6)


def sixes(chance: tt.Chance, throws: int) -> int:
    return sum(chance.roll(6) == 6 for _ in range(throws))


def at_least(many: int, throws: int, p: Fraction = SIXTH) -> Fraction:
    """Twelve dice fall in too many ways to count, so here is the binomial formula."""
    terms = [comb(throws, k) * p**k * (1 - p) ** (throws - k) for k in range(many, throws + 1)]
    return sum(terms, Fraction(0))


def fair_is_accused(chance: tt.Chance, many: int) -> bool:
    return sixes(chance, 12) >= many


def loaded_gets_away(chance: tt.Chance, many: int) -> bool:
    loaded = {1: 3, 2: 3, 3: 3, 4: 3, 5: 3, 6: 5}  # a six, one time in four
    return sum(chance.take(loaded) == 6 for _ in range(12)) < many


lesson = tt.Lesson(
    "Is this die fair?",
    name="fair-die",
    numbers={"many": range(4, 6)},
    story="A games club tests each die by throwing it 12 times. If it shows {many} or more "
    "sixes, it is called loaded. The test can go wrong in two ways.",
    rules=[
        "A fair die shows a six 1 time in 6. The test is wrong if it calls that die loaded.",
        "A loaded die shows a six 1 time in 4. The test is wrong if it lets that die pass.",
    ],
    plans={"Test a fair die": fair_is_accused, "Test a loaded die": loaded_gets_away},
    formulas={
        "Test a fair die": lambda many: at_least(many, 12),
        "Test a loaded die": lambda many: 1 - at_least(many, 12, Fraction(1, 4)),
    },
    ask="With which die is the test wrong more often?",
    guess="Out of 100 fair dice, how many will be called loaded?",
    outcome="Wrong verdicts",
    told=("Right verdict", "Wrong verdict"),
    questions=[
        tt.Question(
            "You throw a fair die {throws} times. How many sixes do you expect?",
            sixes,
            formula=lambda throws: throws * SIXTH,
            numbers={"throws": [42, 54, 90, 150]},
            unit="sixes",
            mistakes={"called it 50-50": lambda throws: throws / 2},
            working="One throw in six is a six, so expect {throws} ÷ 6 = {answer}.",
        ),
        tt.Question(
            "You throw a fair die {throws} times. What is the probability of no six at all?",
            lambda chance, throws: sixes(chance, throws) == 0,
            formula=lambda throws: (1 - SIXTH) ** throws,
            numbers={"throws": [3, 4, 5]},
            mistakes={
                "let the chances of a six add up": lambda throws: 1 - throws * SIXTH,
                "found at least one six": lambda answer: 1 - answer,
            },
            hint="Every throw has to miss.",
            working="Each throw misses with probability 5/6. Multiply {throws} of those together.",
        ),
        tt.Question(
            "Which is the best evidence that a die is loaded?",
            choices=["2 sixes in 4 throws", "4 sixes in 12 throws", "150 sixes in 600 throws"],
            answer="150 sixes in 600 throws",
            hint="Ask how often a fair die would do as much. A small sample swings widely.",
            working="A fair die does as much about 13% of the time in 4 throws, and in 12. In "
            "600 throws it does so less than once in a million.",
        ),
    ],
    claim="I got 4 sixes in 12 throws. That is twice what it should be, so the die is loaded.",
    explanation="A fair die does that about one time in eight, so it proves little. With only 12 "
    "throws, any test either accuses many fair dice or misses most loaded ones. More throws are "
    "the only cure.",
    guide={
        "ages": "13 to 16",
        "mathematics": "Expected frequency, sample size, testing a model",
        "standards": ["7.SP.C.6", "HSS-IC.A.2", "GCSE P2", "GCSE P5"],
    },
)
