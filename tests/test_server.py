"""`tabletop serve`, with and without a classroom, against real servers on loopback."""

import json
import signal
import socket
import subprocess
import sys
import time
from uuid import uuid4

import psutil
import pytest
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tabletop.apps.server import attendance
from tabletop.apps.server.door import MAX_WRONG
from tests.browser import harness
from tests.wire import Guest

pytestmark = pytest.mark.slow

TEACHERS_PAGE = "lessons/teacher"
V1 = "v1.kernel.websocket.jupyter.org"


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.1)
    return holds()


def room_of_two(folder, *words):
    return harness.classroom(folder, "--max-visitors", "2", *words)


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    with harness.classroom(tmp_path_factory.mktemp("class")) as server:
        yield server


def test_a_stranger_is_asked_for_the_code_and_starts_no_kernel(classroom):
    stranger, before = Guest(classroom), classroom.kernels()
    for answer in (stranger.ask("GET", "/"), stranger.page("soccer"), stranger.enter("WRONG1")):
        assert answer.status_code == 403
        assert "Join the class" in answer.text
    stranger.session.cookies.set("tabletop-visitor", "someone teacher")
    assert stranger.page().status_code == 403
    assert classroom.kernels() == before


def test_the_code_counts_as_typed_or_in_a_link(classroom):
    code = classroom.codes["pupil"]
    assert Guest(classroom, f" {code[:3].lower()}-{code[3:]} ").page().status_code == 200
    assert Guest(classroom).enter(code, "/voila/render/soccer.ipynb").status_code == 303
    assert Guest(classroom).page("index", f"?join={code}").status_code == 200
    assert f"Join code      {code}" in classroom.printed()


@pytest.mark.parametrize("path", [f"/voila/render/{TEACHERS_PAGE}.ipynb", "/classroom"])
def test_the_teachers_pages_need_the_second_code(classroom, path):
    guest = Guest(classroom, classroom.codes["pupil"])
    assert guest.ask("GET", path).status_code == 403
    assert "needs the teacher" in guest.enter(classroom.codes["pupil"], path).text
    assert guest.enter(classroom.codes["teacher"], path).status_code == 303
    assert guest.ask("GET", path).status_code == 200


def test_the_projected_page_never_shows_the_teachers_code(classroom):
    teacher = Guest(classroom)
    moved = teacher.ask("GET", f"/classroom?join={classroom.codes['teacher']}")
    assert moved.headers["Location"] == "/classroom"
    screen = teacher.ask("GET", "/classroom").text
    assert classroom.codes["pupil"] in screen and "<svg" in screen
    assert classroom.codes["teacher"] not in screen


@pytest.mark.parametrize(
    "path",
    [
        "/voila/files/lessons/teacher.ipynb",
        "/voila/render/lessons%2F.%2Fteacher.ipynb",
        "/voila/render/lessons//teacher.ipynb",
        "/voila/render/lessons/Teacher.ipynb",
        "/voila/render/..%2FREADME.md",
        "/voila/static/..%2F..%2Fconf.json",
        "/voila/api/themes/..%2F..%2Fkernels%2Fpython3%2Fkernel.json",
        "/voila/api/contents/",
        "/voila/tree/lessons",
        "/api/contents",
        "/api/kernels",
    ],
)
def test_a_visitor_reads_no_file(classroom, path):
    assert Guest(classroom, classroom.codes["pupil"]).ask("GET", path).status_code in (403, 404)


def test_a_visitor_cannot_reach_anothers_game(classroom):
    owner, other = (Guest(classroom, classroom.codes["pupil"]) for _ in range(2))
    kernel = owner.kernel("soccer")
    for guest in (other, Guest(classroom)):
        assert guest.ask("GET", f"/api/kernels/{kernel}").status_code == 404
        assert guest.ask("DELETE", f"/api/kernels/{kernel}").status_code == 405
        assert guest.ask("POST", f"/voila/api/shutdown/{kernel}").status_code == 404
        with pytest.raises(websocket.WebSocketBadStatusException):
            guest.connect(kernel)
    assert owner.ask("GET", f"/api/kernels/{kernel}").json()["id"] == kernel
    with pytest.raises(websocket.WebSocketBadStatusException):
        owner.connect(kernel, origin="http://elsewhere.test")
    owner.connect(kernel).close()


