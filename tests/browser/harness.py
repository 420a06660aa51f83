"""Real servers and a real browser, for the tests and the benchmarks."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse

import psutil

import tabletop as tt

NO_BROWSER = (
    "No Chromium found. Install it (apt install chromium-headless-shell, or: "
    "playwright install chromium), or set CHROMIUM to its path."
)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
BY_NAME = "classroom.test"  # this machine, under a name that is not localhost
FLAGS.append(f"--host-resolver-rules=MAP {BY_NAME} 127.0.0.1")
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PAGES = sorted(
    path.relative_to(NOTEBOOKS).with_suffix("").as_posix()
    for path in NOTEBOOKS.rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)
TOKEN = "test"
PATIENCE = int(
    os.environ.get("TEST_PATIENCE", 120_000)
)  # ms; a loaded machine is slow, and no test is about speed


def find_chromium(playwright):
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    paths = [os.environ.get("CHROMIUM"), *map(shutil.which, names)]
    paths.append(playwright.chromium.executable_path)
    return next((path for path in paths if path and shutil.which(path)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A process that listens on a port of this machine. `{port}` in its command is filled in."""

    def __init__(self, command, env=None, cwd=None, port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = tempfile.TemporaryFile("a+")  # noqa: SIM115 - closed with the server
        self.process = subprocess.Popen(
            [str(word).replace("{port}", str(self.port)) for word in command],
            # Tests share servers, and each counts on a new browser having no work in it.
            env=os.environ | {"TABLETOP_WORK": "browser"} | (env or {}),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=self.output,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + PATIENCE / 1000
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.process.kill()
        raise RuntimeError(f"{command} did not start:\n{self.printed()}")

    def printed(self):
        # The server shares this file's position and may be in mid-character, so do not seek.
        file = self.output.fileno()
        return os.pread(file, os.fstat(file).st_size, 0).decode(errors="replace")

    def kernels(self):
        """`tabletop serve` forks them from one child, so they are its grandchildren."""
        children = psutil.Process(self.process.pid).children()
        return [kernel for child in children for kernel in child.children() if is_running(kernel)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.output.close()


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def tabletop(*words, **more):
    command = [sys.executable, "-m", "tabletop", *words, "--port", "{port}", "--no-browser"]
    return Server(command, **more)


def voila():
    return tabletop("serve")


def classroom(folder, *words, kind="--classroom", **more):
    """A classroom on loopback alone, with its `codes`."""
    words = (kind, "--host", "127.0.0.1", "--data", folder, *words)
    server = tabletop("serve", *words, **more)
    while server.process.poll() is None and "Ctrl-C" not in server.printed():
        time.sleep(0.1)
    server.codes = json.loads(Path(folder, "codes.json").read_text())
    return server


def without_essay(path):
    """For the tests that only play. The whole notebook is kept beside it, as NAME-whole."""
    shutil.copyfile(path, path.with_stem(f"{path.stem}-whole"))
    notebook = json.loads(path.read_bytes())
    path.write_text(json.dumps(notebook | {"cells": notebook["cells"][:2]}))


@contextmanager
def jupyterlab():
    with tempfile.TemporaryDirectory() as home:
        env = {"JUPYTER_TOKEN": TOKEN, "JUPYTER_CONFIG_DIR": f"{home}/config"}
        with tabletop("lab", f"{home}/notebooks", env=env) as server:
            server.folder = Path(home, "notebooks")
            for name in tt.games():
                without_essay(server.folder / f"{name}.ipynb")
            yield server


class Visit:
    """A browser tab that notes every console error and every request to another host."""

    def __init__(self, browser, width=1366, height=768, dark=False, touch=False, motion=True):
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=touch,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE)
        self.page = page = self.context.new_page()
        self.faults = []
        self.received = []  # every websocket message
        page.on("console", self._console)
        page.on("pageerror", lambda error: self.faults.append(f"{error}\n{error.stack}"))
        page.on("request", self._request)
        page.on("websocket", lambda ws: ws.on("framereceived", self._message))

    def _message(self, message):
        self.received.append(
            message if isinstance(message, str) else message.decode(errors="ignore")
        )

    def _console(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _request(self, request):
        address = urlparse(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", BY_NAME):
            self.faults.append(f"asked another host for {request.url}")

    def open(self, server, notebook, query=""):
        """A Voila page, such as `open(server, "frontrunner", "?seed=7")`."""
        self.page.goto(f"{server.url}/voila/render/{notebook}.ipynb{query}")
        self.page.wait_for_selector(".tt :is(button, a, input):visible")
        return self.page

    def open_in_lab(self, server, notebook):
        """A notebook in JupyterLab, after Run All."""
        page, workspace = self.page, f"w{random.randrange(10**9)}"
        page.goto(f"{server.url}/lab/workspaces/{workspace}/tree/{notebook}.ipynb?token={TOKEN}")
        # The notebook's own indicator says idle with no kernel yet, when Run All does nothing.
        page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Idle").wait_for()
        run_all(page)
        page.wait_for_selector(".tt", state="attached")
        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollTo(0, 400)")
        return page

    def close(self):
        self.page.close(run_before_unload=True)
        self.context.close()


def run_all(page):
    page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()


def press(page, label):
    button(page, label).click()


def button(page, label):
    """It opens the table's menu if that is where the button is."""
    shown = page.get_by_role("button", name=label, exact=True)
    folded = page.locator(".tt-menu:not([open])").filter(has=page.get_by_text(label, exact=True))
    shown.or_(folded).first.wait_for()
    if folded.count() and not shown.count():
        folded.first.locator("summary").press("Enter")
    return shown.first


def be_ready(*pages):
    """Starts a room's game from its lobby."""
    for page in pages:
        press(page, "I am ready")
    for page in pages:
        page.wait_for_selector(".tt-game")


def start_with_seed(page, seed):
    """From the open New game form."""
    page.get_by_label("Seed").fill(str(seed))
    press(page, "Start")
    page.wait_for_selector(".tt-setup", state="detached")


def stamp(page):
    """Changes whenever the position on the table does."""
    return page.locator(".tt-game").get_attribute("data-stamp")


def play_by_clicking(page, clicks=3000, prefer=(), seed=0):
    """Click what can be played, until the result shows or `clicks` are made. Returns how many.

    `prefer` are CSS selectors to try first, so that a long game heads for its end.
    """
    rng = random.Random(seed)
    for made in range(clicks):
        # The notice that Python is busy is neither a move nor a fault.
        page.wait_for_selector(".tt-move, .tt-result, .tt-error:not(.tt-lost)", state="attached")
        assert not page.locator(".tt-error:not(.tt-lost)").all_inner_texts()
        if page.locator(".tt-result").count():
            return made
        for selector in [*prefer, ""]:
            options = page.locator(f".tt-move{selector}")
            if count := options.count():
                options.nth(rng.randrange(count)).click()
                break
    return clicks


def overflow(page):
    """By how many pixels anything of ours sticks out to the right of the window."""
    return page.evaluate(
        "Math.max(0, ...[...document.querySelectorAll('.tt, #rendered_cells')]"
        ".map(el => el.getBoundingClientRect().left + el.scrollWidth - innerWidth))"
    )
