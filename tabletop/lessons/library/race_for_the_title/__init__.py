"""Whom should I play, and does the best team win? Expected value, and small samples."""

from pathlib import Path

from ...lesson import Lesson
from .questions import CORE, EXTENSION
from .scene import WhomToPlay

lesson = Lesson(
    "Whom should I play, and does the best team win the league?",
    CORE,
    further=EXTENSION,
    scene=WhomToPlay,
    guide=Path(__file__).with_name("guide.toml"),
    name="race-for-the-title",
    number=1,
    subject="Race for the Title",
    credit="Race for the Title is by Webstar Games.",
)
