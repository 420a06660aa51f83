"""What the steps of a pupil's page share."""

from dataclasses import dataclass
from typing import ClassVar

from tabletop.classroom.work import Work
from tabletop.lessons.variant import Variant

from ..kit import blocks as b
from ..kit.frames import Blocks
from .parts import bullets


@dataclass
class Setting:
    """Where the pupil is working. The page keeps it up to date."""

    in_class: bool = False
    self_paced: bool = True  # so that nothing waits for the teacher
    revealed: bool = True
    solutions: bool = True
    hold: str = ""  # the furthest step that the teacher has opened
    unsaved: bool = False  # the class's store is refusing this work


class Step:
    """One is made when it is first shown, so that a lesson starts with next to no work."""

    name: ClassVar[str]
    leads_on: ClassVar[bool] = True  # whether the page puts a Next button under it

    def __init__(self, work: Work, setting: Setting) -> None:
        self.work = work
        self.setting = setting
        self.lesson = work.lesson
        self.begin()

    def begin(self) -> None:
        pass

    def blocks(self) -> Blocks:
        raise NotImplementedError


def draft_key(work: Work, box: str) -> str:
    """Under which the browser keeps typing. No other attempt has the same."""
    return f"lesson {work.luck} {box}"


def scene_in_words(lesson: Variant) -> Blocks:
    return [*map(b.text, lesson.story), bullets("The rules", lesson.rules)]


def prediction_in_words(work: Work) -> str:
    if not work.prediction:
        return ""
    choice, guess = work.prediction
    return f"You predicted “{work.lesson.options()[choice]}”, and guessed {guess}."