@pytest.mark.parametrize("protocol", [None, V1])
@pytest.mark.parametrize("channel", ["shell", "control"])
def test_a_visitor_cannot_run_code(classroom, tmp_path, protocol, channel):
    guest, proof = Guest(classroom, classroom.codes["pupil"]), tmp_path / "ran"
    line = guest.connect(guest.kernel(), subprotocols=protocol and [protocol])

    def send(kind, content):
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        if protocol:
            pack = lambda part: json.dumps(part).encode()  # noqa: E731
            line.send_binary(serialize_msg_to_ws_v1(message, channel, pack))
        else:
            line.send(json.dumps(message | {"channel": channel}))

    def receive():
        data = line.recv()
        header = deserialize_msg_from_ws_v1(data)[1][0] if protocol else data
        return json.loads(header)["msg_type"]

    send("execute_request", {"code": f"open({str(proof)!r}, 'w')", "silent": False})
    send("kernel_info_request", {})  # is answered after the code would have run
    assert "execute_reply" not in list(iter(receive, "kernel_info_reply"))
    assert not proof.exists()
    line.close()


def test_one_visitor_holds_only_a_few_kernels(classroom):
    guest = Guest(classroom, classroom.codes["pupil"])
    kernels = [guest.kernel() for _ in range(attendance.MAX_PAGES + 1)]
    statuses = [guest.ask("GET", f"/api/kernels/{kernel}").status_code for kernel in kernels]
    assert statuses == [404] + [200] * attendance.MAX_PAGES


def test_a_full_room_says_so_until_someone_leaves_and_guessing_is_stopped(tmp_path):
    with room_of_two(tmp_path) as server:
        first, second, third = (Guest(server, server.codes["pupil"]) for _ in range(3))
        kernel, _ = first.kernel(), second.kernel()
        refused = third.page()
        assert (refused.status_code, "The server is full" in refused.text) == (503, True)
        assert second.page().status_code == 200  # already has a seat
        first.ask("POST", f"/voila/api/shutdown/{kernel}")
        assert third.page().status_code == 200
        assert Guest(server, server.codes["teacher"]).page().status_code == 200

        guesser = Guest(server)
        for _ in range(MAX_WRONG):
            guesser.enter("WRONG1")
        assert "Too many wrong codes" in guesser.enter(server.codes["pupil"]).text

    with room_of_two(tmp_path) as third.server:
        assert third.page().status_code == 200  # a restart locks nobody out
    with room_of_two(tmp_path, "--new-codes") as third.server:
        assert third.page().status_code == 403


def test_an_abandoned_kernel_is_ended_and_a_watched_one_is_not():
    with harness.tabletop("serve", "--abandoned-after", "8") as server:
        guest = Guest(server)
        line = guest.connect(watched := guest.kernel())
        abandoned = guest.kernel()
        assert len(server.kernels()) == 2
        assert eventually(lambda: len(server.kernels()) == 1)
        assert guest.ask("GET", f"/api/kernels/{abandoned}").status_code == 404
        assert guest.ask("GET", f"/api/kernels/{watched}").status_code == 200
        line.close()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_listens_on_localhost_without_a_browser_and_leaves_no_process(how):
    command = [sys.executable, "-m", "tabletop", "serve", "--port", "{port}"]
    with harness.Server(command, env={"BROWSER": "no-such-browser", "PATH": ""}) as server:
        guest, process = Guest(server), psutil.Process(server.process.pid)
        guest.kernel()
        assert guest.ask("GET", "/").headers["Location"] == "/voila/render/index.ipynb"
        rebound = guest.ask("GET", "/voila/render/index.ipynb", headers={"Host": "elsewhere.test"})
        assert rebound.status_code == 403
        listening = [one.laddr.ip for one in process.net_connections() if one.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        assert eventually(lambda: "No browser could be opened" in server.printed())
        family = process.children(recursive=True)
        assert server.kernels()
        server.process.send_signal(how)
        assert server.process.wait(60) == (0 if how == signal.SIGINT else -how)
        assert eventually(lambda: not any(map(harness.is_running, family)))
        assert "Traceback" not in server.printed()


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "tabletop", "serve", "--port", str(port)]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, f"Port {port} is busy" in run.stderr) == (2, True)


def test_the_next_port_is_taken_when_the_usual_one_is_busy(monkeypatch):
    from tabletop.apps.server import network

    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(network, "USUAL_PORT", taken.getsockname()[1])
        with network.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > network.USUAL_PORT
