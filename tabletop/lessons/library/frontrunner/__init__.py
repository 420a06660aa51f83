"""Who is really ahead, and is going first an advantage? Linked events, and a test by simulation."""

from pathlib import Path

from ...lesson import Lesson
from .questions import CORE, EXTENSION
from .scene import WhoIsAhead

lesson = Lesson(
    "Who is really ahead, and is going first an advantage?",
    CORE,
    further=EXTENSION,
    scene=WhoIsAhead,
    guide=Path(__file__).with_name("guide.toml"),
    name="frontrunner",
    number=4,
    subject="Frontrunner",
    credit="Frontrunner is a published card game, whose rulebook names no maker.",
)
