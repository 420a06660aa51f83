"""What every handler knows: who is asking, and how to show a short page of our own."""

import secrets
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tornado import web

from ...templates import render
from .door import PUPIL, TEACHER, Door, TooManyTriesError
from .room import OpenPage, Room

COOKIE = "tabletop-visitor"
COOKIE_DAYS = {PUPIL: 30, TEACHER: 0.5}  # a teacher's device may be lent to a pupil tomorrow


class Visitor(NamedTuple):
    name: str
    role: str


class Guarded(web.RequestHandler):
    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    @property
    def door(self) -> Door | None:
        door: Door | None = self.settings["door"]
        return door

    @cached_property
    def visitor(self) -> Visitor | None:
        """None for someone who has given no code. Without a classroom, there is only its owner."""
        if self.door is None:
            return Visitor("owner", TEACHER)
        cookie = self.get_signed_cookie(COOKIE)
        return Visitor(*cookie.decode().split()) if cookie else None

    def admit(self, code: str) -> str:
        """Let in whoever gave a right code. Returns what is wrong, if anything."""
        try:
            role = self.door and self.door.role(code, str(self.request.remote_ip))
        except TooManyTriesError as error:
            return str(error)
        if not role:
            return "That is not the code. Check it, and try again."
        if self.visitor is None or role == TEACHER:
            self.visitor = Visitor(self.visitor.name if self.visitor else secrets.token_hex(), role)
            days, value = COOKIE_DAYS[role], " ".join(self.visitor)
            self.set_cookie(
                COOKIE,
                self.create_signed_value(COOKIE, value),
                expires_days=days,
                httponly=True,
                samesite="Lax",
            )
        return ""

    def let_through(self, teachers_only: bool = False) -> Visitor | None:
        """The visitor, if they may go on. If not, they have been asked for a code."""
        typed = self.get_body_argument("code", None)
        if typed is None and (self.visitor is None or teachers_only):
            typed = self.get_query_argument("join", None)
        fault = "" if typed is None or self.door is None else self.admit(typed)
        if self.visitor and (self.visitor.role == TEACHER or not teachers_only):
            return self.visitor
        if self.request.method == "POST" and not fault:
            fault = "That is the pupils' code. This page needs the teacher's."
        self.show("code.html", 403, fault=fault, teacher=teachers_only)
        return None

    def own_page(self, kernel: str) -> OpenPage:
        """Another visitor's page looks just like one that does not exist."""
        page = self.room.pages.get(kernel)
        if page is None or self.visitor is None or page.visitor != self.visitor.name:
            raise web.HTTPError(404)
        return page

    def write_error(self, status_code: int, **_: Any) -> None:
        """Voila's own error page asks another host for its icons."""
        self.show("error.html", status_code, code=status_code)

    def show(self, template: str, status: int = 200, **values: Any) -> None:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        self.finish(render(Path(__file__).with_name("templates") / template, **values))
