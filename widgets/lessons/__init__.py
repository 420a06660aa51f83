"""The classroom: a pupil's page, the teacher's page, and what is printed."""

from .charts import (
    class_choices,
    class_guesses,
    class_results,
    exact_spread,
    pooled_estimate,
    sampled_share,
)
from .pupil import LessonPage
from .teacher import TeacherPage

__all__ = [
    "LessonPage",
    "TeacherPage",
    "class_choices",
    "class_guesses",
    "class_results",
    "exact_spread",
    "pooled_estimate",
    "sampled_share",
]
