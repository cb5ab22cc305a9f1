"""Requests about riders: joining, signing in, and their profiles."""

import hmac
import logging
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from profiles.riders import RiderProfile, objection_to_name
from profiles.settings import GUEST
from trainer.errors import UserError
from trainer.history.database.bests import Best, read_bests
from trainer.history.database.database import Database, open_database
from trainer.history.database.errors import StoreError
from trainer.history.database.identity import departed_among, name_of, read_identity
from trainer.history.database.past import read_past
from trainer.history.database.privacy import (
    UNKNOWN_PIN,
    Privacy,
    check_pin,
    hash_pin,
    list_privacy,
    read_privacy,
    set_pin,
    set_private,
)
from trainer.history.database.riders import (
    add_rider,
    change_comfort,
    change_rider,
    need_rider,
    newest_test_w,
    similar_name,
)
from trainer.history.records import requests
from trainer.history.records.requests import Changes, LockedError, Personal, RiderResponse, StoredRider

NAMES_AT_ONCE = 150  # with the two below, keeps an answer within the size of a payload
MAX_BESTS = 70
MAX_RIDERS = 10_000
LOCKED = f"That rider is locked. Sign in with their PIN, or ride as {GUEST}."
NO_SUCH_RIDER = f"There is no rider of that name. Join, or ride as {GUEST}."
GYM_NEEDS_A_PIN = "In a gym every rider has a PIN, so that nobody else can read or change what is theirs."

log = logging.getLogger(__name__)


def list_names(database: Database, skip: int) -> requests.Riders:
    page = list_privacy(database, NAMES_AT_ONCE, skip)
    riders = [requests.Listed(name=each.name, locked=each.locked) for each in page]
    return requests.Riders(riders=riders, is_all=len(page) < NAMES_AT_ONCE)


def find_in_folder(folder: Path, name: str) -> RiderResponse:
    """Locked or not: for whoever can read the file anyway."""
    with open_database(folder) as database:
        return _found(database, name)


def look_up(database: Database, name: str) -> RiderResponse:
    found = _found(database, name)
    if found.member and found.member.locked:
        raise LockedError(LOCKED)
    return found


def read_member(database: Database, station: str, request: requests.ReadMember) -> RiderResponse:
    if (name := name_of(database, request.identity)) is None:
        return RiderResponse(member=None, is_deleted=bool(departed_among(database, [request.identity])))
    if (privacy := read_privacy(database, name)) and privacy.pin_hash == UNKNOWN_PIN:
        return RiderResponse(member=None, is_pin_lost=True)
    return with_ticket(
        database, station, name_for(database, station, request), with_history=request.with_history
    )


def _found(database: Database, name: str, *, with_history: bool = True) -> RiderResponse:
    privacy, identity = read_privacy(database, name), read_identity(database, name)
    if privacy is None or identity is None:
        return RiderResponse(member=None, did_you_mean=similar_name(database, name))
    profile = need_rider(database, name)
    member = StoredRider(profile=profile, identity=identity, locked=privacy.locked, private=privacy.private)
    return RiderResponse(member=_with_history(database.folder, member) if with_history else member)


def _with_history(folder: Path, member: StoredRider) -> StoredRider:
    name = member.profile.name
    try:
        with open_database(folder) as history:
            earlier = {
                "past": read_past(history, name),
                "bests": latest_bests(history, name),
                "tested": newest_test_w(history, member.identity) is not None,
            }
    except StoreError as error:  # no reason to keep anyone off the bike
        log.warning("Riding with no trend, and with the cues at full strength. %s", error)
        return member
    return member.model_copy(update=earlier)


def latest_bests(database: Database, name: str) -> tuple[Best, ...]:
    return tuple(sorted(read_bests(database, name), key=lambda best: best.set_at, reverse=True)[:MAX_BESTS])


