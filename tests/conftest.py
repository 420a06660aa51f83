import gc
import os
import sys

import pytest

from tests.browser import harness


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    """A game's file puts its folder on the path, where the next test would find it."""
    monkeypatch.setattr("sys.path", list(sys.path))


@pytest.fixture(scope="session", autouse=True)
def seed_counter(tmp_path_factory):
    """For the servers that tests share too, so it is set before any of them starts."""
    counter = tmp_path_factory.mktemp("seeds") / "taken"
    os.environ["TABLETOP_TEST_SEEDS"] = str(counter)
    os.environ["TABLETOP_PLAYERS"] = "none"  # or one test's bots would be what another trained
    return counter


@pytest.fixture(autouse=True)
def fixed_luck(seed_counter):
    """Each test's tables, rooms and pupils get the same seeds on every run."""
    seed_counter.write_bytes(b"")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if not harness.find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(harness.NO_BROWSER)
        browser = harness.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def voila(browser):
    with harness.voila() as server:
        yield server


@pytest.fixture(scope="session")
def lab(browser):
    with harness.jupyterlab() as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens tabs. The test fails if one had a console error or asked another host for anything.

    Animations are off unless a test asks for `motion`, as painting them is most of a click's cost.
    """
    visits = []

    def new(**window):
        visits.append(harness.Visit(browser, **{"motion": False} | window))
        return visits[-1]

    yield new
    faults = [fault for one in visits for fault in one.faults]
    for one in visits:
        one.close()
    assert not faults


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One to spare, as a browser test often waits for a bot's pause."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every library that any test imports


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest files go first, so that no worker is left alone with one at the end."""
    longest = ("test_installs.py", "test_static_site.py", "test_notebooks.py")
    items.sort(key=lambda item: item.path.name not in longest)
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if item.get_closest_marker("browser") or item.get_closest_marker("install"):
            item.add_marker("slow")
