"""The client through which Voila runs a notebook's cells.

While it waits for a cell's reply, it sends the kernel the state of any `Output` widget, on the
same socket. ZeroMQ signals a message once, and a send can swallow that signal. With Jupyter's
own client the page then never finishes loading.
"""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        if self.socket is not None:
            self.socket.get(zmq.EVENTS)  # wakes whoever waits, if a reply has come


class KernelClient(AsyncKernelClient):
    shell_channel_class = Type(ShellChannel)