def with_ticket(database: Database, station: str, name: str, *, with_history: bool = True) -> RiderResponse:
    privacy = read_privacy(database, name)
    found = _found(database, name, with_history=with_history)
    return found.model_copy(update={"ticket": privacy and _ticket(privacy, station)})


def admit(
    database: Database, station: str, request: requests.SignInRequest, now_unix_s: float
) -> RiderResponse:
    privacy = read_privacy(database, request.rider)
    if privacy is None:
        raise UserError(NO_SUCH_RIDER, code="no_such_rider")
    check_pin(database, privacy, request.pin, now_unix_s)
    return with_ticket(database, station, request.rider)


def name_for(database: Database, station: str, request: Personal) -> str:
    """What the rider is called just now. Raises unless the request may be made at this station."""
    return _privacy_for(database, station, request).name


def _privacy_for(database: Database, station: str, request: Personal) -> Privacy:
    name = name_of(database, request.identity)
    if name is None or (privacy := read_privacy(database, name)) is None:
        raise UserError(NO_SUCH_RIDER, code="no_such_rider")
    ticket = _ticket(privacy, station)
    if ticket and not hmac.compare_digest(ticket.encode(), (request.ticket or "").encode()):
        raise LockedError(LOCKED)
    return privacy


def join(database: Database, joining: requests.Joining, *, needs_pin: bool) -> None:
    name = " ".join(joining.name.split())
    if objection := objection_to_name(name):
        raise UserError(objection)
    rider = _profile({"name": name}, joining)
    if needs_pin and joining.pin is None:
        raise UserError(f"{GYM_NEEDS_A_PIN} Choose one.")
    with database.writing():
        if list_privacy(database, 1, skip=MAX_RIDERS - 1):
            raise UserError(f"There are already {MAX_RIDERS} riders. Ask the staff to add you.")
        if not add_rider(database, rider):
            raise UserError("That name is taken. Sign in if it is yours, or give another.")
        _change_privacy(database, name, joining)


def change(
    database: Database, station: str, request: requests.Change, now_unix_s: float, *, needs_pin: bool
) -> RiderResponse:
    changes, privacy = request.changes, _privacy_for(database, station, request)
    if "pin" in changes.model_fields_set and privacy.locked:
        if needs_pin and changes.pin is None:
            raise UserError(GYM_NEEDS_A_PIN)
        if not changes.current_pin:  # anyone can walk up to a bike that is signed in
            raise UserError("To change or remove your PIN, give the present one.")
        check_pin(database, privacy, changes.current_pin, now_unix_s)
    with database.writing():
        name = name_for(database, station, request)
        change_rider(database, name, _profile(dict(need_rider(database, name)), changes))
        _change_privacy(database, name, changes)
    return with_ticket(database, station, name)


def save_comfort(database: Database, station: str, request: requests.SaveComfort) -> RiderResponse:
    if name_of(database, request.identity) is None:
        return RiderResponse(member=None)
    with database.writing():
        name = name_for(database, station, request)
        change_comfort(database, name, request.comfort)
    return with_ticket(database, station, name, with_history=False)


def _change_privacy(database: Database, name: str, changes: Changes) -> None:
    if "pin" in changes.model_fields_set:
        set_pin(database, name, None if changes.pin is None else hash_pin(changes.pin))
    if "private" in changes.model_fields_set:
        set_private(database, name, changes.private)


def _profile(base: dict[str, Any], changes: Changes) -> RiderProfile:
    given = changes.model_dump(exclude_unset=True, exclude={"name", "pin", "current_pin", "private"})
    if "ftp_w" in given:
        given["ftp_given"] = True
    try:
        return RiderProfile(**base | given)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise UserError(f"`{field}`: give {RiderProfile.model_fields[field].description}.") from None


def _ticket(rider: Privacy, station: str) -> str | None:
    """Nothing is kept of it, so it survives the kiosk's restart. It dies with the PIN."""
    return rider.pin_hash and hmac.new(rider.pin_hash.encode(), station.encode(), "sha256").hexdigest()
