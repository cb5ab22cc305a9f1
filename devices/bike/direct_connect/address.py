"""tcp://HOST:PORT"""

import re
from urllib.parse import urlsplit

from devices.bike.discovered import NETWORK_PREFIX

DEFAULT_PORT = 36866
HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f:.]+(%[\w.-]+)?", re.ASCII)
MAX_HOST_LETTERS = 253


def host_and_port(address: str) -> tuple[str, int]:
    """Raises ValueError, with a sentence for the rider."""
    try:
        parts = urlsplit(address.strip())
        host, port = parts.hostname or "", parts.port
        extras = parts.username or parts.password or parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme != "tcp" or extras or port == 0:
            raise ValueError
        if len(host) > MAX_HOST_LETTERS or not HOST.fullmatch(host):
            raise ValueError
    except ValueError:
        raise ValueError(
            f"Write a network trainer as tcp://HOST:PORT, such as tcp://192.168.1.40:{DEFAULT_PORT}."
        ) from None
    return host, port or DEFAULT_PORT


def network_address(host: str, port: int) -> str:
    return f"{NETWORK_PREFIX}[{host}]:{port}" if ":" in host else f"{NETWORK_PREFIX}{host}:{port}"
