"""When a redraw takes away the control in focus, the focus goes somewhere of use."""

from tests.browser.harness import button, press


def focus_is_on(page, selector, text=""):
    there = (
        "([selector, text]) => document.activeElement.matches(selector)"
        " && document.activeElement.textContent.includes(text)"
    )
    page.wait_for_function(there, arg=[selector, text])


def enter(page, label):
    button(page, label).press("Enter")


def test_the_tables_tools_lead_back_to_the_game(voila, visit):
    page = visit().open(voila, "soccer", "?seed=7")
    enter(page, "New game")
    enter(page, "Cancel")
    focus_is_on(page, ".tt-move")
    enter(page, "Let a bot finish")
    focus_is_on(page, "button", "Play again")

    shirts = page.locator(".so-pitch .so-token")
    assert page.locator(".so-pitch [tabindex='0']").count() == 1
    shirts.first.press("ArrowRight")
    assert shirts.nth(1).evaluate("el => el === document.activeElement")

    enter(page, "Review this game")
    focus_is_on(page, ".rv-stepper button")
    enter(page, "Play on from here")
    focus_is_on(page, ".tt-move")


def test_a_lesson_leads_from_step_to_step(voila, visit):
    page = visit(height=1400).open(voila, "lessons/clutch", "?seed=7")
    page.locator(".ls-option input").first.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type("20\n")
    focus_is_on(page, ".tt-tab", "Play")
    page.get_by_text("start again").press("Enter")
    enter(page, "Start this lesson again")
    focus_is_on(page, "button", "No, keep it")


def test_the_teacher_reveals_the_whole_answer_on_a_projector(voila, visit):
    page = visit(width=1280, height=720).open(voila, "lessons/teacher")
    press(page, "Class results")
    enter(page, "Rehearse with a simulated class")
    focus_is_on(page, "button", "Reveal")
    page.keyboard.press("Enter")
    focus_is_on(page, "button", "Hide the answer")
    chart = page.locator(".tt-plot").first.bounding_box()
    assert 0 < chart["y"] < 720 - chart["height"]
