"""The certificate that a server makes for itself, and keeps in its data folder."""

import asyncio
import logging
import ssl
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from filelock import FileLock

from trainer.atomic_write import OWNER_ONLY, cannot_write_in, make_folder, write_atomically
from trainer.bus.listen import LOOPBACK
from trainer.errors import UserError
from trainer.web.auth.addresses import lan_addresses

FILE_NAME = "page-certificate.pem"  # with its key, so that the two are replaced as one
LIFE = timedelta(days=820)  # iOS refuses one that lasts over 825 days
BACKDATED = timedelta(days=2)  # for a phone whose clock is behind
RENEWED_BEFORE = timedelta(days=30)
MAX_ADDRESSES = 32
LOCK_LIMIT_S = 10

_DAMAGE = (
    *(ValueError, TypeError, ssl.SSLError, InvalidSignature, UnsupportedAlgorithm),
    *(x509.ExtensionNotFound, x509.InvalidVersion),
)

log = logging.getLogger(__name__)


class _Loaded(NamedTuple):
    context: ssl.SSLContext
    addresses: list[IPv4Address]
    start: datetime
    end: datetime

    def serves(self, addresses: Collection[IPv4Address], now: datetime) -> bool:
        return self.start <= now < self.end - RENEWED_BEFORE and set(addresses) <= set(self.addresses)


class SelfSigned:
    """Each new one makes every browser ask again, so it changes only when it must."""

    names: tuple[str, ...] = ()  # it is for whichever address is reached

    def __init__(self, data_dir: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._path = data_dir / FILE_NAME
        self._now = now
        self._renewing = asyncio.Lock()
        self._has_warned = False
        self._loaded: _Loaded | None = None
        self._renew([each.ip for each in lan_addresses() if not each.is_virtual][:MAX_ADDRESSES])

    async def context_for(self, address: str) -> ssl.SSLContext:
        """A network may come up, or the certificate run out, long after the start."""
        wanted = [ip for ip in [IPv4Address(address)] if not ip.is_loopback]
        async with self._renewing:
            assert self._loaded is not None
            if not self._loaded.serves(wanted, self._now()):
                await asyncio.to_thread(self._renew, wanted)
            return self._loaded.context

    def _renew(self, wanted: list[IPv4Address]) -> None:
        """Where a new one cannot be kept, the old one is better than no page."""
        try:
            self._loaded = self._read() or self._loaded
            if not (self._loaded and self._path.exists() and self._loaded.serves(wanted, self._now())):
                self._loaded = self._replace(wanted)
        except UserError as error:
            if self._loaded is None:
                raise
            if not self._has_warned:
                log.warning("The page's certificate cannot be renewed. %s", error)
            self._has_warned = True

    def _replace(self, wanted: list[IPv4Address]) -> _Loaded:
        make_folder(self._path.parent)
        try:
            with FileLock(self._path.with_suffix(".lock"), timeout=LOCK_LIMIT_S, mode=OWNER_ONLY):
                kept = self._read()  # another server with this folder may just have made one
                if kept and kept.serves(wanted, self._now()):
                    return kept
                # Earlier addresses stay, for a laptop that moves between networks.
                earlier = kept.addresses if kept else []
                addresses = dict.fromkeys([*wanted, *(each.ip for each in lan_addresses()), *earlier])
                if self._path.exists():
                    why = "is out of date, or for another address" if kept else "is damaged"
                    log.warning("%s %s, so a new one is made. Each browser will ask again.", self._path, why)
                write_atomically(self._path, _make(list(addresses)[:MAX_ADDRESSES], self._now()), secret=True)
                return _load(self._path)
        except OSError as error:
            raise cannot_write_in(self._path.parent, error) from None

    def _read(self) -> _Loaded | None:
        """None if it is missing or damaged."""
        try:
            loaded = _load(self._path)
        except (FileNotFoundError, *_DAMAGE):
            return None
        except OSError as error:
            raise UserError(
                f"Cannot read {self._path}: {error.strerror}. Delete it to get a new one."
            ) from None
        with suppress(OSError):
            self._path.chmod(OWNER_ONLY)  # a copy from a backup may have lost its mode
        return loaded


def _load(path: Path) -> _Loaded:
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    certificate.verify_directly_issued_by(certificate)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, password="")
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    named = names.get_values_for_type(x509.IPAddress)
    addresses = [ip for ip in named if isinstance(ip, IPv4Address) and not ip.is_loopback]
    return _Loaded(context, addresses, certificate.not_valid_before_utc, certificate.not_valid_after_utc)


def _make(addresses: Iterable[IPv4Address], now: datetime) -> bytes:
    """It is no authority, so trusting it vouches for nothing else."""
    key, serial = ec.generate_private_key(ec.SECP256R1()), x509.random_serial_number()
    # Trust stores go by the name, and a gym has many of these.
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Football trainer {serial % 16**8:08x}")])
    hosts = [*map(x509.IPAddress, [*addresses, IPv4Address(LOOPBACK)]), x509.DNSName("localhost")]
    start = now - BACKDATED
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, start, start + LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
