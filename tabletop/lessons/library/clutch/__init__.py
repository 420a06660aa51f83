"""One more race, or rebuild? Sums of dice, conditional probability and waiting times."""

from pathlib import Path

from ...lesson import Lesson
from .questions import CORE, EXTENSION
from .scene import DueAGoodRoll

lesson = Lesson(
    "One more race, or rebuild?",
    CORE,
    further=EXTENSION,
    scene=DueAGoodRoll,
    guide=Path(__file__).with_name("guide.toml"),
    name="clutch",
    number=2,
    subject="Clutch",
    credit="Clutch is by WinesDesign Products & Consulting.",
)
