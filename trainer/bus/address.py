"""Where a broker is, and how to log in to it."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from trainer.errors import UserError

_DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}


@dataclass(frozen=True, slots=True)
class BrokerAddress:
    """Neither `str` nor `repr` shows the login, so an address is safe to log."""

    host: str
    port: int
    tls: bool = False
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    authority: Path | None = None  # the only one trusted; otherwise the system's are

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


def parse_broker_url(url: str) -> BrokerAddress:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise _malformed("has a host that cannot be read") from None
    if parts.scheme not in _DEFAULT_PORTS:
        raise _malformed("does not start with mqtt:// or mqtts://")
    if parts.path not in ("", "/") or parts.query or parts.fragment:
        raise _malformed(
            "goes on after the host and port (in a password, write / as %2F, ? as %3F, # as %23)"
        )
    if not parts.hostname or not _is_host(parts.hostname):
        raise _malformed("has no valid host")
    try:
        port = _DEFAULT_PORTS[parts.scheme] if parts.port is None else parts.port
    except ValueError:
        port = 0
    if port == 0:
        raise _malformed("has a port that is not a number from 1 to 65535")
    if parts.password and not parts.username:
        raise _malformed("has a password but no user")
    return BrokerAddress(
        host=parts.hostname,
        port=port,
        tls=parts.scheme == "mqtts",
        user=unquote(parts.username) if parts.username else None,
        password=unquote(parts.password) if parts.password else None,
    )


def _is_host(name: str) -> bool:
    try:
        name.encode("idna")  # as the resolver will
    except UnicodeError:
        return False
    return name.isprintable() and " " not in name


def _malformed(cause: str) -> UserError:
    # No part of the URL is quoted: in a malformed one, any part may be the password.
    return UserError(f"The broker URL {cause}: give --broker as mqtt[s]://[USER:PASSWORD@]HOST[:PORT].")
