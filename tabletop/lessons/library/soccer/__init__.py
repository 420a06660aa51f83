"""Shoot from here, or play for a better chance? Sample spaces, the grid and tree diagrams."""

from pathlib import Path

from ...lesson import Lesson
from .questions import CORE, EXTENSION
from .scene import ShootOrPass

lesson = Lesson(
    "Shoot from here, or play for a better chance?",
    CORE,
    further=EXTENSION,
    scene=ShootOrPass,
    guide=Path(__file__).with_name("guide.toml"),
    name="soccer",
    number=0,
    subject="Stupid Little Soccer Game",
    credit="Stupid Little Soccer Game is by Thomas Jansen (Elven Ear Games).",
)
