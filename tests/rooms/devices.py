"""Several devices' pages in one process, each with its own connection to the rooms' file."""

import json
import time
from urllib.parse import urlparse

import tabletop as tt
from tabletop.hosting.visitor import PUPIL, VARIABLE, Visitor
from tabletop.sessions.rooms.schema import FILE
from tabletop.sessions.rooms.store import Rooms
from widgets import Table
from widgets.rooms import panel
from widgets.rooms.page import RoomsPage


class Server:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.time = time.time()
        self.devices = []
        monkeypatch.setattr(Rooms.__init__, "__defaults__", (lambda: self.time,))
        monkeypatch.setattr(panel, "HESITATION", (0, 0))
        self.rooms = Rooms(folder / FILE)

    def open(self, who, game, query="", role=PUPIL, **table):
        page = f"{getattr(game, 'name', game)}.ipynb"
        visitor = Visitor(who, role, str(self.folder), "http://rooms.test", page)
        self.monkeypatch.setenv(VARIABLE, visitor.environment()[VARIABLE])
        widget = RoomsPage(**table) if game == "rooms" else Table(game, pace=0, **table)
        self.devices.append(device := Device(widget))
        widget.act("arrive", query)
        return device

    def room(self, game, seats="person,guest", more=""):
        """The host, and then a device in each guest's seat."""
        host = self.open("host", game, f"?seats={seats}{more}")
        invited = enumerate(host.codes("invite"))
        devices = [host, *[self.open(f"guest {n}", game, f"?room={code}") for n, code in invited]]
        self.start(*devices)
        return devices

    def start(self, *devices):
        """From the lobby."""
        for device in devices:
            self.settle()
            if device.can("I am ready"):
                device.press("I am ready")
        self.settle()

    def settle(self):
        """Every page looks for news, until the bots and the automatic passes are done."""
        for _ in range(10_000):
            before = [device.page.frame for device in self.devices]
            busy = [device.look() for device in self.devices]
            if not any(busy) and before == [device.page.frame for device in self.devices]:
                return
        raise AssertionError("The room never came to rest.")

    def wait(self, seconds, *present):
        self.time += seconds
        for device in present:
            device.room.rooms.hear(device.room.code, device.room.device)
        self.settle()

    def close(self):
        for device in self.devices:
            device.page.close()


class Device:
    def __init__(self, page):
        self.page = page
        self.files = {}
        page.send = lambda about, data=(): self.files.update({about.get("download"): data})

    @property
    def panel(self):
        return getattr(self.page, "_stay", None) and self.page._stay.panel

    @property
    def room(self):
        return self.panel.room

    @property
    def table(self):
        return json.loads(self.page.frame)[1][0]

    @property
    def moves(self):
        return [move["key"] for move in self.table["scene"]["moves"]]

    @property
    def text(self):
        return json.dumps(json.loads(self.page.frame), ensure_ascii=False)

    def look(self):
        if not self.panel:
            self.page.draw()
            return False
        self.panel._read = None
        if self.panel._job:
            self.panel._job.due = 0
        self.panel._watcher.check()
        return bool(self.panel._job and self.panel._job.running)

    def found(self, **fields):
        found = []

        def note(block):
            found.extend([block] if fields.items() <= block.items() else [])
            return block

        json.loads(self.page.frame, object_hook=note)
        return found

    def codes(self, kind):
        links = [urlparse(block["link"]) for block in self.found(part="invitation", kind=kind)]
        return [link.query.removeprefix("join=") for link in links]

    def can(self, label):
        return any(button["action"] for button in self.found(type="button", label=label))

    def press(self, label, nth=0):
        self.page.act(self.found(type="button", label=label)[nth]["action"])
        assert not self.page.error

    def click(self, key=None, stamp=None):
        self.page.act("play", key or self.moves[0], stamp or self.table["scene"]["stamp"])


def play(server, devices, until=lambda match: match.over, seed=0):
    """Greedy people, each clicking on their own device. Yields before every click."""
    chooser = tt.bot("greedy", seed)
    while not until(devices[0].room.now.match):
        yield
        for device in devices:
            if device.table["hand_over"]:
                device.page.act(device.table["hand_over"]["take_over"])
        device = [one for one in devices if one.moves][-1]  # so that secret choices come early
        device.click(chooser.choose(device.page.match).key)
        assert not device.page.error
        server.settle()


def play_until(server, devices, until=lambda match: match.over):
    for _ in play(server, devices, until):
        pass
