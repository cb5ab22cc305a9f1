"""The riders of a damaged file. Whatever is in doubt is settled on the safe side, and said."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from pydantic import ValidationError

from profiles.comfort import Comfort
from profiles.riders import RiderProfile, identity_by_name, name_key
from profiles.settings import GENTLE_CAP_W, LONGEST_NAME, USUAL_FTP_W
from trainer.history.database.database import Database
from trainer.history.database.identity import name_of, new_identity
from trainer.history.database.pages import LOST
from trainer.history.database.privacy import UNKNOWN_PIN, read_privacy, set_pin, set_private
from trainer.history.database.remains import IDENTITY, Fields, Remains
from trainer.history.database.riders import add_rider
from trainer.history.database.schema import COPIED
from trainer.history.plans.plan import Plan
from trainer.history.season.league import League
from trainer.text import quoted

_PIN_HASH = re.compile(rf"scrypt\$[0-9a-f]{{32}}\$[0-9a-f]{{64}}|{re.escape(UNKNOWN_PIN)}")
_PROFILE = {
    "ftp_w": "FTP",
    "weight_kg": "weight",
    "foot": "foot",
    "position": "position",
    "load_cap_w": "load cap",
    "comfort": "comfort settings",
}
_TRAINING: dict[str, type[Plan | League]] = {"plan": Plan, "league": League}  # which have no copies
_IN_WORDS = _PROFILE | {"name": "name", "identity": "saved games", "private": "privacy", "pin_hash": "PIN"}
_SAFE_SIDE = {
    "load_cap_w": "have a cap of {cap:g} W",
    "private": "are private",
    "pin_hash": "are locked until `trainer rider lock` or `unlock`",
}


def vote(remains: Remains) -> dict[int, Fields]:
    """By number. Any two of a rider's row and its copies outvote the third."""
    keys = [tuple(row.get(column) for column in COPIED.split(", ")) for row in remains.riders]
    votes = Counter(keys)
    riders: dict[int, Fields] = {}
    identities = set()
    # Of those that agree, the row itself comes first: only it counts wrong PINs.
    for _, row in sorted(
        zip(keys, remains.riders, strict=True),
        key=lambda pair: (-votes[pair[0]], "wrong_pins" not in pair[1]),
    ):
        if row["number"] not in riders and row.get("identity") not in identities:
            riders[row["number"]] = row
            if isinstance(row.get("identity"), str):
                identities.add(row["identity"])
    for row in remains.riders:  # a row that was outvoted is still all there is of these
        if (voted := riders.get(row["number"])) and voted.get("identity") == row.get("identity"):
            voted |= {column: row[column] for column in _TRAINING if column in row and column not in voted}
    return riders


def lost_rider(number: int, keys: set[str], last_settings: Fields) -> Fields:
    """From what the indexes and their last session say of them."""
    key = next((key for key in sorted(keys) if not IDENTITY.fullmatch(key)), None)
    identities = [key for key in keys if IDENTITY.fullmatch(key)]
    name = last_settings.get("rider")
    is_their_name = isinstance(name, str) and key in (None, name_key(name))
    return dict.fromkeys(_IN_WORDS, LOST) | {
        "number": number,
        "name": name if is_their_name else key or LOST,
        "identity": identities[0] if len(identities) == 1 else LOST,
    }


def keep_rider(database: Database, row: Fields, keys: set[str], last_settings: Fields) -> Iterator[str]:
    """Stores them under their own number, and yields what they have lost."""
    lost = [column for column in _IN_WORDS if not _is_sound(column, row.get(column))]
    name = _name(row, keys)
    identity = row.get("identity") or identity_by_name(name)
    if "identity" in lost or name_of(database, identity):
        identity = new_identity()
    profile = _profile(row, lost, _free_name(database, name), last_settings)
    add_rider(database, profile, identity)
    set_private(database, profile.name, "private" in lost or bool(row.get("private")))
    set_pin(database, profile.name, UNKNOWN_PIN if "pin_hash" in lost else row.get("pin_hash"))
    database.execute("UPDATE riders SET number = ? WHERE identity = ?", (row["number"], identity))
    match row:
        case {"wrong_pins": int(wrong), "guessed_unix_s": int(guessed_s) | float(guessed_s)} if guessed_s > 0:
            query = "UPDATE riders SET wrong_pins = ?, guessed_unix_s = ? WHERE identity = ?"
            database.execute(query, (wrong, guessed_s, identity))
    if lost_training := _keep_training(database, row, identity):
        yield f"Rider {quoted(profile.name)} has lost their {' and '.join(lost_training)}."
    if profile.name != row["name"] and "name" not in lost:
        lost.append("name")
    if lost:
        line = f"Rider {quoted(profile.name)} has lost their {', '.join(_IN_WORDS[each] for each in lost)}."
        now = [_SAFE_SIDE[each].format(cap=profile.load_cap_w) for each in lost if each in _SAFE_SIDE]
        yield f"{line} To be safe, they now {', and '.join(now)}." if now else line


def _keep_training(database: Database, row: Fields, identity: str) -> list[str]:
    """What could not be kept."""
    lost = []
    for column, model in _TRAINING.items():
        if (stored := row.get(column)) is None:
            continue
        try:
            model.model_validate_json(stored)
        except ValidationError:
            lost.append(column)
        else:
            database.execute(f"UPDATE riders SET {column} = ? WHERE identity = ?", (stored, identity))
    return lost


def _is_sound(column: str, value: object) -> bool:
    match column:
        case "identity":
            return value is None or (isinstance(value, str) and bool(IDENTITY.fullmatch(value)))
        case "pin_hash":
            return value is None or (isinstance(value, str) and bool(_PIN_HASH.fullmatch(value)))
        case "private":
            return value in (None, 0, 1)
    with suppress(ValidationError):
        RiderProfile(**{"name": "Any"} | _given(column, value))
        return True
    return False


def _given(column: str, value: object) -> Fields:
    if column == "comfort" and (value is None or isinstance(value, str)):
        return {column: Comfort.model_validate_json(value or "{}")}
    return {column: value}


def _name(row: Fields, keys: set[str]) -> str:
    """It is stored three times: as it is, as its key, and in the index of keys."""
    name, key = row["name"], row.get("name_key")
    if _is_sound("name", name) and (name_key(name) in {key, *keys} or key not in keys):
        return str(name)
    return str(key) if _is_sound("name", key) else f"Rider {row['number']}"


def _free_name(database: Database, name: str) -> str:
    names = (name if n == 1 else f"{name[: LONGEST_NAME - 8]} ({n})" for n in count(1))
    return next(each for each in names if read_privacy(database, each) is None)


def _profile(row: Fields, lost: list[str], name: str, last_settings: Fields) -> RiderProfile:
    fields: Fields = {"name": name}
    for column in _PROFILE:
        if column not in lost:
            fields |= _given(column, row.get(column))
    if "load_cap_w" in lost:
        last = last_settings.get("load_cap")
        fields["load_cap_w"] = (
            min(last, GENTLE_CAP_W) if last and _is_sound("load_cap_w", last) else GENTLE_CAP_W
        )
    was_assumed = (row["ftp_w"], row["load_cap_w"]) == (USUAL_FTP_W, None)  # as the migration judges
    fields["ftp_given"] = "ftp_w" not in lost and row.get("ftp_given", not was_assumed) == 1
    return RiderProfile(**fields)
