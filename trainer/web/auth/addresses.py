"""This computer's addresses on its networks."""

from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Containers, virtual machines and VPNs, by the start of the adapter's name. A phone is seldom on one.
_VIRTUAL = ("br-", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")


class LanAddress(NamedTuple):
    network: str
    ip: IPv4Address

    @property
    def is_virtual(self) -> bool:
        return self.network.lower().startswith(_VIRTUAL)


def lan_addresses() -> list[LanAddress]:
    """The likeliest for a phone first. It asks the system, so keep it off the tick."""
    found = [
        LanAddress(adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [each for each in found if not (each.ip.is_loopback or each.ip.is_link_local)]
    return sorted(usable, key=lambda each: (each.is_virtual, not each.ip.is_private))
