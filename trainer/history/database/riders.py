"""The stored riders."""

import sqlite3
from difflib import get_close_matches

from profiles.comfort import Comfort
from profiles.riders import RiderProfile, name_key
from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.identity import new_identity
from trainer.text import quoted

_COLUMNS = "name, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort"
_VALUES = ":key, :name, :ftp_w, :ftp_given, :weight_kg, :foot, :position, :load_cap_w, :comfort"


def find_rider(database: Database, name: str) -> RiderProfile | None:
    row = database.execute(f"SELECT {_COLUMNS} FROM riders WHERE name_key = ?", (name_key(name),)).fetchone()
    return _profile(row) if row else None


def need_rider(database: Database, name: str) -> RiderProfile:
    if rider := find_rider(database, name):
        return rider
    alike = similar_name(database, name)
    fix = f"Did you mean {quoted(alike)}?" if alike else "See `trainer rider list`."
    raise UserError(f"There is no rider {quoted(name)} in {database.folder}. {fix}")


def similar_name(database: Database, name: str) -> str | None:
    """Never a locked or private rider's: displays are told of it."""
    riders = database.execute("SELECT name_key, name FROM riders WHERE NOT private AND pin_hash IS NULL")
    names: dict[str, str] = dict(map(tuple, riders))
    return next((names[key] for key in get_close_matches(name_key(name), names, n=1)), None)


def list_riders(database: Database) -> list[RiderProfile]:
    return [_profile(row) for row in database.execute(f"SELECT {_COLUMNS} FROM riders ORDER BY name_key")]


def add_rider(database: Database, rider: RiderProfile, identity: str | None = None) -> bool:
    """False, with nothing changed, if the name is taken."""
    added = database.execute(
        f"""INSERT INTO riders (identity, name_key, {_COLUMNS})
        VALUES (:identity, {_VALUES}) ON CONFLICT DO NOTHING""",
        {"identity": identity or new_identity(), **_row(rider)},
    )
    return added.rowcount == 1


def change_rider(database: Database, name: str, rider: RiderProfile) -> bool:
    """False, with nothing changed, if the new name is another rider's. Their sessions stay theirs."""
    changed = database.execute(
        f"""UPDATE OR IGNORE riders SET (name_key, {_COLUMNS})
        = ({_VALUES}) WHERE name_key = :was""",
        {"was": name_key(name), **_row(rider)},
    )
    return changed.rowcount == 1


def change_comfort(database: Database, name: str, comfort: Comfort) -> bool:
    """False if there is no such rider."""
    changed = database.execute(
        "UPDATE riders SET comfort = ? WHERE name_key = ?", (comfort.model_dump_json(), name_key(name))
    )
    return changed.rowcount == 1


def newest_test_w(database: Database, identity: str) -> float | None:
    row = database.execute(
        "SELECT measured_ftp_w FROM sessions WHERE rider = (SELECT number FROM riders WHERE identity = ?) "
        "AND measured_ftp_w IS NOT NULL ORDER BY number DESC",
        (identity,),
    ).fetchone()
    return float(row[0]) if row else None


def _row(rider: RiderProfile) -> dict[str, object]:
    values = rider.model_dump(mode="json")
    return values | {"key": name_key(rider.name), "comfort": rider.comfort.model_dump_json()}


def _profile(row: sqlite3.Row) -> RiderProfile:
    return RiderProfile(**dict(row) | {"comfort": Comfort.model_validate_json(row["comfort"] or "{}")})
