"""In a gym, a rider's keys cross the broker to the kiosk. They go sealed, for it alone to read."""

import base64

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from trainer.errors import UserError
from trainer.history.uploads.connections import Keys

_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_128_GCM)


def seal(keys: Keys, public_key: str, identity: str) -> str:
    """They open for that rider alone, so a copy is no use to another."""
    recipient = X25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
    return base64.b64encode(
        _SUITE.encrypt(keys.model_dump_json().encode(), recipient, identity.encode())
    ).decode()


class Recipient:
    """Its private key is never stored, so a recording of the broker cannot be opened later."""

    def __init__(self) -> None:
        self._key = X25519PrivateKey.generate()
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def open(self, sealed: str, identity: str) -> Keys:
        try:
            return Keys.model_validate_json(
                _SUITE.decrypt(base64.b64decode(sealed), self._key, identity.encode())
            )
        except (InvalidTag, ValueError):
            raise UserError("The keys did not arrive whole. Try again.") from None
