"""Finds this computer's addresses on the local network in its list of adapters. Nothing is sent."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# A phone on the Wi-Fi cannot reach the adapters of containers, virtual machines and VPNs.
VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|wg|tailscale|zt|.*(virtual|hyper-v)", re.I)


def addresses() -> list[str]:
    """Returns the addresses, with the one that a phone most likely can reach first."""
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
