"""Run once in the process that every kernel is forked from, so that no page waits for imports."""

import gc
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

import widgets
from widgets.kit import scripts

from ... import lessons
from ...games import load, names

KERNEL = (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.extensions.storemagic",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "importlib.resources.readers",
    "tornado.platform.asyncio",
    "jinja2",
    "mistune",
    "psutil",
    "sqlite3",
)
# The lab is left out: it would bring pandas into every pupil's kernel.
OURS = (
    "widgets.boards",
    "widgets.lessons",
    "widgets.review",
    "widgets.rooms",
    "widgets.table",
    "widgets.start",
)


def heat() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # no page is ever debugged
    found = walk_packages(widgets.__path__, "widgets.", onerror=lambda _: None)
    # Whatever fails here fails again on the page that needs it, where it can be seen.
    for name in (*KERNEL, *[one.name for one in found if one.name.startswith(OURS)]):
        with suppress(Exception):
            import_module(name)
    for name in names():
        with suppress(Exception):
            load(name)  # compiles its phrases
    for name in lessons.names() + lessons.examples():
        with suppress(Exception):
            lessons.load_lesson(name)
    for script in scripts.ROOT.rglob("*.js"):
        with suppress(Exception):
            scripts.bundle(script)
    scripts.plotly_js()
    gc.freeze()  # or the collector would touch, and so copy, every shared page of memory


heat()
