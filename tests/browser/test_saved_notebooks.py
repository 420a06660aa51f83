"""A notebook that is run, saved and shut down still shows its charts and boards."""

import base64
import io
import json
import time

import nbformat
from nbconvert import HTMLExporter
from PIL import Image

from tests.browser import harness

CELLS = [
    "from widgets import Table\nTable('soccer', seed=7)",
    """from ipywidgets import IntSlider
from widgets import explore, plot
explore(lambda n: plot({"y": {1: 1, 2: n}}, "Own", f"Ends at {n}.", "x", "y"), n=IntSlider(3))""",
    "print('far below\\n' * 200)",
    "from widgets.simulator import Simulator\nSimulator('Sixes', lambda chance: chance.roll(), 6)",
]


def saved(page, path, wanted):
    page.keyboard.press("Control+s")
    deadline = time.monotonic() + harness.PATIENCE / 1000
    while not wanted(path.read_text()):
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)
    return nbformat.read(path, 4)


def test_a_saved_notebook_shows_each_widget_as_it_last_stood(lab, visit):
    path = lab.folder / "own.ipynb"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    page = visit().open_in_lab(lab, "own")
    page.locator(".noUi-handle").press("ArrowRight")
    page.get_by_text("Ends at 4.").wait_for()
    page.locator(".jp-InputPrompt").nth(1).click()
    notebook = saved(page, path, lambda text: text.count("bring it to life") == 3)

    assert "widget-view" not in path.read_text() and path.stat().st_size < 400_000
    outputs = [notebook.cells[at].outputs[-1].data for at in (0, 1, 3)]
    assert "Ends at 4." in outputs[1]["text/plain"]
    assert "After 1,000 trials" in outputs[2]["text/plain"]  # which nobody scrolled to
    for data in outputs:
        packed = base64.b64decode(data.get("image/png") or data["image/jpeg"])
        picture = Image.open(io.BytesIO(packed)).convert("RGB")
        coloured = [n for n, rgb in picture.getcolors(10**7) if max(rgb) - min(rgb) > 80]
        assert sum(coloured) > 300, "there is no board, or no line on the chart"
    assert HTMLExporter().from_notebook_node(notebook)[0].count('src="data:image/') == 3

    page.reload()  # the kernel lives on, so the widgets do
    page.wait_for_selector(".tt-game", state="attached")

    headers = {"Authorization": f"token {harness.TOKEN}"}
    address = page.url
    page.goto("about:blank")
    for session in json.loads(page.request.get(f"{lab.url}/api/sessions", headers=headers).text()):
        if session["path"] == "own.ipynb":
            page.request.delete(f"{lab.url}/api/sessions/{session['id']}", headers=headers)
    page.goto(address)
    page.wait_for_selector(".jp-RenderedImage img", state="attached")
    assert not page.locator(".tt-game").count()
    assert "model not found" not in page.content()
