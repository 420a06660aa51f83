"""Invitations at a real server's door, for a designer's own game."""

import json
from pathlib import Path

import pytest

from tests.browser import harness
from tests.wire import Guest, Tab

pytestmark = pytest.mark.slow

GAME = f"{Path(__file__).parents[1] / 'secret_games.py'}:Bids"


def invitation(host):
    return host.parts("invitation")[0]["link"].rpartition("=")[2]


def test_an_invitation_is_the_only_code_that_a_friend_needs(tmp_path):
    with harness.classroom(tmp_path, GAME, kind="--friends") as server:
        page = "/voila/render/bids.ipynb?seats=person,guest"
        host = Tab(Guest(server, server.codes["pupil"]), page)
        old = invitation(host)
        [new_link] = [name for name in host.frame.split('"') if name.startswith("New link ")]
        host.act(new_link)
        refusal = Guest(server).enter(old)
        assert refusal.status_code == 403
        assert "it has been replaced" in refusal.text and "teacher" not in refusal.text

        code, friend = invitation(host), Guest(server)
        guest = friend.join(code)
        for tab in (host, guest):
            tab.sees("I am ready")
            tab.press("I am ready")
        guest.sees("choosing")
        scene = json.loads(guest.frame)[1][0]["scene"]
        guest.act(scene["play"], scene["moves"][0]["key"], scene["stamp"])
        host.sees("has chosen")
        assert friend.page("lessons/teacher").status_code == 403
        leaving = friend.ask("GET", "/sign-out").text
        assert "your host" in leaving and "teacher" not in leaving
    with harness.classroom(tmp_path, "--new-codes", kind="--friends") as server:
        assert Guest(server).enter(code).status_code == 403
