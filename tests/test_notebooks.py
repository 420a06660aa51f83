"""Every notebook runs from top to bottom, and so does every example in the manual."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import tabletop as tt
from tests.browser.harness import PAGES
from tests.games.test_beer_race_board import ALCOHOL
from tools.refresh import prose
from tools.refresh.running import WIDGET, differences, read, run, saved_names

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SAVED = saved_names()


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAVED)
def test_saved_outputs_and_the_numbers_in_the_prose_are_up_to_date(name, tmp_path):
    saved = read(name)
    fresh = run(saved, tmp_path)
    for old, new in differences(saved, fresh.notebook):
        assert old == new, f"Run: python -m tools.refresh {name}"
    assert fresh.false_claims == []
    outputs = [output for cell in saved.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == len(fresh.stills) > 0
    charted = [output for output in outputs if "charts" in output.get("metadata", {})]
    assert len(charted) == sum(bool(still["charts"]) for _, still in fresh.stills)
    assert (ROOT / "notebooks" / f"{name}.ipynb").stat().st_size < 500_000


@pytest.mark.slow
def test_a_changed_chart_number_or_claim_is_noticed(tmp_path):
    def fresh(notebook, value):
        notebook.cells[0].source = f"value = {value}"
        return run(notebook, tmp_path)

    chart = "from widgets import Chart, plot\nChart(plot({'a': {1: value}}, 'T', 'R', 'x', 'y'))"
    words = '<data value="value:.0%">?</data> <!-- holds: value < 0.6 -->'
    cells = [new_code_cell(), new_code_cell(chart), new_markdown_cell(words)]
    saved = fresh(new_notebook(cells=cells), 0.5).notebook
    assert ">50%<" in saved.cells[2].source
    later = fresh(saved, 0.7)
    assert len(differences(saved, later.notebook)) == 2
    assert later.false_claims == ["value < 0.6"]


@pytest.mark.parametrize("name", tt.games())
def test_a_games_notebook_is_its_table_and_then_an_essay(name):
    _, table, *essay = read(name).cells
    assert "Table(" in table.source
    assert essay[0].metadata.tags == ["essay"]
    text = " ".join(cell.source for cell in essay if cell.cell_type == "markdown")
    assert 1000 <= len(re.sub(r"<!--.*?-->|<[^>]+>", "", text).split()) <= 1800
    assert re.findall(r"\d+%(?! interval)", prose.NUMBER.sub("", text)) == []  # none is unchecked
    code = "\n".join(cell.source for cell in essay if cell.cell_type == "code")
    assert not re.search(r"\.box\b|\.state\b|tabletop\.|show\(lambda", code)
    for module, names in re.findall(r"^from (widgets\S*) import (.+)", code, re.MULTILINE):
        assert set(names.split(", ")) <= set(import_module(module).__all__)
    # The static site shows the essay in the chocolate theme too.
    assert not ALCOHOL.findall(re.sub(r"<!--.*?-->|<[^>]+>", "", text) + code)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(PAGES) - set(SAVED)))
def test_run_all_needs_no_clicks(name, tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=600, store_widget_state=False).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(WIDGET in output.get("data", {}) for output in outputs)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.slow
@pytest.mark.compiled_too
@pytest.mark.parametrize("page", [p for p in MANUAL if examples(p)], ids=lambda page: page.stem)
def test_the_manuals_examples_run(page, tmp_path):
    program = "\n".join(examples(page))
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)
def test_the_manuals_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
