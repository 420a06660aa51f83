"""What the codes of classes and of pupils open."""

from functools import partial

from ...classroom.classes import Classes
from ...hosting.visitor import PUPIL
from ...lessons import ANY_LESSON, names, school_name
from ...support.errors import TabletopError
from .door import Pass


def class_pass(classes: Classes, code: str) -> Pass | None:
    pupil = classes.pupil_with_code(code)
    found = classes.get(pupil.class_id) if pupil else classes.with_code(code)
    if found is None:
        return None
    if found.ended:
        raise TabletopError("That class has ended. Ask your teacher for today's code.")
    # The browser holds the theme, for when the pupil goes on to the games.
    query = f"join={found.code}&theme=chocolate"
    own_page = found.lesson in names() and not found.title
    name = school_name(found.lesson) if own_page else ANY_LESSON
    page = f"/voila/render/lessons/{name}.ipynb?{query}"
    claim = partial(classes.resume, pupil) if pupil else partial(classes.give_code, found.id)
    return Pass(PUPIL, page, claim)
