"""This computer's addresses on the local network, from its own list of adapters. Nothing is sent to find them."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|wg|tailscale|zt|.*(virtual|hyper-v)", re.I)


def addresses() -> list[str]:
    """The likeliest first."""
    found = {
        IPv4Address(ip.ip): bool(VIRTUAL.match(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda address: (found[address], not address.is_private, not str(address).startswith("192.168.")))
    return [str(address) for address in usable]


def names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
