"""The certificate and key with which a server speaks HTTPS."""

import contextlib
import socket
import ssl
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from profiles.settings import Settings
from trainer.errors import UserError
from trainer.web.auth.self_signed import SelfSigned

_HANDSHAKE_ROUNDS = 3
_AS_TEXT = "saved as ASCII"  # in UTF-16, as PowerShell writes it, a file looks right in any editor


class Certificate(Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """Those that links must use, as each stands in a URL, host names first."""

    async def context_for(self, address: str) -> ssl.SSLContext:
        """For a connection that has reached this address of ours."""


class GivenCertificate(NamedTuple):
    context: ssl.SSLContext
    names: tuple[str, ...]

    async def context_for(self, address: str) -> ssl.SSLContext:
        return self.context


def choose_certificate(settings: Settings) -> Certificate | None:
    """Whatever faces the network has one."""
    given = load_certificate(settings.tls_cert, settings.tls_key)
    return given or (SelfSigned(settings.data_dir) if settings.lan else None)


def load_certificate(certificate: Path | None, key: Path | None) -> GivenCertificate | None:
    """None when neither file is given. Both are PEM, and the certificate may be followed by its chain."""
    if certificate is None and key is None:
        return None
    if certificate is None or key is None:
        raise UserError("HTTPS takes two files: give both --tls-cert and --tls-key.")
    for what, path in (("certificate", certificate), ("key", key)):
        try:
            path.open("rb").close()
        except OSError as error:
            raise UserError(f"Cannot read the HTTPS {what} {path}: {error.strerror}.") from None
    client, server = _trusting(certificate), _serving(certificate, key)
    try:
        names = _names_in(_shown(server, client))
    except ssl.SSLError as error:
        fault = error.verify_message if isinstance(error, ssl.SSLCertVerificationError) else error.reason
        raise UserError(f"Browsers would refuse {certificate} ({fault}). Get a new certificate.") from None
    if not names:
        raise UserError(f"{certificate} names no host. Make it with a subjectAltName, which browsers need.")
    return GivenCertificate(server, names)


def _trusting(certificate: Path) -> ssl.SSLContext:
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.check_hostname = False
    client.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    try:
        client.load_verify_locations(certificate)
    except ssl.SSLError:
        raise UserError(
            f"{certificate} is not a certificate in PEM form (BEGIN CERTIFICATE), {_AS_TEXT}."
        ) from None
    return client


def _serving(certificate: Path, key: Path) -> ssl.SSLContext:
    def refuse_to_prompt() -> str:
        raise UserError(f"The key {key} has a passphrase. Remove it with `openssl pkey`.")

    server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        server.load_cert_chain(certificate, key, refuse_to_prompt)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise UserError(f"The key {key} does not belong to the certificate {certificate}.") from None
        if error.reason == "EE_KEY_TOO_SMALL":
            raise UserError(f"The key of {certificate} is too short. Use 2048 bits or more.") from None
        raise UserError(f"{key} is not a private key in PEM form (BEGIN PRIVATE KEY), {_AS_TEXT}.") from None
    return server


def _shown(server: ssl.SSLContext, client: ssl.SSLContext) -> dict[str, Any]:
    """The standard library decodes only a peer's certificate, so the two shake hands in memory."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    ends = client.wrap_bio(down, up), server.wrap_bio(up, down, server_side=True)
    for end in ends * _HANDSHAKE_ROUNDS:
        with contextlib.suppress(ssl.SSLWantReadError):
            end.do_handshake()
    return dict(ends[0].getpeercert() or {})


def _names_in(certificate: dict[str, Any]) -> tuple[str, ...]:
    """A wildcard stands for this computer's own name."""
    entries = certificate.get("subjectAltName", ())
    computer = socket.gethostname().partition(".")[0]
    hosts = [name.replace("*", computer).lower() for kind, name in entries if kind == "DNS"]
    addresses = [name for kind, name in entries if kind == "IP Address" and ":" not in name]
    return tuple(dict.fromkeys(hosts + addresses))
