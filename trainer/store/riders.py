"""The stored riders."""

from pathlib import Path

from profiles.riders import RiderProfile, name_key
from trainer.errors import UserError
from trainer.store.database import Database, open_database
from trainer.words import quoted

_COLUMNS = "name, ftp_w, weight_kg, foot, position, load_cap_w"


def look_up_rider(folder: Path, name: str) -> RiderProfile | None:
    """None for a guest. It reads the disk, so keep it off the tick, and may raise `StoreError`."""
    with open_database(folder) as database:
        return find_rider(database, name)


def find_rider(database: Database, name: str) -> RiderProfile | None:
    row = database.execute(f"SELECT {_COLUMNS} FROM riders WHERE name_key = ?", (name_key(name),)).fetchone()
    return RiderProfile(**row) if row else None


def need_rider(database: Database, name: str) -> RiderProfile:
    if rider := find_rider(database, name):
        return rider
    raise UserError(f"There is no rider {quoted(name)} in {database.folder}. See `trainer rider list`.")


def list_riders(database: Database) -> list[RiderProfile]:
    return [
        RiderProfile(**row) for row in database.execute(f"SELECT {_COLUMNS} FROM riders ORDER BY name_key")
    ]


def add_rider(database: Database, rider: RiderProfile) -> bool:
    """False, with nothing changed, if the name is taken."""
    added = database.execute(
        f"""INSERT INTO riders (name_key, {_COLUMNS})
        VALUES (:key, :name, :ftp_w, :weight_kg, :foot, :position, :load_cap_w) ON CONFLICT DO NOTHING""",
        {"key": name_key(rider.name), **rider.model_dump(mode="json")},
    )
    return added.rowcount == 1


def change_rider(database: Database, name: str, rider: RiderProfile) -> bool:
    """False, with nothing changed, if the new name is another rider's. Their sessions stay theirs."""
    changed = database.execute(
        f"""UPDATE OR IGNORE riders SET (name_key, {_COLUMNS})
        = (:key, :name, :ftp_w, :weight_kg, :foot, :position, :load_cap_w) WHERE name_key = :was""",
        {"was": name_key(name), "key": name_key(rider.name), **rider.model_dump(mode="json")},
    )
    return changed.rowcount == 1
