"""Has an installed Chrome, Edge or Chromium turn the pages into a PDF, or into pictures."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from base64 import b64decode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tabletop.engine.pieces import Row
from tabletop.support.errors import TabletopError

from .pages import Pages

NO_BROWSER = (
    "A PDF or pictures need Chrome, Edge or Chromium, and none was found. Install one, or set "
    "CHROMIUM to its path. The HTML file has buttons that make both in any browser."
)
PROGRAMS = (
    *("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"),
    *("google-chrome-stable", "microsoft-edge", "msedge"),
    *[
        f"{folder}/Applications/{name}.app/Contents/MacOS/{name}"
        for folder in ("", "$HOME")
        for name in ("Google Chrome", "Microsoft Edge", "Chromium")
    ],
    *[
        rf"%{folder}%\{program}.exe"
        for folder in ("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")
        for program in (r"Google\Chrome\Application\chrome", r"Microsoft\Edge\Application\msedge")
    ],
)
FLAGS = (
    *("--headless", "--disable-gpu", "--no-first-run", "--disable-extensions"),
    *("--remote-debugging-port=0", "--disable-background-networking"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
MAX_PICTURES = 1_000_000_000  # bytes in one PDF
PATIENCE = 300  # seconds for one answer


class Side(NamedTuple):
    """A picture of one card, or of the back that it is the first to have."""

    file: str
    card: int
    back: bool
    png: bytes


def find_browser() -> str | None:
    if sys.platform == "emscripten":
        return None
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else PROGRAMS
    return next(filter(None, (shutil.which(os.path.expandvars(name)) for name in names)), None)


def pdf(pages: Pages) -> tuple[bytes, list[str]]:
    """The file, and notes on what is missing from it."""
    with _folder() as folder:
        # As files, the pictures are in the browser's memory only once.
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            found, notes = pages.pictures(most=MAX_PICTURES, each=pool.map)
        addresses = {}
        for at, name in enumerate(list(found)):
            picture = found.pop(name)
            addresses[name] = f"{at}.{picture.form.removesuffix('+xml')}"
            (folder / addresses[name]).write_bytes(picture.data)
        with _opened(folder, pages.html(addresses, notes)) as tab:
            notes += filter(None, [tab.run("tabletopPages.ready")["warning"]])
            stream = tab.ask(
                "Page.printToPDF",
                preferCSSPageSize=True,
                printBackground=True,
                generateTaggedPDF=False,
                transferMode="ReturnAsStream",
            )["stream"]
            chunks = []
            while True:
                read = tab.ask("IO.read", handle=stream, size=2**21)
                encoded = read.get("base64Encoded")
                chunks.append(b64decode(read["data"]) if encoded else read["data"].encode())
                if read["eof"]:
                    break
    return b"".join(chunks), notes


def sides(pages: Pages, notes: list[str]) -> Iterator[Side]:
    """Each different card, and then each different back. What is missing is added to `notes`."""
    html, missing = pages.file()
    with _folder() as folder, _opened(folder, html) as tab:
        ready = tab.run("tabletopPages.ready")
        notes += [*missing, *filter(None, [ready["warning"]])]
        for at, side in enumerate(ready["pictures"]):
            yield Side(**side, png=b64decode(tab.run(f"tabletopPages.encoded({at})")))


@contextmanager
def _folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


class _Tab:
    """Speaks the DevTools protocol."""

    def __init__(self, line: Any) -> None:
        self.line, self.asked = line, 0
        self.session: Row = {}
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)

    def ask(self, method: str, **params: Any) -> Row:
        self.asked += 1
        self.line.send(
            json.dumps({"id": self.asked, "method": method, "params": params} | self.session)
        )
        while (answer := json.loads(self.line.recv() or "null")) is not None:
            if answer.get("method") == "Inspector.targetCrashed":
                break
            if answer.get("id") == self.asked:
                if fault := answer.get("error") or answer["result"].get("exceptionDetails"):
                    raise TabletopError(f"The browser could not draw the cards: {fault}")
                return dict(answer["result"])
        raise TabletopError("The browser stopped. It may be short of memory: print fewer cards.")

    def run(self, code: str) -> Any:
        answer = self.ask(
            "Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True
        )
        return answer["result"].get("value")

    def open(self, page: Path) -> None:
        self.ask("Page.navigate", url=page.as_uri())
        while self.run("document.readyState") != "complete":
            time.sleep(0.05)


@contextmanager
def _opened(folder: Path, html: bytes) -> Iterator[_Tab]:
    import websocket

    if not (program := find_browser()):
        raise TabletopError(NO_BROWSER)
    (folder / "cards.html").write_bytes(html)
    command = [program, *FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if sys.platform == "linux" and os.geteuid() == 0:
        command.append("--no-sandbox")  # with which it does not start as root
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("wb"))
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        stack.callback(_end, process)
        try:
            address = _address(folder, process)
            line = websocket.create_connection(
                address, PATIENCE, suppress_origin=True, skip_utf8_validation=True,
                http_no_proxy=["127.0.0.1"],
            )  # fmt: skip
            tab = _Tab(stack.enter_context(closing(line)))
            tab.open(folder / "cards.html")
            yield tab
        except (websocket.WebSocketException, ConnectionError) as error:
            raise TabletopError(f"{program} stopped answering ({error}).") from None


def _address(folder: Path, process: "subprocess.Popen[bytes]") -> str:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            port, path = (folder / "profile" / "DevToolsActivePort").read_text().split()
            return f"ws://127.0.0.1:{port}{path}"
        time.sleep(0.05)
    said = (folder / "log").read_text(errors="replace").strip()[-400:]
    raise TabletopError(f"The browser did not start. Print the HTML file instead. It said: {said}")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With its children, as the program may be a script that starts the real one."""
    import psutil

    with suppress(psutil.Error):
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        for one in family:
            with suppress(psutil.Error):
                one.kill()
    process.wait()
