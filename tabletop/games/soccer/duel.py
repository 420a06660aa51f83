"""The game's one contest: each side adds a die to a number, and a tie goes to the reaction."""

from typing import Final

from ...engine.chance import Chance
from ...engine.odds import outcomes

SURE: Final = 6  # an edge this large wins whatever is rolled, and its opposite never wins
ROLLS: Final = 36


def beats(action: int, reaction: int) -> bool:
    return action > reaction


def _winning_rolls(edge: int) -> int:
    def duel(chance: Chance) -> bool:
        return beats(edge + chance.roll(6), chance.roll(6))

    return int(outcomes(duel).get(True, 0) * ROLLS)


WINNING_ROLLS: Final[list[int]] = [_winning_rolls(edge) for edge in range(-SURE, SURE + 1)]


def winning_rolls(edge: int) -> int:
    """Of the 36 rolls, how many win for an action whose number is `edge` above the reaction's."""
    return 0 if edge < -SURE else ROLLS if edge > SURE else WINNING_ROLLS[edge + SURE]
