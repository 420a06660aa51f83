"""What a rival's play tells you about a hidden card. Bayes's rule, in 15 minutes."""

import tabletop as tt


def turn(chance: tt.Chance, aces: int, bluff: int) -> tuple[bool, bool]:
    """Whether the rival holds an ace, and whether they raise."""
    ace = chance.take({"Ace": aces, "Low": 10 - aces}) == "Ace"
    raises = 5 if ace else bluff
    return ace, chance.take({"Raise": raises, "Fold": 6 - raises}) == "Raise"


def raises(chance: tt.Chance, aces: int, bluff: int) -> bool:
    return turn(chance, aces, bluff)[1]


def ace_and_raise(chance: tt.Chance, aces: int, bluff: int) -> bool:
    return all(turn(chance, aces, bluff))


def ace_given_raise(chance: tt.Chance, aces: int, bluff: int) -> bool | None:
    ace, raised = turn(chance, aces, bluff)
    return ace if raised else None  # None is not counted


def low_given_raise(chance: tt.Chance, aces: int, bluff: int) -> bool | None:
    ace, raised = turn(chance, aces, bluff)
    return not ace if raised else None


ANOTHER = (
    "Another rival's deck has {aces} aces in 10 cards. They raise 5 times in 6 with an ace, and "
    "{bluff} times in 6 with a low card. "
)
OTHER_NUMBERS = {"aces": range(3, 8), "bluff": [2, 3, 4]}

lesson = tt.Lesson(
    "What does a raise tell you?",
    name="hidden-card",
    numbers={"aces": 2, "bluff": range(2, 5)},
    story="Your rival draws one card from a deck of 10, of which {aces} are aces. They look at "
    "it, and they raise. You must guess their card.",
    rules=[
        "With an ace, this rival raises 5 times in 6.",
        "With a low card, they bluff, and raise {bluff} times in 6.",
        "If they fold, the card goes back and they draw again.",
    ],
    plans={"Guess an ace": ace_given_raise, "Guess a low card": low_given_raise},
    ask="They have raised. Which guess is right more often?",
    guess="Out of 100 raises, how many are made with an ace?",
    questions=[
        tt.Question(
            ANOTHER + "What is the probability that they raise?",
            raises,
            numbers=OTHER_NUMBERS,
            mistakes={"left out the bluffs": ace_and_raise},
            hint="Two paths of the tree end in a raise.",
        ),
        tt.Question(
            ANOTHER + "They raise. What is the probability that they hold an ace?",
            ace_given_raise,
            numbers=OTHER_NUMBERS,
            mistakes={
                "reversed the condition": ("5/6", "That is a raise, given an ace. Turn it round."),
                "ignored the raise": lambda aces: aces / 10,
                "did not divide by the chance of a raise": ace_and_raise,
            },
            hint="Of the paths that end in a raise, what share has an ace?",
        ),
        tt.Question(
            "A third rival raises just as often with a low card as with an ace. They raise. What "
            "happens to the chance of an ace?",
            choices=["It goes up", "It stays the same", "It goes down"],
            answer="It stays the same",
            hint="Would you have been any less likely to see that raise without an ace?",
        ),
    ],
    claim="They nearly always raise with an ace, so a raise nearly always means an ace.",
    explanation="A raise given an ace is not the same as an ace given a raise. Aces are rare, so "
    "even an occasional bluff from the many low cards can outnumber them. The raise does make an "
    "ace more likely than it was before.",
    guide={
        "ages": "15 to 18",
        "mathematics": "Conditional probability, trees, Bayes's rule",
        "standards": ["HSS-CP.A.3", "HSS-CP.B.6", "GCSE P9"],
    },
)
