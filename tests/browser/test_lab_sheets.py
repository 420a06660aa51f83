"""The lab, used untidily by a designer: typos, reloads, several files, a look and a print."""

import io
import zipfile
from base64 import b64encode

from pdfminer.high_level import extract_text
from PIL import Image
from playwright.sync_api import expect

import tabletop as tt
from tabletop.cards.writing import sheet_bytes
from tests.browser.harness import PATIENCE, overflow, press

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
  }
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".tt-lab .tt-tabs").dispatchEvent(drop);
}"""


def drop(page, files):
    page.evaluate(DROP, {name: b64encode(data).decode() for name, data in files.items()})


def sees(page, words):
    page.get_by_text(words).first.wait_for()


def cell(page, row, heading):
    return page.get_by_label(f"Row {row}, {heading}", exact=True)


def type_in(page, row, heading, text):
    cell(page, row, heading).fill(text)
    cell(page, row, heading).press("Tab")


def test_a_sheet_with_a_typo_and_its_report_outlast_a_reload(voila, visit):
    rows = [row | {"Art notes": "blue sky"} for row in tt.load("soccer").sheets["cards"]]
    page = visit().open(voila, "playtest")
    drop(page, {"mine.csv": sheet_bytes(rows, "csv"), "other.txt": b"3 Imp\n2 Ogre"})
    sees(page, "mine.csv is now the cards sheet")
    sees(page, "other.txt is no sheet of a game here")
    press(page, "Stop")
    press(page, "Report")
    sees(page, "Stopped early")
    headline = page.locator(".tt-lab-panel > h2").inner_text()
    assert "stopped" in headline.lower()
    assert "No problems" not in headline

    press(page, "Edit")
    page.locator(".sh-grid").wait_for()  # the report has a box called Find too
    page.get_by_label("Find").fill("bigboot")
    page.get_by_label("Find").press("Enter")
    expect(page.locator(".sh-grid tbody tr")).to_have_count(1, timeout=PATIENCE)
    type_in(page, 3, "name", "Benny")
    sees(page, "Changed: Benny")
    type_in(page, 3, "defence", "fuor")
    sees(page, "1 problem to mend")
    type_in(page, 3, "Art notes", "red boots")
    cell(page, 3, "long_pass").fill("many")  # and not yet left
    page.reload()
    sees(page, "2 problems to mend")
    typed = [cell(page, 3, heading).input_value() for heading in ("name", "defence", "Art notes")]
    assert typed == ["Benny", "fuor", "red boots"]
    type_in(page, 3, "defence", "4")
    type_in(page, 3, "long_pass", "5")
    sees(page, "and no problems")
    press(page, "Report")
    expect(page.locator(".tt-lab-panel > h2")).to_have_text(headline, timeout=PATIENCE)
    press(page, "Print")
    page.get_by_role("combobox", name="Cards", exact=True).select_option(
        "Changed since the original"
    )
    sees(page, "Compared with the original: 1 card on")
    press(page, "Edit")
    press(page, "Back to the original")
    expect(cell(page, 3, "name")).to_have_value("Benny Bigboot", timeout=PATIENCE)


def test_a_list_is_asked_about_given_a_look_and_printed(voila, visit):
    art = io.BytesIO()
    Image.new("RGB", (60, 40), "green").save(art, "PNG")
    events = b"name,type,count,effect,cost,art\nFlood,Event,2,Lose {water},+2,art/Sea.png\n"
    page = visit(width=390, height=844).open(voila, "playtest")
    drop(page, {"events.csv": events + b"Fire,Event,1,,$4,"})
    sees(page, "Which is it?")
    press(page, "A list of my own")
    sees(page, "2 cards, 3 copies")
    drop(page, {"sea.png": art.getvalue()})
    page.get_by_label("Corner from").select_option("cost")
    page.get_by_label("Art from").select_option("art")
    page.get_by_label("Icon for {water}").fill("sea.png")
    page.get_by_label("Icon for {water}").press("Enter")
    page.locator(".tt-slot .tt-face-icon").wait_for()
    assert overflow(page) == 0
    page.reload()
    press(page, "Look")
    page.get_by_label("Cards of").select_option("The list events.csv")
    expect(page.locator(".tt-slot .tt-card-corner")).to_have_text(["+2", "$4"], timeout=PATIENCE)
    assert page.locator(".tt-slot img").count() == 2

    press(page, "Print")
    page.get_by_text("Tick the cards to print").click()
    page.get_by_label("Fire").uncheck()
    sees(page, "2 cards on 1 page")
    with page.expect_download() as download:
        press(page, "Download a PDF")
    text = extract_text(download.value.path())
    assert (text.count("Flood"), "Fire" in text) == (2, False)
    with page.expect_download() as download:
        press(page, "Download PNGs")
    assert zipfile.ZipFile(download.value.path()).namelist() == ["001-Flood.png"]
    assert overflow(page) == 0
