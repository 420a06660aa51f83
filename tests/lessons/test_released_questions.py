"""A printed worksheet and its key stay good: a seed's questions and answers never change."""

import json
from pathlib import Path

import pytest

from tabletop.classroom.codes import scene_of
from tabletop.lessons import load_lesson

FIXTURE = Path(__file__).parents[1] / "fixtures" / "lessons-v1" / "questions.json"
RELEASED = json.loads(FIXTURE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("was", RELEASED, ids=lambda was: f"{was['lesson']}-{was['seed']}")
def test_a_seed_gives_the_scene_the_questions_and_the_key_that_it_gave_when_released(was):
    lesson = load_lesson(was["lesson"], was["seed"])
    assert (lesson.story, list(lesson.plans)) == (was["story"], was["plans"])
    assert scene_of(lesson) == was["scene"]
    assert [str(lesson.exact(plan)) for plan in (0, 1)] == was["exact"]
    assert was["questions"] == [
        [q.key, q.text, str(q.answer), q.unit, [str(slip.value) for slip in q.slips]]
        for q in lesson.core + lesson.extension
    ]
