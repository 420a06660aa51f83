"""Takes a port, and finds the address by which others reach this machine."""

import errno
import socket
from ipaddress import ip_address

from ...engine.errors import TabletopError

USUAL_PORT = 8866
PORTS_TRIED = 50
EVERYWHERE = "0.0.0.0"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun", "wg")


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free. Otherwise the first free one from the usual."""
    for number in [port] if port else range(USUAL_PORT, USUAL_PORT + PORTS_TRIED):
        try:
            listener = socket.create_server((host, number), backlog=512)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise TabletopError(f"Cannot listen on {host}:{number}: {error}.") from None
        else:
            listener.setblocking(False)
            return listener
    raise TabletopError(f"Port {port or USUAL_PORT} is busy. Choose another with --port.")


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
