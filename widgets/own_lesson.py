"""The pages of a teacher's own lesson, for the notebooks that `serve` and `site` write."""

from tabletop.lessons.files import lesson_in
from tabletop.support.errors import explain

from .kit import blocks as b
from .kit.page import Page
from .kit.show import show
from .lessons import LessonPage, TeacherPage

FAULT = "The lesson does not open"


def own_lesson(file: str, page: str) -> Page:
    """The file is run afresh, so a reload shows an edit. A mistake in it stops no class."""
    try:
        lesson = lesson_in(file)
        return TeacherPage(lesson) if page == "teacher" else LessonPage(lesson)
    except Exception as error:
        fault = explain(error)
    if page == "teacher":
        classes = TeacherPage()
        classes.error = f"{FAULT}. {fault}"
        classes.draw()
        return classes
    return show(b.heading(FAULT, 1), b.text(fault, "bad"), b.text("Mend it, and reload this page."))
