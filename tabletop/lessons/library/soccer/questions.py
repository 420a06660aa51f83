"""Questions on other players from the same deck."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.soccer.components import PlayerCard
from ....games.soccer.duel import ROLLS, beats, winning_rolls
from ....games.soccer.game import Soccer
from ....support.words import listed
from ...pictures import FACES
from ...questions import Question, one_of
from ...words import over

HALF = Fraction(1, 2)
FIFTY_FIFTY = "Two results does not mean 50-50. Count the cells of a 6 by 6 grid that give each."


def scores(shot: int, keeper: int) -> Fraction:
    return Fraction(winning_rolls(shot - keeper), ROLLS)


def holds_off(tackler: int, striker: int) -> Fraction:
    return 1 - Fraction(winning_rolls(tackler - striker), ROLLS)


def ties(one: int, other: int) -> Fraction:
    return 1 - scores(one, other) - scores(other, one)


def _player(game: Soccer, kind: str, luck: Chance) -> PlayerCard:
    return one_of([card for card in game.box.cards if card.kind == kind], luck)


def _by_row(action: int, reaction: int) -> list[int]:
    """For each roll of the acting player, how many replies it beats."""
    return [sum([beats(action + own, reaction + reply) for reply in FACES]) for own in FACES]


def shot(luck: Chance, game: Soccer) -> Question:
    striker, keeper = _player(game, "striker", luck), _player(game, "keeper", luck)
    goal, rows = scores(striker.skill, keeper.defence), _by_row(striker.skill, keeper.defence)
    return Question(
        f"{striker} shoots with a shot power of {striker.skill}. {keeper} is in goal, with a "
        f"defence of {keeper.defence}. What is the probability of a goal?",
        answer=goal,
        hint="Draw the 6 by 6 grid, and count the cells where the shot's total is higher.",
        working=f"The striker's rolls from 1 to 6 beat {listed(rows)} of the keeper's rolls. So "
        f"the goals are {' + '.join(map(str, rows))} = {sum(rows)} of the 36 cells.",
        mistakes={
            "called it 50-50": (HALF, FIFTY_FIFTY),
            "counted ties as goals": (goal + ties(striker.skill, keeper.defence),
                "You have counted the ties as goals. On a tie, the keeper saves it."),
            "gave the chance of a save": (1 - goal,
                "That is the chance of a save. What is left for a goal?"),
        },
    )  # fmt: skip


def many_shots(luck: Chance, game: Soccer) -> Question:
    player, keeper = _player(game, "midfielder", luck), _player(game, "keeper", luck)
    shots, goal = ROLLS * one_of((2, 3, 5, 10), luck), scores(player.skill, keeper.defence)
    return Question(
        f"In a season, {player} takes {shots} long shots. Each is {player.skill} plus a die, "
        f"against a keeper's {keeper.defence} plus a die. How many goals would you expect?",
        answer=shots * goal,
        unit="goals",
        hint="Find the chance of one goal from the grid. Then multiply it by the number of shots.",
        working=f"On the grid, {goal * ROLLS} of the 36 cells are goals. So expect "
        f"{over(goal, ROLLS)} × {shots} = {shots * goal} goals. A real season will be near that, "
        "but seldom exactly.",
        mistakes={
            "called it 50-50": (shots * HALF, f"That is half of them. {FIFTY_FIFTY}"),
            "counted ties as goals": (shots * (goal + ties(player.skill, keeper.defence)),
                "You have counted the ties as goals. On a tie, the keeper saves it."),
            "gave the chance for one shot": (goal,
                f"That is the chance for one shot. How many goals from {shots} shots?"),
        },
    )  # fmt: skip


def tackle(luck: Chance, game: Soccer) -> Question:
    defender, striker = _player(game, "defender", luck), _player(game, "striker", luck)
    kept, rows = (
        holds_off(defender.defence, striker.defence),
        _by_row(defender.defence, striker.defence),
    )
    return Question(
        f"{defender} (defence {defender.defence}) tackles {striker} (defence {striker.defence}). "
        "What is the probability that the striker keeps the ball?",
        answer=kept,
        hint="Count the cells where the tackle's total is higher. The striker gets all the others.",
        working=f"The tackler's rolls from 1 to 6 beat {listed(rows)} of the striker's rolls, "
        f"which is {sum(rows)} cells. The striker has the rest: 1 − {sum(rows)}/36 = "
        f"{over(kept, ROLLS)}.",
        mistakes={
            "called it 50-50": (HALF, FIFTY_FIFTY),
            "gave ties to the tackler": (kept - ties(defender.defence, striker.defence),
                "Who gets the ties? A tackle has to be higher, so on a tie the striker keeps it."),
            "gave the chance that the tackle works": (1 - kept,
                "That is the chance that the tackle works. You want the opposite."),
        },
    )  # fmt: skip


def _attack(game: Soccer, luck: Chance) -> tuple[str, Fraction, Fraction]:
    """A pass to a striker in words, with the chances of keeping the ball and then of scoring."""
    striker, defender, keeper = (_player(game, k, luck) for k in ("striker", "defender", "keeper"))
    kept, goal = holds_off(defender.defence, striker.defence), scores(striker.skill, keeper.defence)
    words = (
        f"After a pass, {striker} keeps the ball with probability {kept}. If so, the shot that "
        f"follows is a goal with probability {goal}."
    )
    return words, kept, goal


def pass_then_shoot(luck: Chance, game: Soccer) -> Question:
    words, kept, goal = _attack(game, luck)
    return Question(
        f"{words} What is the probability that the pass leads to a goal?",
        answer=kept * goal,
        hint="Draw a tree. Follow the one path that ends in a goal.",
        working=f"Both things must happen, so multiply along the path: {kept} × {goal} = "
        f"{kept * goal}.",
        mistakes={
            "added instead of multiplying": (kept + goal,
                "You added. Needing both is harder than needing one, so multiply."),
            "left out the pass": (goal,
                "That is the shot alone. The striker has to keep the ball first."),
            "called it 50-50": (HALF,
                "Goal or no goal is not 50-50. Use the chances on the tree's branches."),
            "took the three endings as equally likely": (Fraction(1, 3),
                "The tree has three endings, but they are not equally likely."),
        },
    )  # fmt: skip


def two_shots(luck: Chance, game: Soccer) -> Question:
    player, keeper = _player(game, "midfielder", luck), _player(game, "keeper", luck)
    goal = scores(player.skill, keeper.defence)
    miss = 1 - goal
    return Question(
        f"{player} gets two long shots. Each is a goal with probability {goal}. What is the "
        "probability of at least one goal?",
        answer=1 - miss**2,
        hint="The opposite of at least one goal is two saves. Find that first.",
        working=f"Both are saved with probability {miss} × {miss} = {miss**2}. Anything else has a "
        f"goal in it: 1 − {miss**2} = {1 - miss**2}.",
        mistakes={
            "added the two chances": (2 * goal,
                "Adding counts the times that both go in twice. Try 1 minus no goals."),
            "found two goals": (goal**2, "That is two goals. One goal is enough."),
            "found exactly one goal": (2 * goal * miss,
                "That is exactly one goal. Two goals count as well."),
            "found no goals": (miss**2, "That is no goals at all. You are one step away."),
        },
    )  # fmt: skip


def known_roll(luck: Chance, game: Soccer) -> Question:
    striker, keeper = _player(game, "striker", luck), _player(game, "keeper", luck)
    roll = one_of(FACES, luck)
    beaten = _by_row(striker.skill, keeper.defence)[roll - 1]
    level = 0 <= beaten < 6 and striker.skill + roll == keeper.defence + beaten + 1
    return Question(
        f"{striker} (shot power {striker.skill}) shoots and rolls a {roll}. {keeper} (defence "
        f"{keeper.defence}) has not rolled yet. What is the probability of a goal now?",
        answer=Fraction(beaten, 6),
        hint="Only one row of the grid is still possible. How many of its six cells are goals?",
        working=f"The shot's total is {striker.skill} + {roll} = {striker.skill + roll}. The "
        f"keeper stays below that with {beaten} of the 6 rolls.",
        mistakes={
            "ignored the known roll": (scores(striker.skill, keeper.defence),
                "That was the chance before the roll. Now only one row of the grid is possible."),
            "still counted out of 36": (Fraction(beaten, ROLLS),
                "That roll has happened, so 6 cells are left, not 36."),
            "counted the tie as a goal": (Fraction(beaten + level, 6),
                "You have counted the tie as a goal. It is a save."),
        },
    )  # fmt: skip


def replay(luck: Chance, game: Soccer) -> Question:
    player, keeper = _player(game, "midfielder", luck), _player(game, "keeper", luck)
    rows = _by_row(player.skill, keeper.defence)
    goals = max(1, sum(rows))
    return Question(
        f"{player} (long shot {player.skill}) has just scored against {keeper} (defence "
        f"{keeper.defence}). You missed it. What is the probability that the shooter rolled a 6?",
        answer=Fraction(rows[-1], goals),
        hint="You know that it was a goal, so cross out every cell that is a save.",
        working=f"Only the {goals} goal cells are still possible. The row for a 6 has {rows[-1]} "
        "of them.",
        mistakes={
            "ignored the goal": (Fraction(1, 6),
                "That was before you knew. A goal makes a high roll more likely."),
            "still counted out of 36": (Fraction(rows[-1], ROLLS),
                "The saves are ruled out, so it is not out of 36."),
            "reversed the condition": (Fraction(rows[-1], 6),
                "That is a goal, given a 6. You want a 6, given a goal."),
        },
    )  # fmt: skip


def blame(luck: Chance, game: Soccer) -> Question:
    words, kept, goal = _attack(game, luck)
    tackled, saved = 1 - kept, kept * (1 - goal)
    share = tackled / (tackled + saved or 1)
    return Question(
        f"{words} You hear that there was no goal. What is the probability that the striker lost "
        "the ball to the tackle?",
        answer=share,
        hint="Two paths of the tree end without a goal. What share of them is the tackle?",
        working=f"Tackled is 1 − {kept} = {tackled}. Saved is {kept} × {1 - goal} = {saved}. So no "
        f"goal is {tackled} + {saved} = {tackled + saved}, and the tackle's share is {tackled} ÷ "
        f"{tackled + saved} = {share}.",
        mistakes={
            "ignored that there was no goal": (tackled,
                "That was before you knew. Divide it by the chance of no goal."),
            "called it 50-50": (HALF,
                "There are two ways to fail, but they are not equally likely."),
            "gave the chance of a save": (1 - share, "That is the chance that the shot was saved."),
        },
    )  # fmt: skip


CORE = (shot, many_shots, tackle, pass_then_shoot)
EXTENSION = (two_shots, known_roll, replay, blame)
