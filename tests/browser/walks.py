"""Follows the manual's three first pages in Chromium, and takes their pictures again."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import harness
from tests.browser.harness import button, press
from tests.browser.test_lab_sheets import drop

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def snap(page, name, top=None, height=760):
    """The window's width of the page, from the element `top` down."""
    page.wait_for_timeout(1500)  # charts draw after their page does
    page.evaluate("scrollTo(0, 0)")
    y = top.first.bounding_box()["y"] - 12 if top else 0
    clip = {"x": 0, "y": y, "width": page.viewport_size["width"], "height": height}
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip, full_page=True))).convert("RGB")
    PICTURES.mkdir(exist_ok=True)
    picture.quantize(128, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def player(browser, folder):
    with harness.voila() as server:
        tab = harness.Visit(browser, width=1200, motion=False)
        page = tab.open(server, "index")
        snap(page, "games", height=620)
        tab.open(server, "race-for-the-title", "?seed=7")
        harness.play_by_clicking(page, 14)
        press(page, "Hint")
        snap(page, "table")
        press(page, "Let a bot finish")
        page.wait_for_selector(".tt-result")
        assert not tab.faults, tab.faults


def about_pike(page, label):
    return page.get_by_role("button", name=f"{label}: Pike is too strong.")


def designer(browser, folder):
    with harness.voila() as server:
        tab = harness.Visit(browser, width=1200, motion=False)
        page = tab.open(server, "playtest")
        page.set_default_timeout(900_000)
        drop(page, {"pond.csv": (PICTURES.parent / "pond.csv").read_bytes()})
        press(page, "A duel")
        page.get_by_label("“cost” is in").select_option("Mana")
        page.get_by_label("“effect” is in").select_option("Rules text")
        button(page, "guard").wait_for()
        snap(page, "mending", page.get_by_text("How it was read"), 700)
        press(page, "guard")
        page.get_by_text("1 problem to mend").wait_for()
        press(page, "Mark it as not modelled")
        press(page, "Start playtesting")
        about_pike(page, "Suggest a change").click()
        about_pike(page, "Apply this change").wait_for()
        snap(page, "report", page.get_by_role("heading", name="found"), 420)
        about_pike(page, "Apply this change").click()
        press(page, "Did that fix it?")
        page.get_by_text("Did that fix it? Yes.").wait_for()
        tabs = page.get_by_label("The lab's tools")
        tabs.get_by_text("Print").click()
        snap(page, "printing", tabs, 700)
        assert not tab.faults, tab.faults


def teacher(browser, folder):
    with harness.classroom(folder) as server:
        tab = harness.Visit(browser, width=1200, motion=False)
        page = tab.open(server, "lessons/teacher", f"?join={server.codes['teacher']}")
        snap(page, "lessons", height=525)
        press(page, "Live class")
        press(page, "Rehearse with a simulated class")
        page.get_by_text("30 pupils joined").wait_for()
        page.wait_for_selector("[data-step=Simulate] .ls-name")
        snap(page, "dashboard", page.get_by_role("button", name="← All classes"), 680)
        press(page, "← All classes")
        press(page, "Edit")
        press(page, "Write a new one")
        page.get_by_label("Title").fill("Counters in a bag")
        press(page, "An experiment")
        page.get_by_label("The question").fill(
            "A bag has 3 red counters and 2 blue. You take two. What is the chance of two reds?"
        )
        page.get_by_role("combobox", name="Use").select_option("A bag")
        page.get_by_label("What is in it").fill("3 red, 2 blue")
        page.get_by_role("combobox", name="Look at").select_option("how many are…")
        page.get_by_label("Value").fill("2")
        page.get_by_label("Which result").fill("red")
        page.get_by_text("The answer: 3/10").wait_for()
        snap(page, "editor", page.get_by_role("heading", name="Question 1"), 560)
        assert not tab.faults, tab.faults


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for walk in (player, teacher, designer):
            if walk.__name__ in sys.argv[1:] or not sys.argv[1:]:
                with tempfile.TemporaryDirectory() as folder:
                    walk(harness.launch(playwright), Path(folder))
