"""A lesson's worksheet, key and guide, each as one HTML file that needs nothing else."""

from pathlib import Path

from tabletop.lessons.guide import guide_to
from tabletop.lessons.lesson import PLANS, Lesson
from tabletop.lessons.pictures import Spread
from tabletop.lessons.words import decimal
from tabletop.support.markup import render

from .diagrams import kind_of, lay_out

TEMPLATES = Path(__file__).with_name("templates")


def file_name(lesson: Lesson, kind: str) -> str:
    return f"{lesson.subject.lower().replace(' ', '-')}-{kind}-{lesson.seed}.html"


def printout(lesson: Lesson, kind: str) -> str:
    """`kind` is `worksheet`, `key` or `guide`."""
    pictures = [p for p in lesson.pictures(lesson.usual_dials()) if not isinstance(p, Spread)]
    return render(
        TEMPLATES / f"{kind}.html.j2",
        lesson=lesson,
        plans=PLANS,
        guide=guide_to(lesson),
        diagrams=[(picture, kind_of(picture), lay_out(picture)) for picture in pictures],
        decimal=decimal,
    )
