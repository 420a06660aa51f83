"""When to stop in a push-your-luck game. Expected value, in 15 minutes."""

from fractions import Fraction

import tabletop as tt


def turn(chance: tt.Chance, rolls: int, pot: int = 0) -> int:
    for _ in range(rolls):
        die = chance.roll(6)
        if die == 1:
            return 0
        pot += die
    return pot


def one_more(chance: tt.Chance, pot: int) -> int:
    return turn(chance, 1, pot)


lesson = tt.Lesson(
    "Roll again, or stop?",
    name="push-your-luck",
    numbers={"bold": range(4, 6)},
    story="You roll a die again and again, and add each roll to your pot. You may stop and keep "
    "the pot whenever you like. One player always stops after 2 rolls, and another after {bold}.",
    rules=["A 2, 3, 4, 5 or 6 is added to your pot.", "A 1 ends your turn, and you score 0."],
    plans={
        "Stop after 2": lambda chance: turn(chance, 2),
        "Stop after {bold}": lambda chance, bold: turn(chance, bold),
    },
    unit="points",
    questions=[
        tt.Question(
            "You plan to roll {rolls} times. What is the probability that you lose your pot?",
            lambda chance, rolls: turn(chance, rolls) == 0,
            numbers={"rolls": [2, 3]},
            mistakes={
                "added the chances": lambda rolls: Fraction(rolls, 6),
                "found the chance of keeping it": lambda chance, rolls: turn(chance, rolls) > 0,
            },
            hint="Find the chance that no roll is a 1.",
        ),
        tt.Question(
            "Your pot is {pot}. You roll once more, and then stop. What is your expected score?",
            one_more,
            numbers={"pot": range(5, 19)},
            unit="points",
            mistakes={
                "forgot that a 1 loses the pot": lambda chance, pot: pot + chance.roll(6),
                "left out the times that you score 0": lambda pot: pot + 4,
            },
            hint="List your score for each of the six faces.",
        ),
        tt.Question(
            "With what pot is one more roll worth exactly as much, on average, as stopping?",
            answer=20,
            unit="points",
            hint="A roll risks the pot 1 time in 6. What does it gain, on average?",
            working="A roll gains (2 + 3 + 4 + 5 + 6) ÷ 6 = 20/6 on average, and loses a sixth "
            "of the pot. Those are equal when the pot is 20.",
        ),
    ],
    claim="If you roll {bold} times you lose it all about half the time, so it is a bad plan.",
    explanation="How often you lose is only half of it. The other half is how much you win when "
    "you do not. The expected value weighs each score by its chance, and here the larger pots "
    "more than pay for the zeros, until the pot passes 20.",
    guide={
        "ages": "14 to 17",
        "mathematics": "Expected value, comparing strategies",
        "standards": ["HSS-MD.A.2", "HSS-MD.B.5", "GCSE P8"],
    },
)
