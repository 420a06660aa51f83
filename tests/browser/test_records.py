"""The kit's records and drafts, on a page of one note."""

import sys

import nbformat
import pytest

from tests.browser import harness

NOTE = """
from widgets.kit import blocks as b
from widgets.kit.visited import VisitedPage
from widgets.kit.records import Records

class Note(VisitedPage):
    def __init__(self):
        super().__init__()
        self.records, self.words = Records("note"), ""
        self.draw()
    def arrive(self, query):
        self.records.open = self.records.open or "first"
        record = self.records.read(self.records.open)
        self.words = record.text if record else ""
    def store(self):
        self.records.put(self.records.open, self.words)
    def blocks(self):
        texts = sorted(record.text for record in self.records.all())
        return [b.entry("Words", self, "words", draft="words"), b.text(f"Kept: {texts}")]
Note()
"""
FILL = """() => { for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; } } }"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("note")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(NOTE)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "note.ipynb")
    flags = ["--no-browser", "--port={port}", "--Voila.ip=127.0.0.1", "--template=tabletop"]
    env = {"JUPYTER_PATH": str(harness.NOTEBOOKS.parent / "share" / "jupyter")}
    with harness.Server([sys.executable, "-m", "voila", folder, *flags], env) as server:
        yield server


def test_typing_survives_a_reload_a_second_tab_and_full_storage(server, visit):
    tab = visit()
    first = tab.open(server, "note")
    # In one task, so that Python cannot have heard of it.
    first.get_by_label("Words").evaluate(
        "el => { el.value = 'half a th'; el.dispatchEvent(new Event('input')); location.reload(); }"
    )
    first.get_by_text("Kept: ['half a th']").wait_for()
    assert first.get_by_label("Words").input_value() == "half a th"

    second = tab.context.new_page()
    second.goto(first.url)
    second.get_by_label("Words").fill("theirs")
    first.get_by_text("Kept: ['theirs']").wait_for()
    first.get_by_label("Words").fill("mine")
    for page in (first, second):
        page.get_by_text("Kept: ['mine', 'theirs']").wait_for()
    first.reload()
    assert first.get_by_label("Words").input_value() == "mine"

    first.evaluate(FILL)
    first.get_by_label("Words").fill("long " * 99)
    assert "storage is full" in first.locator(".tt-unkept").inner_text()
    first.evaluate("localStorage.removeItem('filler 0')")
    first.get_by_label("Words").fill("longer " * 99)
    second.get_by_text("longer longer").wait_for()
    assert not first.locator(".tt-unkept").count()
