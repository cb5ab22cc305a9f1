"""The addresses at which a phone can join, each with its QR code."""

from functools import lru_cache
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import segno

from trainer.web.guard.access import LOCAL_NAMES
from trainer.web.guard.certificate import Certificate

MAX_INVITATIONS = 8
QUIET_ZONE_MODULES = 4
NO_NETWORK = "This computer is on no network, so a phone cannot join. Connect it to the phone's Wi-Fi."
SEVERAL_NETWORKS = "This computer is on several networks. Use the address on the phone's Wi-Fi."

# Containers, virtual machines and VPNs, by the start of the adapter's name. A phone is seldom on one.
_VIRTUAL = ("br-", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")


class Invitation(NamedTuple):
    network: str
    address: str
    link: str  # holds the token
    code: list[str]  # rows of modules, with 1 for dark


def invitations(token: str, port: int, certificate: Certificate | None = None) -> list[Invitation]:
    """The likeliest first. It asks the system, so keep it off the tick."""
    if certificate and (names := [name for name in certificate.names if name not in LOCAL_NAMES]):
        return [_invite("HTTPS", f"https://{name}:{port}/", token) for name in names[:MAX_INVITATIONS]]
    scheme = "https" if certificate else "http"
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda each: (each[0].lower().startswith(_VIRTUAL), not each[1].is_private))
    return [_invite(name, f"{scheme}://{ip}:{port}/", token) for name, ip in usable[:MAX_INVITATIONS]]


def advice(found: list[Invitation]) -> str | None:
    return NO_NETWORK if not found else SEVERAL_NETWORKS if len(found) > 1 else None


@lru_cache(2 * MAX_INVITATIONS)  # a page asks again and again, and drawing a code holds the GIL
def _invite(network: str, address: str, token: str) -> Invitation:
    link = f"{address}#join={token}"  # a browser sends a fragment to nobody, not even as a Referer
    rows = segno.make_qr(link, error="m").matrix_iter(border=QUIET_ZONE_MODULES)
    return Invitation(network, address, link, ["".join(map(str, row)) for row in rows])
