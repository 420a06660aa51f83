"""Kernels as forks of one preheated process. Each fork imports this module, so it stays light."""

import multiprocessing
import os
import signal
import sys
import threading

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PLAIN = "TABLETOP_PLAIN_KERNEL"  # in the environment of a kernel that must not be a fork
CRASHES = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGTRAP")


def preheat() -> None:
    """Begin the imports now, in the background."""
    if CAN_FORK:
        from multiprocessing import forkserver

        # Or glibc would keep the large buffers of a page's first messages for good.
        os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", "32768")
        forkserver.set_forkserver_preload([f"{__package__}.preheated"])
        forkserver.ensure_running()


class Fork:
    """A forked kernel, with as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None
    crashed = False  # once one has, as macOS's libraries can after a fork, no more are made

    def __init__(self, arguments: list[str], environment: dict[str, str], folder: str) -> None:
        context = multiprocessing.get_context("forkserver")
        self.process = context.Process(target=_run_kernel, args=(arguments, environment, folder))
        self.process.start()
        self.pid = self.process.pid or 0
        self.kill, self.terminate = self.process.kill, self.process.terminate

    def poll(self) -> int | None:
        code = self.process.exitcode
        if code in [-getattr(signal, name) for name in CRASHES]:
            Fork.crashed = True
        return code

    def wait(self) -> int | None:
        self.process.join()
        return self.process.exitcode

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


def _run_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    import ipywidgets
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # so that Ctrl-C reaches the server alone, and a kernel's workers end with it
    os.environ.update(environment)
    os.chdir(folder)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    ipywidgets.register_comm_target()
    sys.argv = ["ipykernel_launcher", *arguments]
    IPKernelApp.launch_instance(arguments)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os.killpg(0, signal.SIGKILL)
