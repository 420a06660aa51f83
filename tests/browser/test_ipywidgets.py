"""Our widgets among ipywidgets' own, and JupyterLab on a slow machine."""

import nbformat
import pytest

from tests.browser import harness

CELL = """
import ipywidgets as w
from widgets import Chart, Simulator, Table
from widgets.boards.soccer import team_strength

table = Table("soccer", ["person", "person"], seed=7)
chart, label, button = Chart(), w.Label("0 moves"), w.Button(description="From Python")
simulator = Simulator("A six", lambda chance: chance.roll(6), 6)
box = w.IntText(5, description="Trials")
w.link((box, "value"), (simulator, "trials"))

def follow(_):
    label.value = f"{table.match.moves_made} moves"
    chart.figure = team_strength(table.match).update_layout(xaxis_title=f"After {label.value}")

table.observe(follow, "revision")
button.on_click(lambda _: table.match.play(table.match.moves()[0]))

def roll(sides):
    return Simulator(f"The top of {sides}", lambda chance: chance.roll(sides), sides)

display(w.VBox([label, button, box, simulator, chart, table, Table(table.match)]))
w.interact(roll, sides=[6, 20]);
"""
LATE_KERNEL = """{
  const usual = fetch;
  globalThis.fetch = async (request, more) => {
    const answer = await usual(request, more);
    if (request.url?.includes("api/sessions")) await new Promise((go) => setTimeout(go, 2000));
    return answer;
  };
}"""
ONE_STALL = """{
  const usual = AbortSignal.timeout.bind(AbortSignal);
  let left = 1;
  AbortSignal.timeout = (ms) => usual(ms >= 2000 && ms <= LASTS && left-- > 0 ? 0 : ms);
}"""


def write(lab, name, code):
    notebook = nbformat.read(lab.folder / "index.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(notebook, lab.folder / f"{name}.ipynb")


@pytest.mark.parametrize("under", ["voila", "lab"])
def test_observe_link_interact_and_vbox(lab, visit, under):
    write(lab, under, CELL)
    tab = visit()
    if under == "lab":
        tab.context.add_init_script(LATE_KERNEL)
        page = tab.open_in_lab(lab, under)
    else:
        page = tab.open(lab, under, f"?token={harness.TOKEN}")
    harness.press(page, "From Python")
    page.get_by_text("1 moves", exact=True).wait_for()
    page.wait_for_function(
        "new Set([...document.querySelectorAll('.tt-game')].map(t => t.dataset.stamp)).size === 1"
    )
    page.locator(".tt-game").last.locator(".tt-move").first.click()
    page.get_by_text("2 moves", exact=True).scroll_into_view_if_needed()
    page.locator(".tt-plot").nth(1).scroll_into_view_if_needed()  # a chart is drawn when in sight
    page.get_by_text("After 2 moves").first.wait_for(state="attached")
    assert page.locator(".tt-game").count() == 2
    page.get_by_label("Trials", exact=True).fill("321")
    page.keyboard.press("Enter")
    page.get_by_text("in 321 trials").wait_for()
    page.get_by_label("sides").select_option("20")
    page.get_by_label("sides").scroll_into_view_if_needed()
    page.get_by_text("The top of 20").first.wait_for(state="attached")
    page.goto("about:blank")


def stalled_for(ms, lab, tab):
    write(lab, f"stalled-{ms}", "from widgets import Table\nTable('soccer')")
    tab.context.add_init_script(ONE_STALL.replace("LASTS", str(ms)))
    return tab.open_in_lab(lab, f"stalled-{ms}")


def test_a_widget_that_is_slow_to_start_still_plays(lab, visit):
    assert harness.play_by_clicking(stalled_for(10_000, lab, visit()), 1) == 1


def test_a_widget_that_started_far_too_slowly_says_so_and_works_when_run_again(lab, visit):
    tab = visit()
    page = stalled_for(600_000, lab, tab)
    page.get_by_text("Run its cell again").wait_for()
    harness.run_all(page)
    assert harness.play_by_clicking(page, 1) == 1
    tab.faults[:] = [fault for fault in tab.faults if "Failed to initialize" not in fault]
