"""Every page opens under Voila, fits a phone and passes axe-core, in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import tabletop as tt
from tests.browser.harness import PAGES, overflow, play_by_clicking


def serious_faults(page):
    page.mouse.move(0, 0)
    options = {"rules": {"label-content-name-mismatch": {"enabled": True}}}
    found = Axe().run(page, "#rendered_cells", options).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:120]} {node['failureSummary'][-160:]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_accessible_and_fits_a_phone(voila, visit, name):
    page = visit().open(voila, name, "?seed=7")
    if name in tt.games():
        play_by_clicking(page, 14)
        page.wait_for_selector(".tt-move")
        page.wait_for_selector(".tt-live .tt-plot svg")
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("html[data-tt-theme=dark]")
    assert serious_faults(page) == []
    assert overflow(page) == 0
    assert not page.locator(".tt-error, [data-mime-type*='jupyter.error']").count()
