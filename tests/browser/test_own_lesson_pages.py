"""A teacher writes a lesson with no code, and teaches it."""

from tabletop.apps.cli import main
from tests.browser import harness
from tests.browser.harness import overflow, press


def write_one(page):
    press(page, "Edit")
    press(page, "Write a new one")
    page.get_by_label("Title").fill("Counters <b>in</b> a bag")
    press(page, "An experiment")
    page.get_by_label("The question").fill("3 red and 2 blue. You take two. P(both red)?")
    page.get_by_role("combobox", name="Use").select_option("A bag")
    page.get_by_label("What is in it").fill("3 red, 2 blue")
    page.get_by_role("combobox", name="Look at").select_option("how many are…")
    page.get_by_label("Value").fill("2")
    page.get_by_label("Which result").fill("rde")
    page.get_by_text("No result is 'rde'").first.wait_for()
    page.reload()
    press(page.locator(".ls-editor"), "Edit")
    page.get_by_label("Which result").fill("red")
    page.get_by_text("The answer: 3/10").wait_for()
    press(page, "A choice")
    page.get_by_label("The choices").fill("Yes\nNo")
    page.get_by_label("The question").fill("Are the draws independent?")
    page.get_by_role("combobox", name="The right one").select_option("No")
    press(page, "Free text")
    page.get_by_role("heading", name="Question 3").wait_for()
    page.get_by_label("The question").fill("Why?")
    page.get_by_text("Ready to teach").wait_for()


def test_a_lesson_with_no_code_is_taught_to_a_pupil_known_by_name(visit, tmp_path):
    main(["new", str(tmp_path / "dice"), "--lesson"])
    with harness.classroom(tmp_path / "data", tmp_path / "dice.py") as server:
        teacher, phone = visit(), visit(width=390, height=760).page
        page = teacher.open(server, "lessons/teacher", f"?join={server.codes['teacher']}")
        page.get_by_role("heading", name="Dice", exact=True).wait_for()
        phone.goto(f"{server.url}/voila/render/lessons/dice.ipynb?join={server.codes['pupil']}")
        phone.get_by_role("radio").first.check()
        phone.locator(".ls-guess input").fill("20")
        press(phone, "Lock in my prediction")
        press(phone, "Bet on 7")
        phone.wait_for_selector(".ls-luck li")

        write_one(page)
        press(page, "Guide and printouts")
        press(page, "Start a class")
        phone.goto(f"{server.url}/?join={page.locator('.ls-class-code').inner_text()}")
        phone.get_by_role("heading", name="Counters <b>in</b> a bag").wait_for()
        phone.get_by_label("Answer to question 1").fill("9 of 25")
        phone.keyboard.press("Enter")
        phone.get_by_text("It looks as if you put each one back").wait_for()
        phone.get_by_role("radio", name="No").check()
        press(phone.locator(".ls-question").nth(1), "Check")
        phone.get_by_label("Answer to question 3").fill("One is gone.")
        press(phone, "Hand it in")
        phone.get_by_text("Worked solution").first.click()
        press(phone, "Simulate it")
        phone.get_by_text("in 100 trials").wait_for()

        made_up = page.locator(".ls-roster .ls-name").inner_text()
        page.get_by_text("Who is who", exact=True).click()
        page.get_by_label("Your class list").fill("Ada Quill\nBen Quill")
        press(page, "Add these names")
        page.get_by_role("combobox", name=made_up).select_option("Ada Quill")
        press(page, f"Ada Quill ({made_up})")
        page.get_by_text("One is gone. · Why?").wait_for()
        page.get_by_label("A comment for this pupil").fill("Is the first one put back?")
        press(page, "Send")
        phone.get_by_text("Is the first one put back?").wait_for()
        assert "Quill" not in phone.content() and overflow(phone) == 0

        page.goto(page.locator("a", has_text="Open the projector view").evaluate("a => a.href"))
        press(page, "Questions")
        tally = page.get_by_text("put each one back")
        assert tally.evaluate("el => parseFloat(getComputedStyle(el).fontSize)") >= 28
        assert "Quill" not in page.content()
        for tab in (page, phone):
            tab.goto("about:blank")


def test_a_copy_travels_in_its_link_and_as_a_file(voila, visit):
    page = visit(width=390, height=760).open(voila, "lessons/teacher", "?lesson=hidden-card")
    press(page, "Edit")
    press(page, "Copy this lesson")
    page.get_by_label("Title").fill("Bluffing")
    page.get_by_role("heading", name="Bluffing").wait_for()
    press(page.locator(".ls-editor"), "Edit")
    page.get_by_label("A worked solution").wait_for()
    assert overflow(page) == 0
    with page.expect_download() as saved:
        press(page, "⇩ Save as a file")
    colleague = visit().open(voila, "lessons/teacher")
    press(colleague, "Edit")
    colleague.get_by_label("Open a lesson's file").set_input_files(saved.value.path())
    colleague.get_by_role("heading", name="Bluffing").wait_for()
    press(page, "Guide and printouts")
    pupil = visit().page
    pupil.goto(page.get_by_role("link", name="Open the pupils' page").get_attribute("href"))
    pupil.get_by_role("heading", name="Bluffing").wait_for()
    pupil.get_by_role("radio").first.check()
    pupil.locator(".ls-guess input").fill("20")
    press(pupil, "Lock in my prediction")
    pupil.wait_for_selector(".ls-prompt")
    pupil.reload()
    for label in ("Guess an ace", "Next round", "Guess a low card", "Play the rest for me"):
        press(pupil, label)
    press(pupil, "Work it out")
    pupil.wait_for_selector(".ls-tree")
