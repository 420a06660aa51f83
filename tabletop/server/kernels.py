"""Starts each page's kernel: as a fork of one preheated process, where the system has forks."""

import multiprocessing
import os
import sys
from importlib import import_module
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

PREHEAT = f"{__package__}.preheat"
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def preheat() -> None:
    """Begin the imports now, in the background."""
    if CAN_FORK:
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload([PREHEAT])
        forkserver.ensure_running()


def _run(*arguments: Any) -> None:
    import_module(PREHEAT).run_kernel(*arguments)


class Fork:
    """A forked kernel, with as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, *arguments: Any) -> None:
        self.process = multiprocessing.get_context("forkserver").Process(None, _run, args=arguments)
        self.process.start()
        self.pid = self.process.pid or 0
        self.kill, self.terminate = self.process.kill, self.process.terminate

    def poll(self) -> int | None:
        return self.process.exitcode

    def wait(self) -> int | None:
        self.process.join()
        return self.process.exitcode

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


class Provisioner(LocalProvisioner):
    """Runs this very Python, whichever one the user's own `python3` kernel names."""

    process: Any

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        manager: Any = self.parent
        arguments = ["-f", manager.connection_file, "--HistoryManager.enabled=False"]
        arguments.append("--IPKernelApp.log_level=ERROR")
        if not CAN_FORK:
            command = [sys.executable, "-m", "ipykernel_launcher", *arguments]
            return await super().launch_kernel(command, **kwargs)
        self.process = Fork([*arguments, "--quiet"], kwargs["env"], str(kwargs["cwd"]))
        self.pid = self.pgid = self.process.pid
        return self.connection_info


class KernelManager(ServerKernelManager):
    async def _async_pre_start_kernel(self, **kwargs: Any) -> tuple[list[str], dict[str, Any]]:
        self.autorestart = False  # a fresh kernel has none of the page's widgets
        self.kernel_id = self.kernel_id or kwargs.pop("kernel_id")
        self.provisioner = Provisioner(
            kernel_id=self.kernel_id, kernel_spec=self.kernel_spec, parent=self
        )
        return await super()._async_pre_start_kernel(**kwargs)
