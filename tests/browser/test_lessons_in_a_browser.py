import re

import pytest

from tabletop.classroom.pooling import Pool
from tabletop.lessons import load_lesson, names
from tabletop.lessons.pictures import Grid, Spread
from tabletop.lessons.words import decimal
from tests.browser.harness import overflow, press
from tests.browser.lesson_steps import play_a_round, predict, settled
from tests.lessons.pupils import rehearsal
from tests.lessons.test_lesson_pages import BANNED
from widgets.lessons.printing import printout


@pytest.mark.parametrize("name", names())
def test_a_lesson_from_start_to_finish_on_a_phone(voila, visit, name):
    tab, lesson = visit(width=390, height=760), load_lesson(name, 7)
    page = tab.open(voila, f"lessons/{name}", "?seed=7")

    def look():
        assert overflow(page) == 0
        if name in BANNED:
            labels = page.locator(".tt *").evaluate_all(
                "all => all.map(el => `${el.ariaLabel} ${el.ariaDescription} ${el.title}`)"
            )
            shown = [page.title(), page.locator("#rendered_cells").inner_text(), *labels]
            assert not re.findall(BANNED[name], " ".join(shown), re.IGNORECASE)

    def go(step, sign):
        press(page, f"Next: {step}")
        page.wait_for_selector(sign)
        look()

    assert lesson.story[0] in page.locator(".ls-page").inner_text()
    assert "expected" not in page.locator(".tt-scene").inner_text()
    look()
    predict(page)

    page.get_by_label("I have real dice").check()
    settled(page)
    while not page.locator(".ls-face").count():
        page.locator(".ls-prompt button").first.click()
        settled(page)
    look()
    page.get_by_label("I have real dice").uncheck()
    settled(page)
    while page.locator(".ls-face").count():
        press(page, "I rolled 6")
        settled(page)
    play_a_round(page)
    while not page.get_by_role("button", name="Play the rest for me").count():
        page.locator(".ls-prompt button").last.click()
        settled(page)
    look()
    press(page, "Play the rest for me")

    go("Pool", ".ls-code")
    code = page.locator(".ls-code code").inner_text()
    assert [result.guess for result in Pool(lesson, [code]).results] == [20]
    press(page, "Copy my code")
    page.wait_for_selector("text=Copied")

    go("Simulate", ".tt-plot")
    press(page, "10,000 trials")
    page.wait_for_selector(".tt-figure:has-text('in 10,000 trials')")
    page.locator(".tt-plot").first.scroll_into_view_if_needed()
    page.wait_for_selector(".tt-plot :text('Exactly')")

    go("Work it out", ".ls-question")
    diagram = next(p for p in lesson.pictures(lesson.usual_dials()) if not isinstance(p, Spread))
    kind, parts = ("grid", ".ls-grid button") if isinstance(diagram, Grid) else ("tree", ".ls-end")
    for key in diagram.wanted():
        page.locator(parts).nth(diagram.parts().index(key)).dispatch_event("click")
    press(page, f"Check my {kind}")
    page.get_by_text(diagram.conclusion()).wait_for()

    first, box = lesson.core[0], page.get_by_label("Answer to question 1")
    assert "Answer: " not in str(tab.received)
    box.fill(str(first.slips[0].value))
    box.press("Enter")
    page.get_by_text(first.slips[0].feedback).wait_for()
    assert "Answer: " in str(tab.received)
    page.get_by_text("Worked solution").click()
    page.get_by_text(first.working).wait_for()

    def answer(questions, start):
        for number, question in enumerate(questions, start):
            typed = str(question.answer) if question.unit else decimal(question.answer)
            page.get_by_label(f"Answer to question {number}").fill(typed)
        press(page, "Check all my answers")
        page.wait_for_selector("text=4 of 4 right")

    answer(lesson.core, 1)
    if name == "soccer":
        page.reload()
        page.wait_for_selector("text=4 of 4 right")
        assert page.locator(".ls-grid [aria-pressed=true]").count() == len(diagram.wanted())

    go("Explain", "textarea")
    page.locator("textarea").fill("Count the cases.")
    press(page, "Compare with ours")
    page.get_by_text(lesson.explanation()[0]).wait_for()
    look()
    go("Go further", ".ls-question")
    answer(lesson.extension, 5)
    look()


def test_a_prompt_shows_at_once_that_it_is_waiting_for_an_answer(voila, visit):
    page = visit().open(voila, "lessons/beer-race", "?seed=7")
    predict(page)
    button = page.locator(".ls-prompt button").first
    assert button.evaluate("el => (el.click(), getComputedStyle(el).cursor)") == "progress"
    settled(page)
    assert button.evaluate("el => getComputedStyle(el).cursor") != "progress"


def test_the_teacher_pools_a_chat_log_and_downloads_a_key(voila, visit):
    page = visit().open(voila, "lessons/teacher", "?lesson=clutch&seed=7")
    lesson = load_lesson("clutch", 7)
    link = page.get_by_role("link", name="Open the pupils' page").get_attribute("href")
    assert link == f"{voila.url}/voila/render/lessons/clutch.ipynb?seed=7"
    with page.expect_download() as download:
        press(page, "⇩ Answer key")
    assert download.value.path().read_text(encoding="utf-8") == printout(lesson, "key")

    press(page, "Class results")
    codes = rehearsal(lesson, 12, seed=1)
    log = [f"10:4{at % 10} Ada: {code}" for at, code in enumerate([*codes, codes[0][:-1]])]
    page.get_by_label("Paste pupils' codes").fill("\n".join(log))
    press(page, "Add these codes")
    page.wait_for_selector("text=12 pupils counted, 1 code left out")
    assert page.get_by_label("Paste pupils' codes").input_value() == ""
    assert "Mistyped" in page.locator(".tt-table").inner_text()
    assert not page.locator(".tt-figure").count()
    press(page, "Reveal")
    page.wait_for_selector(f".tt-figure:has-text('{lesson.exact(0)}')")
    page.locator(".tt-plot").first.scroll_into_view_if_needed()
    page.wait_for_selector(".tt-plot :text('The lucky car: exact')")


def test_a_lesson_under_jupyterlab_ends_with_cells_to_edit(lab, visit):
    page = visit().open_in_lab(lab, "lessons/soccer")
    predict(page)
    play_a_round(page)
    assert page.locator(".ls-plan li:not(.ls-to-come)").count() == 1
    page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollTo(0, 1e6)")
    page.wait_for_selector(".jp-OutputArea :text('185/216')")  # a goal against two dice
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()


@pytest.mark.parametrize("name", names())
def test_printouts_fit_their_pages_on_a4_and_letter(visit, name):
    page = visit().page
    for kind, pages in (("worksheet", 2), ("key", 2), ("guide", 1)):
        page.set_content(printout(load_lesson(name), kind))
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages
