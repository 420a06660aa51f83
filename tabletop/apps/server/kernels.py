"""Starts each page's kernel: as a fork of one preheated process, where the system has forks."""

import sys
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from traitlets import Type

from ..kernel_client import KernelClient
from .forks import CAN_FORK, PLAIN, Fork


class Provisioner(LocalProvisioner):
    """Runs this very Python, whichever one the user's own `python3` kernel names."""

    process: Any

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        manager: Any = self.parent
        arguments = ["-f", manager.connection_file, "--HistoryManager.enabled=False"]
        arguments.append("--IPKernelApp.log_level=ERROR")
        if not CAN_FORK or Fork.crashed or PLAIN in kwargs["env"]:
            command = [sys.executable, "-m", "ipykernel_launcher", *arguments]
            return await super().launch_kernel(command, **kwargs)
        # Voila's keys are its own enums, and a fork would import all of Voila to unpickle them.
        environment = {getattr(key, "value", key): value for key, value in kwargs["env"].items()}
        self.process = Fork([*arguments, "--quiet"], environment, str(kwargs["cwd"]))
        self.pid = self.pgid = self.process.pid
        return self.connection_info


class KernelManager(ServerKernelManager):
    client_factory = Type(KernelClient)

    async def start_kernel(self, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        self.autorestart = False  # a fresh kernel has none of the page's widgets
        self.kernel_id = self.kernel_id or kwargs.pop("kernel_id")
        self.provisioner = Provisioner(
            kernel_id=self.kernel_id, kernel_spec=self.kernel_spec, parent=self
        )
        return await super().start_kernel(*args, **kwargs)
