"""Builds the static site, and serves it from a plain file server under a sub-path."""

import json
import os
import re
import sys
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.publish.notebooks import notebooks
from tabletop.apps.publish.tools import check_tools
from tabletop.lessons import load_lesson
from tabletop.playtest.simulation.export import games_csv
from tests.browser.harness import (
    PATIENCE,
    Server,
    overflow,
    play_by_clicking,
    press,
    run_all,
    stamp,
)
from tests.browser.lesson_steps import play_and_pool
from widgets.lessons.printing import printout

INSIDE = "school/year 9"
SHORT = {"strategy_cards": 8, "events": 1}
SHORT_GAME = "frontrunner.html?seed=7&strategy_cards=8&events=1"
CELLS = "globalThis.jupyterapp?.shell.currentWidget?.model?.toJSON().cells"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    try:
        check_tools()
    except tt.TabletopError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
    served = tmp_path_factory.mktemp("served")
    assert main(["site", str(served / INSIDE), "--repo", "https://SECRET@github.com/ada/g"]) == 0
    command = [sys.executable, "-m", "http.server", "{port}", "--bind", "127.0.0.1"]
    with Server(command, cwd=served) as server:
        server.folder, server.root = served / INSIDE, f"{server.url}/{INSIDE}/"
        yield server


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.path()


def extras_fetched_by(page):
    """Fills with the packages that a page did not start with."""
    urls = []
    page.on("request", lambda r: urls.append(r.url) if r.url.endswith((".whl", ".zip")) else None)
    return urls


def test_the_start_page_needs_no_python_and_every_link_leads_somewhere(site, visit):
    page = visit(width=390, dark=True).page
    page.goto(site.root)
    page.wait_for_selector(".tt-tile")
    assert page.get_by_role("link", name=re.compile("^Play (?!together)")).count() == len(
        tt.games()
    )
    assert not page.workers
    assert overflow(page) == 0
    links = page.eval_on_selector_all("a, img", "all => all.map(el => el.href ?? el.src)")
    for notebook in notebooks():
        html = (site.folder / notebook.page).read_text(encoding="utf-8")
        assert f"edit/lab/index.html?path={notebook.path}" in html
        assert (site.folder / "edit/files" / notebook.path).exists()
        found = re.findall(r'(?:href|src)="([^":]+)"', html)
        links += [urljoin(site.root + notebook.page, link) for link in found]
    for link in set(links):
        assert urlsplit(link).path.startswith("/school/")
        assert not urlsplit(link).path.endswith(".ipynb")
        assert page.request.head(link).ok, link


def test_a_page_that_needs_scipy_points_to_binder_and_to_an_install(site, visit):
    page = visit().page
    page.goto(site.root + "solve-a-game.html")
    assert "needs a full Python" in page.inner_text("main")
    assert 'pip install "git+https://github.com/ada/g"' in page.inner_text("main")
    link = page.get_by_role("link", name="Open it on Binder").get_attribute("href")
    assert link.endswith("/gh/ada/g/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fsolve-a-game.ipynb")
    assert "SECRET" not in page.content()
    editable = json.loads((site.folder / "edit/files/solve-a-game.ipynb").read_bytes())
    assert "needs a full Python" in editable["cells"][0]["source"]


def test_the_lab_plays_a_dropped_workbook_in_workers_as_ordinary_python_does(site, visit, tmp_path):
    assert main(["new", str(tmp_path / "river"), "--like", "duel"]) == 0
    page, sent = visit().page, []
    page.on("request", lambda request: sent.append(request.method))
    page.goto(site.root + "playtest.html")
    page.get_by_label("Choose a sheet").set_input_files(tmp_path / "river.xlsx")
    page.get_by_text("So far:").wait_for()
    press(page, "Stop")
    page.get_by_text("Stopped early").wait_for()
    page.reload()
    press(page, "Many games")
    # Enough to be worth sharing among workers, even on a quick machine.
    page.get_by_role("combobox", name="Games", exact=True).select_option("1,000")
    for label in ("Bot", "Against"):
        page.get_by_role("combobox", name=label, exact=True).select_option("Random: any legal move")
    page.get_by_label("Seed").fill("5")
    press(page, "Play them")
    here = tt.simulate(tt.game_in(tmp_path / "river.xlsx"), ["random"] * 2, 1000, 5, jobs=1)
    assert download(page, "Download the games").read_bytes() == b"".join(games_csv(here))
    cores = page.evaluate("navigator.hardwareConcurrency")
    assert len(page.workers) > 1 or cores == 1
    press(page, "Print")
    assert "Cinder Imp" in download(page, "Download the cards to print").read_text("utf-8")
    assert set(sent) == {"GET"}


