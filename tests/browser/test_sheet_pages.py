"""The grid, the deck panel and the plain board's squares, on a page of their own."""

import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect as playwright_expect

import tabletop as tt
from tabletop.cards.writing import sheet_bytes
from tests.browser.harness import PATIENCE, Server, overflow, press

CARDS = tt.load("frontrunner").sheets["cards"]
CELL = """
import tabletop as tt
from widgets import Table, show
from widgets.sheets.deck import DeckPanel
from widgets.sheets.editor import SheetEditor

class Claim(tt.State):
    def setup(self, chance):
        self.board = [["", ""], ["", ""]]
    def moves(self):
        return [tt.Move("claim", target=at) for at in range(4) if not self.board[at // 2][at % 2]]
    def apply(self, move, chance):
        self.board[move.target // 2][move.target % 2] = "XO"[self.seat]
        self.finish([self.seat])
    def scores(self):
        return [0, 0]

class Squares(tt.Game):
    name, RULES = "squares", Claim

display(show(SheetEditor(tt.load("frontrunner"))), show(DeckPanel()), Table(Squares))
"""
DROP = """(el, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "mine.csv"));
  el.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(el, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  el.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def panels(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("panels")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(notebook, folder / "panels.ipynb")
    options = ["--port={port}", "--no-browser", "--template=tabletop", "--Voila.ip=127.0.0.1"]
    with Server([sys.executable, "-m", "voila", folder, *options]) as server:
        yield server


def shows(locator, text):
    playwright_expect(locator).to_contain_text(text, timeout=PATIENCE)


def test_a_sheet_is_dropped_mended_by_keyboard_and_downloaded(panels, visit):
    page = visit().open(panels, "panels")
    editor = page.locator(".tt", has=page.locator(".sh"))

    def cell(row, column):
        return page.get_by_label(f"Row {row}, {column}", exact=True)

    rows = [CARDS[0] | {"name": "<b>", "effect": "AZZ +4"}, *CARDS[1:]]
    page.locator(".sh").evaluate(DROP, sheet_bytes(rows, "csv").decode())
    shows(page.locator(".sh-problems"), "Row 2, effect: 'AZZ +4' is not understood")
    assert cell(2, "name").input_value() == "<b>"
    assert cell(2, "effect").get_attribute("aria-invalid") == "true"

    page.locator(".sh-problems button").click()
    playwright_expect(cell(2, "effect")).to_be_focused(timeout=PATIENCE)
    page.keyboard.type("az +5\n")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("3\n99")  # typed on before Python has answered
    page.keyboard.press("Escape")
    shows(editor, f"{sum(row['count'] for row in CARDS) + 2} copies, and no problems")
    assert cell(4, "count").input_value() == "1"

    press(page, "Add a row")
    last = cell(len(CARDS) + 2, "name")
    playwright_expect(last).to_be_focused(timeout=PATIENCE)
    last.evaluate(PASTE, '=A1\tstrategy\t2\t\t"FL +1\nOH +1"\r\nGone\tevent\r\n')
    cell(len(CARDS) + 3, "name").click()
    press(page, f"Remove row {len(CARDS) + 3}")
    shows(editor, f"{len(CARDS) + 1} cards")
    with page.expect_download() as saved:
        press(page, "Download XLSX")
    cards = tt.load("frontrunner", cards=Path(saved.value.path())).sheets["cards"]
    assert cards[:2] == [CARDS[0] | {"name": "<b>", "effect": "AZ +5"}, CARDS[1] | {"count": 3}]
    assert (cards[-1]["name"], cards[-1]["effect"]) == ("=A1", "FL +1; OH +1")


def test_typing_goes_on_unbroken_as_the_offer_of_a_mend_comes_and_goes(panels, visit):
    page = visit().open(panels, "panels")
    offer = page.get_by_text("Choose what to put for")
    for effect, state in (("AZZ +4", "visible"), ("AZ +4", "hidden")):
        page.get_by_label("Row 2, effect", exact=True).fill(effect)
        below = page.get_by_label("Row 3, effect", exact=True).element_handle()
        below.evaluate("el => { el.focus(); el.select(); }")
        offer.wait_for(state=state)
        assert below.evaluate("el => el === document.activeElement && el.selectionStart === 0")


def test_on_a_phone_a_deck_gives_odds_and_a_square_is_clicked(panels, visit):
    page = visit(width=390).open(panels, "panels")
    text = b"Title;Qty;Type\n<i>;3;land\nBear;5;beast\nWolf;2;beast"
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": text}
    page.get_by_label("Open a card list").set_input_files(file)
    press(page, "And also…")
    page.get_by_role("button", name="Drop want 2").wait_for()
    page.get_by_role("slider", name="By turn").fill("0")
    shows(page.locator(".tt-figure"), "exactly 11 / 12")
    page.locator(".tt-chart", has_text="Copies by name").scroll_into_view_if_needed()
    page.locator(".tt-plot svg text", has_text="<i>").wait_for()

    page.locator(".tt-plain-grid .tt-move").nth(2).click()
    page.wait_for_selector(".tt-result")
    assert page.locator(".tt-plain-grid > span").all_inner_texts() == ["", "", "X", ""]
    assert overflow(page) == 0
