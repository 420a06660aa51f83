"""Hosts other than Voila and JupyterLab. Colab and VS Code are only imitated."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.browser import harness
from tests.browser.harness import play_by_clicking, press, stamp
from tests.browser.test_whose_work_in_browsers import LESSON, predict, step
from widgets import Table

FRAME = Path(__file__).with_name("host_frame.html")


@pytest.mark.parametrize(
    ("address", "darken"),
    [
        ("?vrz=colab-1", "document.documentElement.setAttribute('theme', 'dark')"),
        ("?id=3f2a&origin=x&theme=y", "document.body.classList.add('vscode-dark')"),
    ],
    ids=["Colab", "VS Code"],
)
def test_a_hosts_frame_keeps_its_address_and_its_dark_theme_is_followed(visit, address, darken):
    table, page = Table("soccer", seed=7, pace=0), visit().page

    def kernel(message):
        if message:
            table._on_message(None, message, [])
        return {name: getattr(table, name) for name in ("_esm", "modules", "frame")}

    page.expose_function("kernel", kernel)
    host = f'<iframe src="frame{address}" width="1200" height="700"></iframe>'
    page.route("http://**", lambda route: route.abort())
    page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=host))
    page.route("**/frame?*", lambda route: route.fulfill(path=FRAME))
    page.goto("http://127.0.0.1/host")
    frame = page.frames[1]
    play_by_clicking(frame, 2)
    frame.wait_for_selector(".tt-move")
    assert table.match.moves_made >= 2 and frame.url.endswith(address)
    ink = "getComputedStyle(document.querySelector('.tt')).color"
    assert frame.evaluate(ink) == "rgb(29, 36, 51)"
    frame.evaluate(darken)
    assert frame.evaluate(ink) == "rgb(232, 236, 244)"
    table.close()


@pytest.fixture
def hub(browser, tmp_path):
    pytest.importorskip("jupyterhub", reason="pip install --group hosts")
    for user in ("ana", "ben"):
        (tmp_path / user / "lessons").mkdir(parents=True)
        for name in ("soccer.ipynb", f"{LESSON}.ipynb"):
            (tmp_path / user / name).write_bytes((harness.NOTEBOOKS / name).read_bytes())
        harness.without_essay(tmp_path / user / "soccer.ipynb")
    settings = {
        "JupyterHub": {
            "hub_bind_url": f"http://127.0.0.1:{harness.free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "Authenticator": {"allow_all": True},
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{harness.free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{tmp_path}/{{username}}"},
        "Spawner": {
            "args": [
                "--allow-root",
                "--VoilaConfiguration.template=tabletop",
                "--LabApp.extension_manager=readonly",  # or it asks PyPI
            ],
            "default_url": "/tree",
            "env_keep": ["PATH", "PYTHONPATH", "JUPYTER_PATH", "JUPYTER_CONFIG_PATH"],
            "http_timeout": 120,
        },
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "jupyterhub", "-f", "hub.json"]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with harness.Server([*command, "--url", "http://127.0.0.1:{port}"], path, tmp_path) as server:
        yield server


def test_two_users_of_a_jupyterhub_share_a_browser_and_no_work(hub, visit):
    tab = visit(width=1300)
    page = tab.page

    def sign_in(user):
        while not page.goto(f"{hub.url}/hub/logout").ok:  # its proxy is up first
            page.wait_for_timeout(500)
        page.get_by_label("Username").fill(user)
        page.get_by_label("Password").press("Enter")
        page.wait_for_url(f"**/user/{user}/**")

    def in_notebook_7(user):
        page.goto(f"{hub.url}/user/{user}/notebooks/soccer.ipynb")
        page.locator(".jp-Toolbar-kernelName").get_by_text("ipykernel").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        page.wait_for_selector(".tt-move")
        press(page, "Your games")
        return page.inner_text(".tt-setup")

    def lesson(user):
        page.goto(f"{hub.url}/user/{user}/voila/render/{LESSON}.ipynb")
        return step(page)

    sign_in("ana")
    assert lesson("ana") == "Predict"
    predict(page, "41")
    assert lesson("ana") == "Play"
    assert "Turn " not in in_notebook_7("ana")
    before = stamp(page)
    play_by_clicking(page, 2)
    page.locator(".tt-setup").get_by_text("Turn ").wait_for()
    assert stamp(page) != before

    sign_in("ben")
    assert lesson("ben") == "Predict"
    assert "Turn " not in in_notebook_7("ben")
    page.goto("about:blank")
    # The hub's own pages ask for what a signed-out user may not have.
    tab.faults[:] = [fault for fault in tab.faults if "another host" in fault]
