"""Imported once by the process that every kernel is forked from, so that no page waits for it."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing import parent_process
from pkgutil import iter_modules, walk_packages

import ipywidgets
from ipykernel.kernelapp import IPKernelApp

import widgets
from widgets.kit import scripts

from .. import games

# What a kernel imports as it starts. A later release may have dropped one.
KERNEL = (
    "ipykernel.debugger",
    "ipykernel.ipkernel",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.extensions.storemagic",
    "mistune",
    "psutil",
    "sqlite3",
)


def heat() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # no page is ever debugged
    ours = [f"{games.__name__}.{found.name}" for found in iter_modules(games.__path__)]
    ours += [found.name for found in walk_packages(widgets.__path__, "widgets.", lambda _: None)]
    for name in (*KERNEL, *ours):
        with suppress(Exception):  # a module that is broken fails again on the page that needs it
            import_module(name)
    scripts.plotly_js()
    gc.freeze()  # or the collector would touch, and so copy, every shared page of memory


def run_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    os.setsid()  # so that Ctrl-C reaches the server alone, and a kernel's workers end with it
    os.environ.update(environment)
    os.chdir(folder)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    ipywidgets.register_comm_target()
    sys.argv = ["ipykernel_launcher", *arguments]
    IPKernelApp.launch_instance(arguments)


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os.killpg(0, signal.SIGKILL)


heat()
