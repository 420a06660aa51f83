from playwright.sync_api import expect

import tabletop as tt
from tabletop.cards.writing import sheet_bytes
from tests.browser.harness import overflow, play_by_clicking, press

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "mine.csv"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".tt-lab .tt-tabs").dispatchEvent(drop);
}"""


def wait_for_games(page, games):
    page.wait_for_function(
        "(n) => +document.querySelector('.tt-progress')?.innerText"
        ".match(/([\\d,]+) of/)?.[1].replaceAll(',', '') >= n",
        arg=games,
    )


def test_a_dropped_sheet_is_reported_and_the_report_works_offline(voila, visit, tmp_path):
    rows = tt.load("soccer").sheets["cards"]
    rows = [rows[0] | {"name": "<b>=Keeper"}, *rows[1:]]
    page = visit().open(voila, "playtest")
    page.evaluate(DROP, sheet_bytes(rows, "csv").decode())
    page.wait_for_selector("text=mine.csv is now the cards sheet of Stupid Little Soccer Game")

    press(page, "Play")  # the page answers while the report is being made
    assert play_by_clicking(page, 1) == 1
    press(page, "Report")
    wait_for_games(page, 300)
    press(page, "Stop")
    page.wait_for_selector("text=Stopped early")
    assert page.get_by_role("cell", name="<b>=Keeper").count() == 1
    findings = page.locator(".tt-finding p").all_inner_texts()
    with page.expect_download() as download:
        press(page, "Download the report")
    download.value.save_as(tmp_path / "report.html")

    offline = visit(width=390, dark=True)
    offline.context.set_offline(True)
    page = offline.page
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator(".tt-finding > p").all_inner_texts() == findings
    page.locator(".tt-plot").first.scroll_into_view_if_needed()
    page.wait_for_selector(".tt-plot svg")
    assert overflow(page) == 0
    page.get_by_text("Replay a game").first.click()
    with page.expect_download() as download:
        page.get_by_text("Save this game").first.click()
    assert tt.resume(download.value.path()).over


def test_from_the_example_to_an_edit_that_outlasts_a_reload_and_a_named_version(voila, visit):
    page = visit(width=390, height=844).open(voila, "playtest")
    page.wait_for_selector("text=This is an example")
    expect(page.get_by_role("heading", name="problems found")).to_be_in_viewport(ratio=1)
    page.get_by_label("Find a card").fill("revolt tax")
    page.wait_for_selector("text=/^1 of \\d+ cards$/")
    assert page.locator(".tt-card-table tbody tr").count() == 1
    lift = page.get_by_role("columnheader", name="Lift").bounding_box()
    assert lift["x"] + lift["width"] <= 390
    page.get_by_role("button", name="Edit this card: Tax Revolt").click()
    count = page.locator(".sh-grid tbody input[data-column='2']")
    count.fill("0")
    count.press("Tab")
    page.wait_for_selector("text=Changed: Tax Revolt.")
    press(page, "Did that fix it?")
    page.wait_for_selector("text=Did that fix it? Yes.")
    press(page, "Stop")
    press(page, "Versions")
    page.get_by_label("Name this version").fill("No revolt")
    press(page, "Keep this version")
    page.wait_for_selector("h3:text('No revolt')")
    page.wait_for_function("Object.values(localStorage).some((text) => text.includes('No revolt'))")
    page.reload()
    page.wait_for_selector("text=Changed: Tax Revolt.")
    page.wait_for_selector("text=Did that fix it? Yes.")
    press(page, "Versions")
    page.wait_for_selector("h3:text('No revolt')")
    press(page, "Sweep")
    page.get_by_label("What to change").fill("the votes of florida")
    page.get_by_role("button", name="Florida (board): votes").click()
    page.wait_for_selector("h3:has-text('votes (now')")
    page.get_by_label("What to change").clear()
    page.get_by_label("What to change").press_sequentially("texas votes\n")
    page.wait_for_selector("h3:has-text('Texas (states): votes (now')")
    assert overflow(page) == 0


def test_the_lab_plays_many_games_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, "playtest")
    press(page, "Many games")
    page.get_by_role("button", name="Play them").wait_for()  # the report has "games" in labels too
    page.locator(".tt-lab-panel").get_by_label("Games").select_option("100")
    press(page, "Play them")
    page.wait_for_selector("text=100 games.")


def test_the_quick_playtest_leads_to_the_lab(voila, visit):
    page = visit(width=390).open(voila, "soccer")
    press(page, "Quick playtest")
    page.wait_for_selector(".tt-finding")
    page.get_by_text("The full report, and your own cards").click()
    page.wait_for_function("document.querySelector('.tt-lab select')?.value.includes('Soccer')")
    assert overflow(page) == 0


def test_a_change_is_suggested_for_a_strong_card_and_applied(voila, visit):
    page = visit(width=390, height=844).open(voila, "playtest")
    finding = page.locator(".tt-finding", has_text="Health Care Scare decides")
    finding.get_by_role("button", name="Suggest a change").click()
    finding.get_by_role("button", name="Apply this change").click()
    expect(finding.get_by_role("status")).to_contain_text("Applied. Change Health Care Scare")
    expect(page.get_by_text("Changed since this report: Health Care Scare.")).to_be_visible()
    assert overflow(page) == 0
