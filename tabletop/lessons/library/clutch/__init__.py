"""One more race, or rebuild? Sums of dice, conditional probability and waiting times."""

from .scene import DueAGoodRoll

LESSON = DueAGoodRoll
