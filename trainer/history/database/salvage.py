"""Makes a sound database of all that can be read in a damaged one."""

from pathlib import Path
from typing import BinaryIO

from trainer.history.database.database import Database, new_database
from trainer.history.database.pages import FILE_HEADER_BYTES
from trainer.history.database.remains import IDENTITY, Fields, Remains, gather, read_sessions
from trainer.history.database.salvage_riders import keep_rider, lost_rider, vote
from trainer.history.database.salvage_sessions import SETTINGS, SessionSalvage
from trainer.history.database.schema import APPLICATION_ID

_APPLICATION_ID_AT = slice(68, 72)
_ENDED_EARLY = "The file was cut short, so the newest riders and sessions may be missing altogether."


def salvage(damaged: Path, sound: Path) -> list[str] | None:
    """What was lost, a sentence for each. None if it shows no sign of being ours. Nobody may have it open."""
    with damaged.open("rb") as file, new_database(sound) as database, database.writing():
        header = file.read(FILE_HEADER_BYTES)
        remains = gather(file, database)
        is_marked = int.from_bytes(header[_APPLICATION_ID_AT]) == APPLICATION_ID
        if not (is_marked or not any(header) or any(map(_is_ours, remains.riders))):
            return None
        losses = _rebuild(file, database, remains)
        if not (is_marked or remains.riders or remains.sessions or remains.keys):
            losses.append("Nothing in it could be read.")
    return [*losses, _ENDED_EARLY] if is_marked and _is_cut_short(damaged, header) else losses


def _is_ours(row: Fields) -> bool:
    return row["foot"] in ("left", "right")


def _is_cut_short(path: Path, header: bytes) -> bool:
    page_bytes, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return path.stat().st_size < page_bytes * pages


def _rebuild(file: BinaryIO, database: Database, remains: Remains) -> list[str]:
    riders, sessions = vote(remains), SessionSalvage(database, remains)
    for row in read_sessions(file, database):
        sessions.keep(row)
    rider_keys = {row.get(key) for row in riders.values() for key in ("name_key", "identity")}
    sessions.keep_those_without_a_row({key for key in rider_keys if isinstance(key, str)})

    ids = dict(map(tuple, database.execute("SELECT number, id FROM sessions")))
    spare = {number: keys - rider_keys - {ids.get(number)} for number, keys in remains.keys.items()}
    ridden = {rider for (rider,) in database.execute("SELECT DISTINCT rider FROM sessions")}
    named = {
        number
        for number, keys in spare.items()
        # Unless the name is what has become of that session's id.
        if not all(map(IDENTITY.fullmatch, keys))
        and (number not in ids or ids[number] in remains.keys[number])
    }
    losses: list[str] = []
    for number in sorted(riders.keys() | ridden | named):
        last = _last_settings(database, number)
        row = riders.get(number) or lost_rider(number, spare.get(number, set()), last)
        losses += keep_rider(database, row, remains.keys[number], last)
    database.executemany("INSERT INTO departed VALUES (?)", zip(remains.departed))
    database.executemany("INSERT INTO receipts VALUES (?)", zip(remains.receipts))
    return [*losses, *sessions.finish()]


def _last_settings(database: Database, rider: int) -> Fields:
    query = "SELECT settings FROM sessions WHERE rider = ? ORDER BY number DESC LIMIT 1"
    row = database.execute(query, (rider,)).fetchone()
    return SETTINGS.validate_json(row["settings"]) if row else {}
