"""Uses a server's pages as a browser does, over HTTP and a websocket, but with no browser."""

import json
import re
import threading
import time
from contextlib import suppress
from uuid import uuid4

import requests
import websocket


class Guest:
    """Someone with a cookie jar."""

    def __init__(self, server, code=None):
        self.server = server
        self.session = requests.Session()
        self.session.trust_env = False
        if code:
            assert self.enter(code).status_code == 303

    def ask(self, method, path, **more):
        url = self.server.url + path
        return self.session.request(method, url, allow_redirects=False, timeout=300, **more)

    def enter(self, code, path="/"):
        return self.ask("POST", path, data={"code": code})

    def page(self, name="index", query=""):
        return self.ask("GET", f"/voila/render/{name}.ipynb{query}")

    def kernel(self, name="index"):
        return kernel_in(self.page(name).text)

    def connect(self, kernel, **more):
        cookies = "; ".join(f"{name}={value}" for name, value in self.session.cookies.items())
        url = (
            f"ws://127.0.0.1:{self.server.port}/api/kernels/{kernel}/channels?session_id={uuid4()}"
        )
        return websocket.create_connection(url, 120, cookie=cookies, **more)

    def join(self, code):
        """The page that a class's code, or a personal code, leads to."""
        return Tab(self, self.enter(code).headers["Location"])


def kernel_in(html):
    return re.search(r'"kernelId": "([\w-]+)"', html)[1]


class Tab:
    """A notebook's first widget. `frame` is the last one that its kernel sent."""

    def __init__(self, guest, address):
        answer = guest.ask("GET", address)
        assert answer.status_code == 200, answer.text
        self.kernel = kernel_in(answer.text)
        self.model = re.search(r'"model_id": "(\w+)"', answer.text)[1]
        self.line = guest.connect(self.kernel, skip_utf8_validation=True)
        self.frame, self.sent = "", 0
        threading.Thread(target=self._stay_alive, daemon=True).start()
        self._send({"method": "request_state"})
        self.until(lambda: self.frame)
        self.act("arrive", address.partition("?")[2])

    def _stay_alive(self):
        """A browser answers the server's pings even when nothing is reading."""
        with suppress(OSError, websocket.WebSocketException):
            while True:
                time.sleep(5)
                self.line.pong()

    def _send(self, data):
        header = {"msg_id": uuid4().hex, "msg_type": "comm_msg", "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.line.send(json.dumps(message | {"content": {"comm_id": self.model, "data": data}}))

    def post(self, action, *args):
        self.sent += 1
        content = {"id": f"tab {self.sent}", "action": action, "args": args}
        self._send({"method": "custom", "content": content})

    def beat(self):
        self._send({"method": "custom", "content": {"action": "beat", "there": True}})

    def act(self, action, *args):
        """Returns once the page has answered."""
        self.post(action, *args)
        self.until(lambda: json.loads(self.frame)[0]["answered"] == f"tab {self.sent}")
        assert not json.loads(self.frame)[0]["error"]

    def press(self, label):
        self.act(self.found(type="button", label=label)[0]["action"])

    def until(self, holds):
        while not holds():
            if not (text := self.line.recv()):
                raise ConnectionError("The server closed the page.")
            state = json.loads(text)["content"].get("data", {}).get("state", {})
            self.frame = state.get("frame", self.frame)

    def sees(self, words):
        self.until(lambda: json.dumps(words)[1:-1] in self.frame)

    def parts(self, name):
        return self.found(part=name)

    def found(self, **fields):
        found = []

        def note(block):
            found.extend([block] if fields.items() <= block.items() else [])
            return block

        json.loads(self.frame, object_hook=note)
        return found

    def play(self):
        """Predict, and play every round."""
        self.act("choose", 0)
        self.act("commit", "20")
        while "Play the rest for me" not in self.frame:
            self.act(self.parts("prompt")[0]["buttons"][-1]["action"])
        self.act("Play the rest for me")
