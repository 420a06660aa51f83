"""The addresses that the server answers. Voila's file browser is not among them."""

from typing import Any

import segno
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.handlers import KernelHandler
from markupsafe import Markup
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from .door import PUPIL, TEACHER
from .room import OpenPage
from .visitors import Guarded

START = "/voila/render/index.ipynb"
TEACHERS_PAGES = ("lessons/teacher.ipynb",)


class StartHandler(Guarded):
    def get(self, *_: str) -> None:
        if self.let_through():
            self.redirect(START, status=303)

    post = get


class MissingHandler(Guarded):
    def prepare(self) -> None:
        self.send_error(404)


class JoinScreenHandler(Guarded):
    """The address, the code and their QR code, for the projector."""

    def get(self) -> None:
        if self.door is None:
            self.send_error(404)
        elif self.request.query:  # a code must not stay in an address that is projected
            self.post()
        elif self.let_through(teachers_only=True):
            address, code = self.settings["address"], self.door.codes[PUPIL]
            picture = segno.make(f"{address}/?join={code}").svg_inline(omitsize=True, light="#fff")
            count = len(self.room.visitors())
            self.show("join.html", address=address, code=code, qr=Markup(picture), count=count)

    def post(self) -> None:
        if self.let_through(teachers_only=True):
            self.redirect(self.request.path, status=303)


class _WithId:
    """A kernel manager that gives the kernel that it starts an id chosen beforehand."""

    def __init__(self, kernels: Any, kernel_id: str) -> None:
        self.kernels = kernels
        self.kernel_id = kernel_id

    async def start_kernel(self, **settings: Any) -> str:
        return str(await self.kernels.start_kernel(kernel_id=self.kernel_id, **settings))

    def get_kernel(self, kernel_id: str) -> Any:
        return self.kernels.get_kernel(kernel_id)


class PageHandler(Guarded, TornadoVoilaHandler):  # type: ignore[misc]
    page: OpenPage
    left = False

    @property
    def kernel_manager(self) -> _WithId:
        return _WithId(self.room.kernels, self.page.kernel)

    async def get(self, path: str) -> None:
        if path not in self.settings["notebooks"]:
            return self.send_error(404)
        visitor = self.let_through(path in TEACHERS_PAGES)
        if visitor is None:
            return None
        welcome = visitor.role == TEACHER or self.room.has_seat_for(visitor.name)
        page = self.room.open(visitor.name) if welcome else None
        if page is None:
            self.set_header("Retry-After", "20")
            return self.show("full.html", 503, seats=None if welcome else self.room.seats)
        self.page = page
        try:
            await TornadoVoilaHandler.get(self, path)
        finally:
            page.loading = False
            page.touch()
            if self.left:
                self.room.end(page)
        return None

    def post(self, path: str) -> None:
        if self.let_through(path in TEACHERS_PAGES):
            self.redirect(self.request.uri or START, status=303)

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
        if kernel_id in self.room.pages:
            self.room.end(self.own_page(kernel_id))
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

    def on_message(self, message: Any) -> None:
        self.page.touch()
        super().on_message(message)

    def on_close(self) -> None:
        self.page.sockets.discard(self)
        self.page.touch()
        super().on_close()


def routes(page_settings: dict[str, Any]) -> list[tuple[Any, ...]]:
    kernel = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
    return [
        (r"/(?:voila/?|voila/tree/?)?", StartHandler),
        (r"/classroom/?", JoinScreenHandler),
        (r"/voila/render/(.*\.ipynb)", PageHandler, page_settings),
        (rf"/api/kernels/{kernel}", KernelInfoHandler),
        (rf"/api/kernels/{kernel}/channels", SocketHandler),
        (rf"/voila/api/shutdown/{kernel}", LeavingHandler),
    ]
