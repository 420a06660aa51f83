"""A server on someone else's machine, and a class's codes on a real server."""

import errno
import os
import resource
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import websocket

from tabletop import TabletopError
from tabletop.apps.server import compiled, limits, network
from tabletop.apps.server.folder import claimed
from tabletop.apps.server.handlers import TRIES
from tabletop.classroom.classes import Classes
from tests.browser import harness
from tests.wire import Guest, Tab

# Runs the server with few open files. A kernel dies at once for each file in the folder `doomed`.
pytestmark = pytest.mark.slow

SERVER = """
import resource, sys
from pathlib import Path
from tabletop.apps.server import kernels
from tabletop.apps.cli import main

resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256))
start, folder = kernels.Provisioner.launch_kernel, sys.argv[1]

async def doomed(self, *args, **more):
    started = await start(self, *args, **more)
    print("started", type(self.process).__name__, flush=True)
    for token in list(Path(folder, "doomed").glob("*"))[:1]:
        token.unlink()
        self.process.kill()
    return started

kernels.Provisioner.launch_kernel = doomed
main(["serve", "--classroom", "--host", "127.0.0.1", "--no-browser", "--data", *sys.argv[1:]])
"""
SEATS = 6


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def server(folder):
    with harness.Server([sys.executable, "-c", SERVER, folder, "--port", "{port}"]) as server:
        Guest(server).ask("GET", "/")  # is answered once the server is ready
        printed = server.printed()
        server.pupil, server.teacher = (
            printed.split(label)[1].split()[0] for label in ("Join code", "Teacher's code")
        )
        yield server


@pytest.fixture
def guest(server):
    guests = []

    def new(code=None):
        guests.append(Guest(server, code))
        return guests[-1]

    yield new
    for one in guests:
        one.ask("POST", "/sign-out")


def test_with_few_open_files_fewer_are_admitted_and_the_teacher_takes_no_seat(server, guest):
    assert f"only 256 open files, so {SEATS} pupils" in server.printed()
    assert guest(server.teacher).page("lessons/teacher").status_code == 200
    pupils = [guest(server.pupil) for _ in range(SEATS)]
    with ThreadPoolExecutor(SEATS) as everyone:
        tabs = list(
            everyone.map(lambda one: Tab(one, "/voila/render/lessons/soccer.ipynb"), pupils)
        )
    assert f"room for {SEATS}" in guest(server.pupil).page().text
    assert pupils[0].page().status_code == 200  # in place of their other page
    tabs[1].act("choose", 0)


def test_a_kernel_that_dies_while_starting_is_tried_again_and_then_reported(server, folder, guest):
    (doomed := folder / "doomed").mkdir()
    pupil = guest(server.pupil)
    for deaths, status in ((TRIES, 503), (1, 200)):
        for death in range(deaths):
            (doomed / str(death)).touch()
        answer = pupil.page()
        assert (answer.status_code, "could not start" in answer.text) == (status, status == 503)
        assert not list(doomed.iterdir())
        assert server.printed().count("started Popen") == 1  # only a third try is no fork
        assert (
            f"here now: {int(status == 200)}" in guest(server.teacher).ask("GET", "/classroom").text
        )


def test_a_class_code_opens_its_lesson_and_a_personal_code_one_pupils_work(server, folder, guest):
    classes = Classes(folder / "results.sqlite")
    now = classes.start("beer-race", 7)
    lesson = f"/voila/render/lessons/chocolate-race.ipynb?join={now.code}&theme=chocolate"
    assert guest().page("index", f"?join={now.code}").headers["Location"] == lesson
    first = guest()
    tab = first.join(now.code.lower())
    tab.act("choose", 2)
    tab.act("commit", "13")
    [(pupil, *_)] = classes.standings(now.id)
    other = guest().join(now.code)
    assert pupil.name not in other.frame and pupil.code not in other.frame
    assert pupil.name in guest().join(pupil.code).frame
    classes.steer(now.id, paused=True)
    tab.sees("Paused")

    other.post("guess", "x" * limits.MAX_LESSON_MESSAGE)
    with pytest.raises((ConnectionError, websocket.WebSocketException)):
        other.sees("never")

    assert "<form" in first.ask("GET", "/").text  # for the next class on this device
    cookies = first.session.cookies.copy()
    first.ask("POST", "/sign-out")
    first.session.cookies.update(cookies)
    assert first.page().status_code == 403
    classes.steer(now.id, ended=True)
    assert "has ended" in guest().enter(pupil.code).text
    assert guest().enter(server.pupil).headers["Location"].endswith("?theme=chocolate")


def test_a_second_server_is_refused_the_folder_and_the_port(server, folder):
    with pytest.raises(TabletopError, match="Another classroom server"), claimed(folder):
        pass
    with pytest.raises(TabletopError, match="is busy"):
        network.listen("127.0.0.2", server.port)


def test_a_read_only_folder_is_noticed(tmp_path, monkeypatch):
    def refuse(**_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)  # as no mode would stop root
    with pytest.raises(TabletopError, match=r"Read-only.*--data"), claimed(tmp_path):
        pass


def test_the_next_port_is_tried_on_any_refusal(monkeypatch):
    create, usual = socket.create_server, harness.free_port()

    def reserved(address, **more):
        if address[1] == usual:
            raise PermissionError(errno.EACCES, "Permission denied")
        return create(address, **more)

    monkeypatch.setattr(socket, "create_server", reserved)
    monkeypatch.setattr(network, "USUAL_PORT", usual)
    with network.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] > usual
    with pytest.raises(TabletopError, match="Permission denied"):
        network.listen("127.0.0.1", usual)


def test_on_a_mac_the_limit_is_raised_as_far_as_the_system_lets_it(monkeypatch):
    def limit(_, wanted):
        if wanted[0] > 10_240:
            raise ValueError

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", limit)
    assert limits.make_room(100)[::2] == (100, 10_240)


def test_a_page_that_sends_too_fast_is_made_to_wait(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 0.0)
    allowance = limits.Allowance()
    waits = [allowance.spend(100) for _ in range(limits.BURST + limits.MESSAGES_A_SECOND)]
    assert (waits[limits.BURST - 1], waits[-1]) == (0, 1)


def test_voilas_templates_are_compiled_once(monkeypatch):
    from nbconvert.exporters import templateexporter

    monkeypatch.setattr(templateexporter, "JINJA_EXTENSIONS", [*templateexporter.JINJA_EXTENSIONS])
    compiled.keep_templates_compiled()
    first, second = (templateexporter.TemplateExporter().environment for _ in range(2))
    assert first.bytecode_cache is second.bytecode_cache is not None
