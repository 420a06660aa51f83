"""What every handler knows: who is asking, and how to show a short page of our own."""

import secrets
from functools import cached_property
from pathlib import Path
from typing import Any

from tornado import web

from ...hosting.codes import plain
from ...hosting.visitor import PUPIL, TEACHER, Visitor
from ...sessions.referee import CODE_LENGTH
from ...support.errors import TabletopError
from ...support.markup import render
from .attendance import Attendance, OpenPage
from .door import FIRST_COOKIE, Door

COOKIE_DAYS = {PUPIL: 30, TEACHER: 0.5}  # a teacher's device may be lent to a pupil tomorrow
STALE_LINK = " If it was an invitation, it has been replaced, or its room has gone. Ask the host."


class Guarded(web.RequestHandler):
    destination = ""  # the page that the code just given is for, if it is for one

    @property
    def attendance(self) -> Attendance:
        attendance: Attendance = self.settings["attendance"]
        return attendance

    @property
    def door(self) -> Door | None:
        door: Door | None = self.settings["door"]
        return door

    @property
    def school(self) -> bool:
        return self.door is None or self.door.school

    @cached_property
    def visitor(self) -> Visitor | None:
        """None for someone who has given no code. Without a classroom, there is only its owner."""
        if self.door is None:
            return Visitor("owner", TEACHER)
        cookie = self.door.cookie if self.door.cookie in self.cookies else FIRST_COOKIE
        for role in COOKIE_DAYS:
            days = self._days(role)
            name, _, its_role = (self.get_signed_cookie(cookie, None, days) or b"").partition(b" ")
            if its_role.decode() == role and not self.door.has_signed_out(name.decode()):
                return self._visitor(name.decode(), role)
        return None

    def _days(self, role: str) -> float:
        """A host among friends keeps their seats for as long as a guest does."""
        return COOKIE_DAYS[role if self.school else PUPIL]

    def _visitor(self, name: str, role: str) -> Visitor:
        assert self.door
        folder = str(self.door.folder)
        return Visitor(name, role, folder, self.settings["address"], school=self.school)

    def admit(self, code: str) -> str:
        """Let in whoever gave a right code. Returns what is wrong, if anything."""
        try:
            given = self.door and self.door.pass_for(code, str(self.request.remote_ip))
            if not given:
                return "That is not the code. Check it, and try again." + STALE_LINK * (
                    len(plain(code)) == CODE_LENGTH
                )
            name = self.visitor.name if self.visitor else secrets.token_hex()
            if given.claim:
                given.claim(name)
        except TabletopError as error:
            return str(error)
        self.destination = given.page
        if self.visitor is None or given.role == TEACHER:
            self.visitor = self._visitor(name, given.role)
            assert self.door
            self.set_cookie(
                self.door.cookie,
                self.create_signed_value(self.door.cookie, f"{name} {given.role}"),
                expires_days=self._days(given.role),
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
            others, own = ("pupils'", "teacher's") if self.school else ("guests'", "host's")
            fault = f"That is the {others} code. This page needs the {own}."
        self.ask_for_code(fault, teachers_only)
        return None

    def ask_for_code(self, fault: str = "", teacher: bool = False) -> None:
        known = self.visitor is not None
        status = 200 if known and not fault and not teacher else 403
        self.show("code.html", status, fault=fault, teacher=teacher, known=known)

    def own_page(self, kernel: str) -> OpenPage:
        """Another visitor's page looks just like one that does not exist."""
        page = self.attendance.pages.get(kernel)
        if page is None or self.visitor is None or page.visitor.name != self.visitor.name:
            raise web.HTTPError(404)
        if page.visitor.role == TEACHER and self.visitor.role != TEACHER:
            raise web.HTTPError(404)
        return page

    def write_error(self, status_code: int, **_: Any) -> None:
        """Voila's own error page asks another host for its icons."""
        self.show("error.html", status_code, code=status_code)

    def show(self, template: str, status: int = 200, **values: Any) -> None:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        self.finish(
            render(Path(__file__).with_name("templates") / template, school=self.school, **values)
        )