def test_a_whole_game_is_the_same_as_in_ordinary_python(site, visit):
    tab = visit()
    page, extras = tab.page, extras_fetched_by(tab.page)
    page.goto(site.root + SHORT_GAME)
    assert page.locator("#site-loading progress").is_visible()
    page.wait_for_selector(".tt-move")
    page.wait_for_selector(".tt-live .tt-plot svg")
    assert "import tabletop" not in page.inner_text("body")
    assert not extras
    press(page, "Hint")
    page.wait_for_selector(".tt-hint li")
    play_by_clicking(page, 4)
    page.wait_for_selector(".tt-move")
    halfway, hand = download(page, "Save"), page.inner_text(".tt-hand")

    page.reload()
    page.wait_for_selector(".tt-log li:has-text('Democrat discards')", state="attached")
    assert page.inner_text(".tt-hand") == hand
    play_by_clicking(page)

    # The same moves from the same seed, with none of the browser's recorded luck.
    there = tt.resume(download(page, "Save"))
    here = tt.load("frontrunner", **SHORT).start(seed=7)
    for step in there.steps[1:]:
        here.play(next(move for move in here.moves() if move.key == step.move.key))
    assert here.over
    assert here.dumps() == there.dumps()
    assert page.locator(".fr-party > b").all_inner_texts() == [str(n) for n in here.scores]

    press(page, "Review this game")
    page.wait_for_selector(".rv-review[aria-busy=false] .rv-entry")
    assert download(page, "Export the replay").stat().st_size > 1e6  # plotly.js is inside

    ended = stamp(page)
    page.locator(".tt-tools input[type=file]").set_input_files(halfway)
    page.wait_for_selector(f".tt-game:not([data-stamp='{ended}']) .tt-move")
    assert page.inner_text(".tt-hand") == hand
    page.reload()
    press(page, "Your games")
    assert page.inner_text(".tt-hand") == hand
    finished = page.locator(".tt-kept", has_text=f"Democrat {here.scores[0]},").last
    finished.get_by_role("button", name="Open").click()
    page.wait_for_selector(".tt-result")
    press(page, "Rules")  # takes a package that the page did not start with
    page.wait_for_selector(".tt-panel .tt-prose h2")
    fetched = {url.rpartition("/")[2].partition("-")[0] for url in extras}
    assert fetched == {"jinja2", "markupsafe", "mistune"}  # the first two wrote the replay


def test_a_lesson_goes_from_the_teachers_link_to_the_pooled_chart(site, visit):
    lesson, teacher, pupil = load_lesson("soccer", 7), visit().page, visit(width=390).page
    teacher.goto(site.root + "lessons/teacher.html?lesson=soccer&seed=7")
    link = teacher.get_by_role("link", name="Open the pupils' page").get_attribute("href")
    assert link.endswith("/year%209/lessons/soccer.html?seed=7")
    key = download(teacher, "⇩ Answer key")
    assert key.read_text(encoding="utf-8") == printout(lesson, "key")

    extras = extras_fetched_by(pupil)
    pupil.goto(link)
    pupil.get_by_text(lesson.story[0]).wait_for()
    play_and_pool(pupil)
    code = pupil.inner_text(".ls-code code")
    press(pupil, "Next: Simulate")
    press(pupil, "10,000 trials")
    pupil.wait_for_selector(".tt-figure:has-text('in 10,000 trials')")
    press(pupil, "Next: Work it out")
    for number, question in enumerate(lesson.core, 1):
        pupil.get_by_label(f"Answer to question {number}").fill(str(question.answer))
    press(pupil, "Check all my answers")
    pupil.wait_for_selector("text=4 of 4 right")
    pupil.reload()
    pupil.wait_for_selector("text=4 of 4 right")
    assert overflow(pupil) == 0
    assert not extras

    press(teacher, "Class results")
    teacher.get_by_label("Paste pupils' codes").fill(code)
    press(teacher, "Add these codes")
    teacher.wait_for_selector("text=1 pupil counted")
    teacher.locator(".tt-plot").first.scroll_into_view_if_needed()
    teacher.wait_for_selector(".tt-plot svg")


