"""The laptop's own addresses, found without sending anything."""

import re
from ipaddress import IPv4Address

import ifaddr

# Virtual machines and VPNs. Linux and macOS give short names, and Windows gives descriptions.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vmnet|vnic|vbox|u?tun|tap|feth|wg|zt)"
    r"|virtual|vpn|tunnel|wintun|tailscale|zerotier|hamachi|loopback",
    re.IGNORECASE,
)
# Windows' mobile hotspot and a Mac's Internet Sharing are virtual, yet phones do join them.
_OWN_HOTSPOTS = ("192.168.137.1", "192.168.2.1")


def local_addresses() -> list[str]:
    """Where phones may reach it, likeliest first. A public address is a last resort."""
    found = [
        (_is_virtual(adapter.nice_name, str(each.ip)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    real = [ip for virtual, ip in usable if not virtual] or [ip for _, ip in usable]
    private = [ip for ip in real if not ip.is_global] or real
    return sorted(map(str, private), key=lambda ip: not ip.startswith("192.168."))


def _is_virtual(name: str, address: str) -> bool:
    return bool(_VIRTUAL.search(name)) and address not in _OWN_HOTSPOTS
