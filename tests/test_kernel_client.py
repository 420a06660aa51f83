"""A page with an Output widget, as `interact` has, finishes loading."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import zmq
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from traitlets.config.loader import KVArgParseConfigLoader

from tabletop.apps.cli import main
from tabletop.apps.server.kernels import KernelManager


def hears_a_reply_that_came_just_before_it_sent(manager):
    async def talk(kernel):
        client = manager.client()
        client.ip, client.shell_port = "127.0.0.1", kernel.bind_to_random_port("tcp://127.0.0.1")
        shell, session = client.shell_channel, client.session
        try:
            shell.send(session.msg("execute_request"))
            sender = kernel.recv_multipart()[0]
            waiting = asyncio.ensure_future(shell.get_msg())
            await asyncio.sleep(0.05)
            session.send(kernel, "execute_reply", ident=sender)
            time.sleep(0.1)  # the reply arrives while the loop is busy
            shell.send(session.msg("comm_msg"))
            return (await asyncio.wait_for(waiting, 10))["msg_type"] == "execute_reply"
        finally:
            shell.close()

    # In a thread, as a browser test may have left a loop running in this one.
    with (
        zmq.Context() as context,
        context.socket(zmq.ROUTER) as kernel,
        ThreadPoolExecutor() as one,
    ):
        kernel.linger, kernel.rcvtimeo = 0, 10_000
        return one.submit(asyncio.run, talk(kernel)).result()


def test_the_dashboards_server_misses_no_reply():
    assert hears_a_reply_that_came_just_before_it_sent(KernelManager())


def test_jupyterlab_misses_no_reply(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr("os.execv", lambda _, command: commands.append(command))
    monkeypatch.setattr("subprocess.call", commands.append)
    main(["lab", str(tmp_path)])
    config = KVArgParseConfigLoader([word for word in commands[0] if "=" in word]).load_config()
    assert hears_a_reply_that_came_just_before_it_sent(ServerKernelManager(config=config))
