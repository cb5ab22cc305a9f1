"""What tells a rider from a namesake: it lasts through a new name, and is never given to another."""

import hashlib
import secrets
from collections.abc import Iterable

from profiles.riders import name_key
from trainer.store.database import Database


def new_identity() -> str:
    return secrets.token_hex(16)


def identity_by_name(name: str) -> str:
    """Of a rider from before there were identities, whose games were noted by name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:32]


def read_identity(database: Database, name: str) -> str:
    row = database.execute("SELECT identity FROM riders WHERE name_key = ?", (name_key(name),)).fetchone()
    return str((row and row["identity"]) or identity_by_name(name))


def fix_identity(database: Database, name: str) -> str:
    """Stores one that so far came from the name, which is about to change or go."""
    identity = read_identity(database, name)
    database.execute("UPDATE riders SET identity = ? WHERE name_key = ?", (identity, name_key(name)))
    return identity


def note_departure(database: Database, name: str) -> str:
    """Call it before the rider is deleted. It counts only once they are."""
    identity = fix_identity(database, name)
    database.execute("INSERT OR IGNORE INTO departed VALUES (?)", (identity,))
    return identity


def departed_among(database: Database, identities: Iterable[str]) -> list[str]:
    """Someone merely unknown has not left: this may be an old backup, or the wrong folder."""
    gone = database.execute("SELECT identity FROM departed EXCEPT SELECT identity FROM riders")
    return sorted({row["identity"] for row in gone}.intersection(identities))
