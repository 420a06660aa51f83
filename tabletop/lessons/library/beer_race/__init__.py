"""Hitchhike or take the train? The geometric distribution, and expectation against risk.

Everything that pupils see is in the game's chocolate theme.
"""

from pathlib import Path

from ...lesson import Lesson
from .questions import CORE, EXTENSION
from .scene import ThumbOrTrain

lesson = Lesson(
    "Hitchhike or take the train?",
    CORE,
    further=EXTENSION,
    scene=ThumbOrTrain,
    guide=Path(__file__).with_name("guide.toml"),
    name="beer-race",
    number=3,
    subject="The Belgian Chocolate Race",
    credit="The Belgian Chocolate Race is our name for a game by Michaël Boutriaux (BYR Games).",
)
