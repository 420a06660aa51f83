"""A live class in real browsers: a teacher, a projector, and pupils on phones."""

import csv

import pytest

from tabletop.lessons import load_lesson
from tests.browser import harness
from tests.browser.harness import overflow, press
from tests.browser.lesson_steps import play_and_pool, predict

# In one task, so that Python cannot have heard of the typing.
TYPE_AND_RELOAD = """(el, text) => {
    el.value = text; el.dispatchEvent(new Event('input')); location.reload(); }"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with harness.classroom(tmp_path_factory.mktemp("class")) as server:
        yield server


def teachers_page(tab, server, lesson):
    query = f"?lesson={lesson}&seed=7&join={server.codes['teacher']}"
    return tab.open(server, "lessons/teacher", query)


def test_a_teacher_sees_and_steers_a_lesson(server, visit):
    lesson, phone = load_lesson("frontrunner", 7), visit(width=390, height=760)
    desk = visit(height=1500)
    teacher, pupil = teachers_page(desk, server, "frontrunner"), phone.page
    press(teacher, "Start a class")
    code = teacher.inner_text(".ls-class-code")
    assert "join=" not in teacher.url
    with teacher.expect_popup() as opened:
        teacher.get_by_role("link", name="Open the projector view").click()
    projector = opened.value
    projector.set_viewport_size({"width": 1280, "height": 720})
    assert projector.inner_text(".ls-class-code") == code

    pupil.goto(server.url)
    pupil.locator("input").fill(code.lower())
    press(pupil, "Join")
    name = pupil.inner_text(".ls-badge summary").removeprefix("You are ").split(" · ")[0]
    teacher.locator("[data-step=Predict]").get_by_text(name).wait_for()
    projector.get_by_text("1 joined").wait_for()
    play_and_pool(pupil)
    press(pupil, "Next: Simulate")
    press(pupil, "10,000 trials")
    pupil.wait_for_selector(".tt-figure:has-text('in 10,000 trials')")
    press(pupil, "Next: Work it out")
    box = pupil.get_by_label("Answer to question 3")
    box.fill(str(lesson.core[2].slips[0].value))
    box.press("Enter")
    teacher.get_by_text("treated the states as independent: 1").wait_for()
    box.fill(str(lesson.core[2].answer))
    box.press("Enter")
    pupil.wait_for_selector(".ls-right")
    box.press("7")
    assert not pupil.locator(".ls-right").count()

    press(pupil, "Next: Explain")
    pupil.get_by_text("Your teacher can read this").wait_for()
    assert "Exactly" not in str(phone.received) and "The answer is" not in str(phone.received)
    pupil.locator("textarea").evaluate(TYPE_AND_RELOAD, "<b>One</b> die moves them all")
    teacher.get_by_text("<b>One</b> die moves them all").wait_for()
    press(teacher, "Project")
    projector.get_by_text("<b>One</b> die moves them all").wait_for()
    assert name not in projector.content()

    press(teacher, "Pause every screen")
    pupil.get_by_role("heading", name="Paused").wait_for()
    press(teacher, "Release")
    press(teacher, "Reveal")
    pupil.get_by_text("The answer is").wait_for()
    pupil.locator(".ls-badge summary").click()
    personal = pupil.inner_text(".ls-badge .tt-figure b")
    assert overflow(pupil) == overflow(teacher) == 0

    laptop = visit().page
    laptop.goto(f"{server.url}/?join={code}")
    laptop.locator(".ls-badge summary").click()
    laptop.get_by_label("Began on another device?").fill(personal)
    press(laptop, "Bring my work here")
    assert laptop.locator("textarea").input_value() == "<b>One</b> die moves them all"
    teacher.get_by_text("1 pupil joined").wait_for()
    laptop.locator("textarea").fill("Shorter")
    pupil.wait_for_function("document.querySelector('textarea').value === 'Shorter'")

    projector.close()
    teacher.get_by_role("link", name="Sign out").click()
    press(teacher, "Sign out")
    teacher.get_by_text("Join the class").wait_for()
    for tab in (desk, phone):  # the form that asks for a code comes with the status 403
        tab.faults[:] = [f for f in tab.faults if not f.endswith(f"(Forbidden) at {server.url}/")]


def test_a_rehearsal_fills_the_dashboard_with_the_seed_just_typed(server, visit):
    tab = visit(height=2300)
    page = teachers_page(tab, server, "clutch")
    page.get_by_label("Seed").fill("42")
    press(page, "Live class")
    press(page, "Rehearse with a simulated class")
    page.get_by_text("30 pupils joined").wait_for()
    page.get_by_role("heading", name="seed 42").wait_for()
    page.wait_for_selector(".ls-replies li")
    page.set_viewport_size({"width": 390, "height": 3600})
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    press(page, "← All classes")
    page.get_by_text("Your classes").wait_for()


def test_with_no_class_two_tabs_and_a_reload_lose_nothing(voila, visit):
    tab = visit()
    first = tab.open(voila, "lessons/soccer", "?seed=7")
    second = tab.context.new_page()
    second.goto(first.url)
    second.wait_for_selector(".ls-option")
    play_and_pool(first)
    press(first, "Work it out")
    first.get_by_label("Answer to question 2").evaluate(TYPE_AND_RELOAD, "17/")
    second.wait_for_function("document.querySelectorAll('.ls-answer input')[1]?.value === '17/'")
    press(second, "Explain")
    second.locator("textarea").evaluate(TYPE_AND_RELOAD, "Count the cells")
    first.wait_for_function("document.querySelector('textarea')?.value === 'Count the cells'")
    press(first, "Work it out")
    assert first.get_by_label("Answer to question 2").input_value() == "17/"


def test_a_pupil_keeps_their_class_and_every_attempt_until_they_are_removed(server, visit):
    teacher = teachers_page(visit(height=1500), server, "soccer")
    press(teacher, "Start a class")
    pupil = visit(width=390).page
    pupil.goto(f"{server.url}/?join={teacher.inner_text('.ls-class-code')}")
    predict(pupil, "20")
    name = pupil.inner_text(".ls-badge summary").removeprefix("You are ").split(" · ")[0]
    pupil.goto(f"{server.url}/voila/render/lessons/soccer.ipynb?seed=2")
    pupil.wait_for_selector(".ls-prompt")
    assert name in pupil.inner_text(".ls-badge summary")

    press(teacher, "Reveal")
    pupil.get_by_text("start again").click()
    press(pupil, "Start this lesson again")
    press(pupil, "Yes, clear it")
    predict(pupil, "30")
    teacher.get_by_text("(attempt 2)").first.wait_for()
    with teacher.expect_download() as download:
        press(teacher, "⇩ Answers as CSV")
    [row] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["Guess"], row["Attempts"]) == ("20", "2")

    teacher.locator("[data-step]").get_by_text(name).click()
    press(teacher, "Remove this pupil")
    press(teacher, "Yes, remove them")
    pupil.get_by_text("You are no longer in this class").wait_for()
    pupil.reload()
    pupil.get_by_text("You are no longer in this class").wait_for()
    press(teacher, "End the class")
