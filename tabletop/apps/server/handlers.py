"""The addresses that the server answers. Voila's file browser is not among them."""

import asyncio
import time
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.handlers import KernelHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ...hosting.own_work import ALONE
from ...hosting.visitor import TEACHER
from ...lessons import OTHER_NAMES
from . import entrance
from .attendance import OpenPage
from .forks import PLAIN
from .limits import MAX_LESSON_MESSAGE
from .visitors import Guarded

TEACHERS_PAGES = ("lessons/teacher.ipynb",)
ALIASES = {f"lessons/{other}.ipynb": f"lessons/{own}.ipynb" for other, own in OTHER_NAMES.items()}
TRIES = 3  # to start a page's kernel. The last is not a fork
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
START_SECONDS = 120
TOO_BIG = 1009  # a websocket's reason for closing


class MissingHandler(Guarded):
    def prepare(self) -> None:
        self.send_error(404)


class _ForPage:
    """A kernel manager that starts a page's kernel under its id, and tells it who is visiting."""

    def __init__(self, kernels: Any, page: OpenPage, told: dict[str, str]) -> None:
        self.told = told
        self.kernels = kernels
        self.page = page
        self.started = False

    async def start_kernel(self, env: dict[str, str], **settings: Any) -> str:
        env = env | self.told
        if self.page.visitor.folder:
            env = env | self.page.visitor._replace(page=self.page.path).environment()
        kernel = await self.kernels.start_kernel(kernel_id=self.page.kernel, env=env, **settings)
        self.started = True
        return str(kernel)

    def get_kernel(self, kernel_id: str) -> Any:
        return self.kernels.get_kernel(kernel_id)


class PageHandler(Guarded, TornadoVoilaHandler):  # type: ignore[misc]
    _kernels: _ForPage
    left = False

    @property
    def kernel_manager(self) -> _ForPage:
        return self._kernels

    async def get(self, path: str) -> None:
        path = ALIASES.get(path, path)
        if path not in self.settings["notebooks"]:
            return self.send_error(404)
        visitor = self.let_through(path in TEACHERS_PAGES)
        if visitor is None:
            return None
        if self.destination not in ("", self.request.uri) and visitor.role != TEACHER:
            return self.redirect(self.destination, status=303)
        welcome = self.attendance.has_seat_for(visitor)
        page = self.attendance.open(visitor, path) if welcome else None
        if page is None:
            self.set_header("Retry-After", "20")
            seats = None if welcome else self.attendance.capacity.seats
            return self.show("full.html", 503, seats=seats)
        html = None
        try:
            html = await self._start(page)
        finally:
            if html is None or self.left or page.kernel not in self.attendance.pages:
                self.attendance.end(page)
            page.loading = False
            page.touch()
        if html is None:
            return self.show("unstarted.html", 503, tries=TRIES)
        self.write(html)
        return None

    async def _start(self, page: OpenPage) -> str | None:
        """The page is sent whole, as it names its kernel, and that one may die while starting."""
        async with self.attendance.starting:
            for tried in range(TRIES):
                if self.left or page.kernel not in self.attendance.pages:
                    break
                told = {ALONE: "yes" if self._is_alone() else "no"}
                if tried == TRIES - 1:
                    told[PLAIN] = "yes"
                self._kernels = _ForPage(self.attendance.kernels, page, told)
                if (html := await self._while_alive(page)) is not None:
                    return html
                self.attendance.renew(page)
        return None

    def _is_alone(self) -> bool:
        """With no door the server is on loopback, but a proxy may have brought anyone to it."""
        relayed = any(header in self.request.headers for header in PROXY_HEADERS)
        return self.door is None and not relayed

    async def _while_alive(self, page: OpenPage) -> str | None:
        drawing, deadline = (
            asyncio.ensure_future(self._draw(page)),
            time.monotonic() + START_SECONDS,
        )
        while time.monotonic() < deadline:
            await asyncio.wait([drawing], timeout=0.25)
            if drawing.done() and not self._kernels.started:
                if isinstance(drawing.exception(), OSError | EOFError):  # it could not even fork
                    return None
                return drawing.result()
            if self._kernels.started and not await self.attendance.alive(page):
                break
            if drawing.done():
                return drawing.result()
        drawing.cancel()
        return None

    async def _draw(self, page: OpenPage) -> str:
        return "".join([html async for html in self.get_generator(path=page.path)])

    def post(self, path: str) -> None:
        if visitor := self.let_through(path in TEACHERS_PAGES):
            elsewhere = self.destination if visitor.role != TEACHER else ""
            self.redirect(elsewhere or self.request.uri or "/", status=303)

    def check_xsrf_cookie(self) -> None:
        """The one form here takes a code, and does nothing on the strength of a cookie."""

    def on_connection_close(self) -> None:
        self.left = True


class KernelInfoHandler(Guarded, KernelHandler):
    SUPPORTED_METHODS = ("GET",)

    async def get(self, kernel_id: str) -> None:
        self.own_page(kernel_id)
        await ensure_async(KernelHandler.get(self, kernel_id))


class LeavingHandler(Guarded):
    """A page says so as it closes."""

    def post(self, kernel_id: str) -> None:
        if kernel_id in self.attendance.pages:
            self.attendance.end(self.own_page(kernel_id))
        self.set_status(204)


class SocketHandler(Guarded, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Voila lets through widgets' messages only, so that no visitor can run code."""

    async def get(self, kernel_id: str) -> None:
        self.page = self.own_page(kernel_id)
        await VoilaKernelWebsocketHandler.get(self, kernel_id)

    async def open(self, kernel_id: str) -> None:
        self.page.sockets.add(self)
        self.page.touch()
        await super().open(kernel_id)

    async def on_message(self, message: Any) -> None:
        """Tornado reads no more from this browser until this returns."""
        page = self.page
        page.touch()
        if page.visitor.role != TEACHER:
            if page.path.startswith("lessons/") and len(message) > MAX_LESSON_MESSAGE:
                self.close(TOO_BIG, f"A message has at most {MAX_LESSON_MESSAGE:,} bytes.")
                return
            if wait := page.allowance.spend(len(message)):
                await asyncio.sleep(wait)
        if self in page.sockets:
            super().on_message(message)

    def on_close(self) -> None:
        self.page.sockets.discard(self)
        self.page.touch()
        super().on_close()


def routes(page_settings: dict[str, Any]) -> list[tuple[Any, ...]]:
    kernel = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
    return [
        *entrance.ROUTES,
        (r"/voila/render/(.*\.ipynb)", PageHandler, page_settings),
        (rf"/api/kernels/{kernel}", KernelInfoHandler),
        (rf"/api/kernels/{kernel}/channels", SocketHandler),
        (rf"/voila/api/shutdown/{kernel}", LeavingHandler),
    ]
