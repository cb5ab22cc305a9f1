"""What tells a rider from a namesake: it lasts through a new name, and is never given to another."""

import secrets
from collections.abc import Iterable

from profiles.riders import name_key
from trainer.history.database.database import Database


def new_identity() -> str:
    return secrets.token_hex(16)


def read_identity(database: Database, name: str) -> str | None:
    row = database.execute("SELECT identity FROM riders WHERE name_key = ?", (name_key(name),)).fetchone()
    return str(row["identity"]) if row else None


def name_of(database: Database, identity: str) -> str | None:
    row = database.execute("SELECT name FROM riders WHERE identity = ?", (identity,)).fetchone()
    return str(row["name"]) if row else None


def note_departure(database: Database, name: str) -> str:
    """Call it before the rider is deleted. It counts only once they are."""
    identity = read_identity(database, name)
    assert identity is not None
    database.execute("INSERT OR IGNORE INTO departed VALUES (?)", (identity,))
    return identity


def departed_among(database: Database, identities: Iterable[str]) -> list[str]:
    """Someone merely unknown has not left: this may be an old backup, or the wrong folder."""
    gone = database.execute("SELECT identity FROM departed EXCEPT SELECT identity FROM riders")
    return sorted({row["identity"] for row in gone}.intersection(identities))
