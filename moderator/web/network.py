"""The laptop's own addresses, found without sending anything."""

import socket
import sys
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def local_addresses() -> list[str]:
    """Where phones may reach it, likeliest first. A public address is a last resort."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    real = [ip for virtual, ip in usable if not virtual] or [ip for _, ip in usable]
    private = [ip for ip in real if not ip.is_global] or real
    return sorted(map(str, private), key=lambda ip: not ip.startswith("192.168."))


def listening_socket(address: str, port: int) -> socket.socket:
    """Raises OSError."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows this option would let two programs share the port.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen(256)
    except OSError:
        listener.close()
        raise
    return listener
