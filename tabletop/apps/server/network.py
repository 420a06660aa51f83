"""Takes a port, and finds the address by which others reach this machine."""

import errno
import socket
import sys
from ipaddress import ip_address

from ...support.errors import TabletopError

USUAL_PORT = 8866
PORTS_TRIED = 50
EVERYWHERE = "0.0.0.0"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun", "wg")


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free. Otherwise the first free one from the usual."""
    refusal = None
    for number in [port] if port else range(USUAL_PORT, USUAL_PORT + PORTS_TRIED):
        try:
            _check_unshared(number)
            listener = socket.create_server((host, number), backlog=512)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL or (error.errno or 0) < 0:  # no port would do
                raise TabletopError(f"Cannot listen on {host}:{number}: {error}.") from None
            refusal = refusal or error
        else:
            listener.setblocking(False)
            return listener
    assert refusal
    why = "is busy" if refusal.errno == errno.EADDRINUSE else f"is refused: {refusal.strerror}"
    raise TabletopError(f"Port {port or USUAL_PORT} {why}. Choose another with --port.")


def _check_unshared(port: int) -> None:
    """macOS and Windows let two servers share a port if they name different addresses."""
    for address in (EVERYWHERE, "127.0.0.1", *own_addresses()):
        with socket.socket() as probe:
            if sys.platform != "win32":  # or a server that has just stopped would count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((address, port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip_address(one.address).is_link_local, one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == socket.AF_INET and not ip_address(one.address).is_loopback
    ]
    return [address for *_, address in sorted(found)]
