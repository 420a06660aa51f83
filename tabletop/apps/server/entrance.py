"""The short pages by which people come in and leave."""

from typing import Any

import segno
from markupsafe import Markup

from ...classroom.classes import Class
from ...hosting.visitor import PUPIL, TEACHER
from .visitors import Guarded

START = "/voila/render/index.ipynb"
SCHOOL_START = f"{START}?theme=chocolate"


class Entrance(Guarded):
    def running(self) -> Class | None:
        return next(iter(self.settings["classes"].running()), None) if self.door else None


class StartHandler(Entrance):
    """The address on the projector. While a class runs it asks everyone for a code."""

    def get(self, *_: str) -> None:
        typed = self.get_argument("code", None) or self.get_query_argument("join", None)
        fault = self.admit(typed) if typed and self.door else ""
        pupil = self.visitor is not None and self.visitor.role != TEACHER
        if self.visitor is None or fault or (pupil and not typed and self.running()):
            self.ask_for_code(fault)
        else:
            self.redirect(
                self.destination or (SCHOOL_START if pupil and self.school else START), status=303
            )

    post = get


class JoinScreenHandler(Entrance):
    """The address, the code and their QR code, for the projector."""

    def get(self) -> None:
        if self.door is None:
            self.send_error(404)
        elif self.request.query:  # a code must not stay in an address that is projected
            self.post()
        elif self.let_through(teachers_only=True):
            address, running = self.settings["address"], self.running()
            code = running.code if running else self.door.codes[PUPIL]
            picture = segno.make(f"{address}/?join={code}").svg_inline(omitsize=True, light="#fff")
            count = len(self.attendance.pupils())
            about = {"address": address, "code": code, "count": count, "running": running}
            self.show("join.html", 200, qr=Markup(picture), **about)

    def post(self) -> None:
        if self.let_through(teachers_only=True):
            self.redirect(self.request.path, status=303)


class SignOutHandler(Guarded):
    def get(self) -> None:
        if self.door and self.visitor:
            self.show("sign-out.html", teacher=self.visitor.role == TEACHER)
        else:
            self.redirect("/", status=303)

    def post(self) -> None:
        if self.door and self.visitor:
            self.door.sign_out(self.visitor.name)
            for page in self.attendance.pages_of(self.visitor):
                self.attendance.end(page)
            self.clear_cookie(self.door.cookie)
        self.redirect("/", status=303)


class AliveHandler(Guarded):
    """A room's page asks this, to know when it can rejoin."""

    def get(self) -> None:
        self.set_status(204)


ROUTES: list[tuple[Any, ...]] = [
    (r"/(?:voila/?|voila/tree/?)?", StartHandler),
    (r"/classroom/?", JoinScreenHandler),
    (r"/alive", AliveHandler),
    (r"/sign-out", SignOutHandler),
]
