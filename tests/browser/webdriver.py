"""Firefox and WebKit as the system has them, driven over WebDriver. Playwright needs its own."""

import json
import os
import shutil
import socket
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from tests.browser.harness import PATIENCE, Server

PROGRAMS = {"firefox": ("firefox", "geckodriver"), "webkit": ("WebKitWebDriver", "xvfb-run")}
# The proxy stops requests. These stop the look-ups and services that would go round it.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.peerconnection.enabled": False,
    "dom.push.connection.enabled": False,
}


def missing(engine):
    return [program for program in PROGRAMS[engine] if not shutil.which(program)]


class Window:
    def __init__(self, driver, capabilities):
        self.driver, self.path = driver, "/session"
        made = self.ask("", capabilities={"alwaysMatch": capabilities})
        self.path += f"/{made['sessionId']}"

    def ask(self, command, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.driver.port, timeout=PATIENCE / 1000)
        try:
            connection.request(
                method, self.path + command, json.dumps(body) if method == "POST" else None
            )
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        if reply.status != 200:
            raise RuntimeError(f"{command}: {value}\n{self.driver.printed()[-2000:]}")
        return value

    def value(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def wait(self, expression):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, (expression, self.value("document.body.innerText"))
            time.sleep(0.1)
        return found

    def resize(self, width, height):
        """`width` is the page's, without the window's frame."""
        self.ask("/window/rect", width=width + self.value("outerWidth - innerWidth"), height=height)
        self.wait(f"innerWidth === {width}")

    def peers(self):
        """The addresses that the browser is connected to."""
        found = set()
        for process in _family(self.driver):
            with suppress(psutil.Error):
                found |= {one.raddr.ip for one in process.net_connections() if one.raddr}
        return found


@contextmanager
def window(engine):
    """All but loopback goes to a proxy of our own that refuses it: a port that does not listen."""
    with ExitStack() as stack:
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{dead_end.getsockname()[1]}"
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        env = {"HOME": home, "no_proxy": "127.0.0.1"}
        env |= {f"{scheme}_proxy": f"http://{proxy}" for scheme in ("http", "https")}
        route = {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        capabilities = {"proxy": {"proxyType": "manual", **route}}
        if engine == "firefox":
            command = ["geckodriver", "--host=127.0.0.1", "--port={port}", "--websocket-port=0"]
            options = {"args": ["-headless"], "prefs": FIREFOX_OFFLINE}
            binary = os.path.realpath(shutil.which("firefox"))
            capabilities["moz:firefoxOptions"] = options | {"binary": binary}
        else:
            command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24 -nolisten tcp"]
            command += ["WebKitWebDriver", "--host=127.0.0.1", "--port={port}"]
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU
        for _ in range(3):  # a kernel that is starting may take the port first
            driver = stack.enter_context(Server(command, env))
            stack.callback(_end_children, driver)
            if _has_its_port(driver):
                break
        else:
            raise RuntimeError(f"The driver never had its port:\n{driver.printed()}")
        opened = Window(driver, capabilities)
        yield opened
        opened.ask("", "DELETE")


def _family(driver):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(driver.process.pid)
        return [parent, *parent.children(recursive=True)]
    return []


def _has_its_port(driver):
    for process in _family(driver):
        with suppress(psutil.Error):
            if any(one.laddr.port == driver.port for one in process.net_connections()):
                return True
    return False


def _end_children(driver):
    """Neither xvfb-run nor a driver passes a signal on."""
    for child in _family(driver)[1:]:
        with suppress(psutil.NoSuchProcess):
            child.terminate()
