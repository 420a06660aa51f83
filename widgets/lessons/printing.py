"""A lesson's worksheet, key and guide, each as one HTML file that needs nothing else."""

import re
from pathlib import Path

from tabletop.lessons.guide import guide_to
from tabletop.lessons.pictures import Spread
from tabletop.lessons.plans import PLANS
from tabletop.lessons.variant import Variant
from tabletop.lessons.words import decimal
from tabletop.support.markup import render

from .diagrams import kind_of, lay_out

TEMPLATES = Path(__file__).with_name("templates")


def stem_of(lesson: Variant) -> str:
    words = lesson.subject if lesson.released else lesson.title
    return re.sub(r"\W+", "-", words.lower()).strip("-")[:60] or "lesson"


def file_name(lesson: Variant, kind: str) -> str:
    return f"{stem_of(lesson)}-{kind}-{lesson.seed}.html"


def printout(lesson: Variant, kind: str) -> str:
    """`kind` is `worksheet`, `key` or `guide`."""
    pictures = [p for p in lesson.pictures(lesson.usual_dials()) if not isinstance(p, Spread)]
    return render(
        TEMPLATES / f"{kind}.html.j2",
        lesson=lesson,
        plans=PLANS,
        guide=guide_to(lesson),
        diagrams=[(picture, kind_of(picture), lay_out(picture)) for picture in pictures],
        decimal=decimal,
        steps=lesson.steps,
    )
