"""The addresses at which a phone can join, each with its QR code."""

from functools import lru_cache
from typing import NamedTuple

import segno

from trainer.web.auth.access import LOCAL_NAMES
from trainer.web.auth.addresses import lan_addresses

MAX_JOIN_LINKS = 8
QUIET_ZONE_MODULES = 4
NO_NETWORK = "This computer is on no network, so a phone cannot join. Connect it to the phone's Wi-Fi."
CERTIFICATE_WARNING = (
    "The first time, a browser warns that the connection is not private, because this computer made its own "
    "certificate. Choose Advanced or Show Details, and go on to the page."
)
SEVERAL_NETWORKS = "This computer is on several networks. Use the address on the phone's Wi-Fi."


class JoinLink(NamedTuple):
    network: str
    address: str
    link: str  # holds the token
    code: list[str]  # rows of modules, with 1 for dark


def join_links(token: str, port: int, certified: tuple[str, ...] | None = None) -> list[JoinLink]:
    """The likeliest first. `certified` is None over plain HTTP. Keep it off the tick."""
    return [_join_link(network, address, token) for network, address in network_addresses(port, certified)]


def network_addresses(port: int, certified: tuple[str, ...] | None) -> list[tuple[str, str]]:
    """Each network's name, with the server's URL on it."""
    if names := [name for name in certified or () if name not in LOCAL_NAMES]:
        return [("HTTPS", f"https://{name}:{port}/") for name in names[:MAX_JOIN_LINKS]]
    scheme = "http" if certified is None else "https"
    return [(network, f"{scheme}://{ip}:{port}/") for network, ip in lan_addresses()[:MAX_JOIN_LINKS]]


def advice(found: list[JoinLink]) -> str | None:
    return NO_NETWORK if not found else SEVERAL_NETWORKS if len(found) > 1 else None


@lru_cache(2 * MAX_JOIN_LINKS)  # a page asks again and again, and drawing a code holds the GIL
def _join_link(network: str, address: str, token: str) -> JoinLink:
    link = f"{address}#join={token}"  # a browser sends a fragment to nobody, not even as a Referer
    rows = segno.make_qr(link, error="m").matrix_iter(border=QUIET_ZONE_MODULES)
    return JoinLink(network, address, link, ["".join(map(str, row)) for row in rows])
