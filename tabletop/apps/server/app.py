"""Voila's application, with our own addresses, kernels and way of stopping."""

import asyncio
import logging
import os
import signal
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyterlab_server.themes_handler import ThemesHandler
from tornado import httpserver, web
from traitlets.config import Config
from voila.app import Voila

from ...classroom.classes import Classes
from ...sessions.rooms.store import Rooms
from . import assets, handlers, kernels
from .attendance import Attendance
from .compiled import keep_templates_compiled
from .door import Door
from .limits import MAX_MESSAGE, Capacity
from .rooms import Usher

SWEEP_SECONDS = 1.0
IDLE_CONNECTION = 15  # seconds; each holds an open file
MAX_SOCKETS = 65_536  # ZeroMQ's own 1,023 would be gone at about 170 pages


def _voila(notebooks: Path) -> Any:
    config = Config()
    config.VoilaConfiguration.template = "tabletop"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"  # `theme` is also a game's option
    config.VoilaConfiguration.attempt_fix_notebook = False
    config.MultiKernelManager.kernel_manager_class = f"{kernels.__name__}.KernelManager"
    config.ContentsManager.root_dir = str(notebooks)
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    keep_templates_compiled()
    voila = Voila(config=config, log_level=logging.ERROR, config_file_paths=[])
    voila.initialize([str(notebooks)])
    return voila


def _application(voila: Any, notebooks: Path, /, **ours: Any) -> web.Application:
    pictures = [notebooks / "pictures"]
    files = assets.listing(
        {
            "static": voila.static_paths,
            "templates/tabletop/static": voila.static_paths,
            "labextensions": voila.labextensions_path,
            "render/pictures": pictures,
            "files/pictures": pictures,
        }
    )
    pages = {
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    themes = {
        "themes_url": "/voila/api/themes",
        "path": voila.themes_dir,
        "labextensions_path": [],
    }
    routes: list[Any] = [
        *handlers.routes(pages),
        (r"/voila/api/themes/(.*)", ThemesHandler, themes),
        (r"/voila/(.*)", assets.AssetHandler, {"files": files}),
    ]
    found = (path.relative_to(notebooks).as_posix() for path in notebooks.rglob("*.ipynb"))
    return web.Application(
        routes,
        default_handler_class=handlers.MissingHandler,
        notebooks={name for name in found if ".ipynb_checkpoints" not in name},
        websocket_max_message_size=MAX_MESSAGE,
        log_function=lambda handler: None,
        **ours,
    )


async def run(
    listener: socket.socket,
    notebooks: Path,
    address: str,
    door: Door | None,
    classes: Classes | None,
    rooms: Rooms | None,
    capacity: Capacity,
    patience: float,
    ready: Callable[[], None],
) -> None:
    """Serve until Ctrl-C or a request to stop, and then end every kernel."""
    voila = _voila(notebooks)
    for chatty in ("tornado.general", "tornado.application"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    with tempfile.TemporaryDirectory(prefix="tabletop-") as voila.connection_dir:
        settings = voila.init_settings()
        settings["kernel_manager"].context.MAX_SOCKETS = min(capacity.files or 1023, MAX_SOCKETS)
        attendance = Attendance(settings["kernel_manager"], capacity, patience)
        usher = Usher(rooms, attendance) if rooms else None
        settings |= {
            "attendance": attendance,
            "classes": classes,
            "door": door,
            "address": address,
            "cookie_secret": door.secret if door else os.urandom(32),
            "allow_remote_access": door is not None,
        }
        server = httpserver.HTTPServer(
            _application(voila, notebooks, **settings),
            max_body_size=10_000,
            idle_connection_timeout=IDLE_CONNECTION,
        )
        server.add_socket(listener)
        ready()
        try:
            while not stop.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), SWEEP_SECONDS)
                await attendance.sweep()
                if usher:
                    usher.sweep()
        finally:
            server.stop()
            await attendance.close()
