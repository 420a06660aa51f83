"""Runs in the browser: joins JupyterLite's kernel to a page, and fetches wheels on demand."""

import io
import json
import random
import sys
import sysconfig
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from zipfile import ZipFile

PACKAGES = sysconfig.get_path("purelib")


def unpack(archive: Any) -> None:
    """`archive` is a JavaScript array of bytes."""
    with ZipFile(io.BytesIO(archive.to_bytes())) as content:
        content.extractall(PACKAGES)
    PathFinder.invalidate_caches()


def warm_up(game: str) -> None:
    """A later visit starts from Python's memory as it is after this."""
    for module in ("pyodide_kernel", "tabletop.support.web_workers", "widgets.table_page"):
        import_module(module)
    if game:
        import_module("widgets.table.board").board_for(import_module("tabletop").load(game))


class WheelFinder:
    """Python asks it last, for a module that the page did not start with."""

    def __init__(self, wheels: dict[str, str], fetch: Callable[[str], Any]) -> None:
        self.wheels = wheels
        self.fetch = fetch

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        wheel = self.wheels.get(name.partition(".")[0])
        # As it loads, openpyxl looks for NumPy, which is 5 MB that it can do without.
        only_looking = "openpyxl" in sys.modules and "openpyxl.workbook" not in sys.modules
        if wheel is None or (name == "numpy" and only_looking):
            return None
        unpack(self.fetch(wheel))
        self.wheels = {module: other for module, other in self.wheels.items() if other != wheel}
        return PathFinder.find_spec(name, path)


class Bridge:
    """Does what JupyterLite's own worker does between the kernel and JupyterLab."""

    def __init__(
        self,
        files: str,
        fetch: Callable[[str], Any],
        post: Callable[..., None],
        pool: Any = None,
    ) -> None:
        wheels, plotly = json.loads(files)
        self.post = post
        self.to_js = import_module("pyodide.ffi").to_js
        sys.meta_path.append(WheelFinder(wheels, fetch))
        lite = import_module("pyodide_kernel")
        self.kernel = lite.kernel_instance
        self.kernel._parent_header = {}
        shell = self.kernel.interpreter
        shell.send_comm = lambda kind, content, _, __, buffers: self.say(kind, content, buffers)
        shell.display_pub.display_data_callback = lambda data, *_: self.say("display", data)
        shell.displayhook.publish_execution_result = lambda _, data, __: self.say("display", data)
        for stream in (lite.stdout_stream, lite.stderr_stream):
            stream.publish_stream_callback = self.say
        self.workers = import_module("tabletop.support.web_workers")
        self.workers.take_pool(pool)
        random.seed()  # as its memory may be that of an earlier visit
        # An exported replay holds plotly.js. The site has it apart from plotly, already gzipped.
        import_module("widgets.kit.scripts").take_plotly_from(lambda: fetch(plotly).to_bytes())

    def say(self, kind: str, content: object, buffers: Sequence[bytes] | None = None) -> None:
        self.post(json.dumps([kind, content]), *map(self.to_js, buffers or ()))

    async def run(self, code: str) -> None:
        result = await self.kernel.run(code)
        if result["status"] == "error":
            self.say("error", {key: result[key] for key in ("evalue", "traceback")})

    def work(self, task: Any, tell: Callable[[float], object]) -> Any:
        return self.to_js(self.workers.carry_out(task.to_bytes(), tell))

    def deliver(self, content: str, *buffers: Any) -> None:
        message = {"content": json.loads(content), "buffers": [one.to_bytes() for one in buffers]}
        self.kernel.comm_manager.comm_msg(None, None, message)
