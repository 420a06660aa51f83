"""What the steps of a pupil's page share."""

from typing import ClassVar

from tabletop.lessons.work import Work

from ..kit.page import Blocks


class Step:
    """One is made when it is first shown, so that a lesson starts with next to no work."""

    name: ClassVar[str]
    leads_on: ClassVar[bool] = True  # whether the page puts a Next button under it

    def __init__(self, work: Work) -> None:
        self.work = work
        self.lesson = work.lesson
        self.begin()

    def begin(self) -> None:
        pass

    def blocks(self) -> Blocks:
        raise NotImplementedError


def prediction_in_words(work: Work) -> str:
    assert work.prediction
    choice, guess = work.prediction
    return f"You predicted “{work.lesson.options()[choice]}”, and guessed {guess}."