def test_sheets_load_or_are_refused_clearly_in_an_older_browser(site, visit, tmp_path):
    page = visit().page
    extras = extras_fetched_by(page)
    page.add_init_script("delete AbortSignal.any")
    page.goto(site.root + SHORT_GAME)
    press(page, "New game")
    page.get_by_text("Play with your own sheets").click()
    tt.export_sheet("frontrunner", tmp_path / "mine.xlsx")
    cases = Path(__file__).parents[1] / "sheets" / "cases"
    for path, said in {
        tmp_path / "mine.xlsx": "mine.xlsx: 107 rows",
        cases / "frontrunner-copies.csv": "'Deck Qty' was taken for the number of copies",
        cases / "cards.ods": "cards.ods has 1 problem",
        cases / "cards.yaml": "YAML needs PyYAML",
    }.items():
        page.get_by_label("Load the cards sheet").set_input_files(path)
        page.get_by_text(said).first.wait_for()
    assert not [url for url in extras if "numpy" in url]


def test_a_download_that_fails_says_so_and_can_be_tried_again(site, visit):
    tab = visit()
    pack = next(site.folder.glob("static/wasm.*"))
    away = pack.rename(pack.with_name("away"))
    try:
        tab.page.goto(site.root + "soccer.html")
        tab.page.get_by_text("Python could not run").wait_for()
    finally:
        away.rename(pack)
    assert "is missing (404)" in tab.page.inner_text("#site-failed")
    tab.faults.clear()
    press(tab.page, "Try again")
    tab.page.wait_for_selector(".tt-move")


def test_the_essay_shows_as_saved_and_one_click_runs_it_in_the_editor(site, visit):
    tab = visit(width=390)
    tab.page.goto(site.root + SHORT_GAME)
    chart = tab.page.get_by_role("img", name="The map after turn 20")
    chart.scroll_into_view_if_needed()
    assert chart.locator("svg").first.bounding_box()["width"] <= 390
    assert not tab.page.locator(".tt-essay :is(img, input, select)").count()
    tab.page.set_viewport_size({"width": 1366, "height": 768})
    tab.page.get_by_role("link", name="Open the essay live").click()
    outputs = f"({CELLS} ?? []).flatMap(cell => cell.outputs ?? [])"
    live = f"!{outputs}.some(one => one.data?.['image/png'])"
    ended = f"{outputs}.some(one => one.evalue || String(one.text).includes('who starts wins'))"
    # A browser's Python is slow, and this starts it and runs the whole essay.
    tab.page.wait_for_function(f"{live} && {ended}", polling=500, timeout=4 * PATIENCE)
    assert tab.page.evaluate(f"{outputs}.flatMap(one => one.evalue ?? [])") == []
    tab.page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollTo(0, 400)")
    assert play_by_clicking(tab.page, 3) == 3
    tab.page.wait_for_selector(".tt-live .tt-plot svg")
    assert tab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    forgive_early_requests(tab)


@pytest.mark.parametrize("name", ["write-a-bot", "make-your-own-game"])
def test_a_programmers_notebook_runs_to_its_end_in_the_editor(site, visit, name):
    tab = visit()
    tab.page.goto(f"{site.root}edit/lab/index.html?path={name}.ipynb")
    tab.page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
    tab.page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    code = f"{CELLS}.filter(cell => cell.cell_type === 'code')"
    errors = f"{code}.flatMap(cell => cell.outputs).flatMap(one => one.evalue ?? [])"
    all_run = f"{code}.every(cell => cell.execution_count)"
    assert not tab.page.evaluate(all_run)
    run_all(tab.page)
    tab.page.wait_for_function(f"{all_run} || {errors}.length", polling=1000, timeout=4 * PATIENCE)
    assert tab.page.evaluate(errors) == []
    forgive_early_requests(tab)


def forgive_early_requests(tab):
    """JupyterLite asks for these two before it has worked out where they are."""
    early = re.compile(r"404.*(/favicon\.ico|/lab/pictures/\w+\.png)$")
    tab.faults[:] = [fault for fault in tab.faults if not early.search(fault)]
