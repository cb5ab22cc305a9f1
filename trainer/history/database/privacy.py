"""Who is locked with a PIN, and who stays off the wall. Hashing is slow on purpose: keep it off the loop."""

import hashlib
import hmac
import math
import re
import secrets
from typing import NamedTuple

from profiles.riders import name_key
from trainer.errors import UserError
from trainer.history.database.database import Database

FREE_GUESSES = 5
FIRST_WAIT_S = 60  # doubled by each further wrong guess
LONGEST_WAIT_S = 86_400
UNKNOWN_PIN = "scrypt$unknown$"  # the hash of no PIN, so only `trainer rider lock` or `unlock` lets them in

_PIN = re.compile(r"[0-9]{4,12}")


class Privacy(NamedTuple):
    name: str
    private: bool
    pin_hash: str | None

    @property
    def locked(self) -> bool:
        return self.pin_hash is not None


def read_privacy(database: Database, name: str) -> Privacy | None:
    query = "SELECT name, private, pin_hash FROM riders WHERE name_key = ?"
    row = database.execute(query, (name_key(name),)).fetchone()
    return Privacy(row["name"], bool(row["private"]), row["pin_hash"]) if row else None


def list_privacy(database: Database, most: int = -1, skip: int = 0) -> list[Privacy]:
    query = "SELECT name, private, pin_hash FROM riders ORDER BY name_key LIMIT ? OFFSET ?"
    return [Privacy(name, bool(private), pin) for name, private, pin in database.execute(query, (most, skip))]


def set_private(database: Database, name: str, private: bool) -> None:
    database.execute("UPDATE riders SET private = ? WHERE name_key = ?", (private, name_key(name)))


def hash_pin(pin: str) -> str:
    if not _PIN.fullmatch(pin):
        raise UserError("A PIN is 4 to 12 digits.")
    return _hashed(pin, secrets.token_hex(16))


def set_pin(database: Database, name: str, pin_hash: str | None) -> None:
    """None unlocks. Wrong guesses are forgotten either way."""
    query = "UPDATE riders SET pin_hash = ?, wrong_pins = 0 WHERE name_key = ?"
    database.execute(query, (pin_hash, name_key(name)))


def check_pin(database: Database, rider: Privacy, pin: str | None, now_unix_s: float) -> None:
    """Raises unless they may come in. A guess is counted before it is looked at, so none goes uncounted."""
    if rider.pin_hash is None:
        return
    if not pin:
        raise UserError("That rider is locked. Give their PIN.")
    key = name_key(rider.name)
    with database.writing():
        query = "SELECT wrong_pins, guessed_unix_s FROM riders WHERE name_key = ?"
        wrong, guessed_s = database.execute(query, (key,)).fetchone()
        # A clock that was set back must not make the wait longer.
        if (left_s := _wait_s(wrong) - abs(now_unix_s - guessed_s)) > 0:
            raise UserError(
                f"Too many wrong PINs. Try again in {math.ceil(left_s / 60)} min, "
                "or ask the staff to clear the PIN.",
                code="too_many_pins",
            )
        query = "UPDATE riders SET wrong_pins = wrong_pins + 1, guessed_unix_s = ? WHERE name_key = ?"
        database.execute(query, (now_unix_s, key))
    if not hmac.compare_digest(_hashed(pin, rider.pin_hash.split("$")[1]), rider.pin_hash):
        raise UserError("That PIN is wrong.", code="wrong_pin")
    database.execute("UPDATE riders SET wrong_pins = 0 WHERE name_key = ?", (key,))


def _wait_s(wrong: int) -> int:
    return 0 if wrong < FREE_GUESSES else min(FIRST_WAIT_S << (wrong - FREE_GUESSES), LONGEST_WAIT_S)


def _hashed(pin: str, salt: str) -> str:
    digest = hashlib.scrypt(pin.encode(), salt=salt.encode(), n=2**14, r=8, p=1, dklen=32)
    return f"scrypt${salt}${digest.hex()}"
