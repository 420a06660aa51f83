"""Hitchhike or take the train? The geometric distribution, and expectation against risk.

Everything that pupils see is in the game's chocolate theme.
"""

from .scene import ThumbOrTrain

LESSON = ThumbOrTrain
