"""The desk's work on riders: joining, signing in, and their profiles."""

import hmac
import logging
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from profiles.riders import RiderProfile, name_key
from profiles.settings import GUEST
from trainer.errors import UserError
from trainer.records.questions import Admit, Changes, Found, Joining, Listed, Member, Personal, Riders
from trainer.store.bests import Best, read_bests
from trainer.store.database import Database, open_database
from trainer.store.identity import read_identity
from trainer.store.lookalikes import find_lookalike
from trainer.store.privacy import (
    Privacy,
    check_pin,
    hash_pin,
    list_privacy,
    read_privacy,
    set_pin,
    set_private,
)
from trainer.store.reports import read_past
from trainer.store.riders import add_rider, change_rider, need_rider
from trainer.store.trouble import StoreError

NAMES_AT_ONCE = 150  # with the two below, keeps an answer within the size of a payload
MAX_BESTS = 70
MAX_RIDERS = 10_000
LOCKED = f"That rider is locked. Sign in with their PIN, or ride as {GUEST}."
NO_SUCH_RIDER = f"There is no rider of that name. Join, or ride as {GUEST}."

log = logging.getLogger(__name__)


def list_names(database: Database, skip: int) -> Riders:
    page = list_privacy(database, NAMES_AT_ONCE, skip)
    riders = [Listed(name=each.name, locked=each.locked) for each in page]
    return Riders(riders=riders, is_all=len(page) < NAMES_AT_ONCE)


def find_in_folder(folder: Path, name: str) -> Found:
    """Locked or not: for whoever can read the file anyway."""
    with open_database(folder) as database:
        return _found(database, name)


def _found(database: Database, name: str) -> Found:
    member = read_member(database, name)
    return Found(member=member, lookalike=None if member else find_lookalike(database, name))


def read_member(database: Database, name: str) -> Member | None:
    privacy = read_privacy(database, name)
    if privacy is None:
        return None
    member = Member(
        profile=need_rider(database, name),
        identity=read_identity(database, name),
        locked=privacy.locked,
        private=privacy.private,
    )
    try:
        with open_database(database.folder) as history:
            earlier = {"past": read_past(history, name), "bests": latest_bests(history, name)}
    except StoreError as error:  # no reason to keep anyone off the bike
        log.warning("Riding with no trend, and with the cues at full strength. %s", error)
        return member
    return member.model_copy(update=earlier)


def latest_bests(database: Database, name: str) -> tuple[Best, ...]:
    return tuple(sorted(read_bests(database, name), key=lambda best: best.set_at, reverse=True)[:MAX_BESTS])


def found(database: Database, station: str, name: str) -> Found:
    privacy = read_privacy(database, name)
    return _found(database, name).model_copy(update={"ticket": privacy and _ticket(privacy, station)})


def admit(database: Database, station: str, asked: Admit, now_unix_s: float) -> Found:
    privacy = read_privacy(database, asked.rider)
    if privacy is None:
        raise UserError(NO_SUCH_RIDER)
    check_pin(database, privacy, asked.pin, now_unix_s)
    return found(database, station, asked.rider)


def check_ticket(database: Database, station: str, asked: Personal) -> None:
    privacy = read_privacy(database, asked.rider)
    ticket = privacy and _ticket(privacy, station)
    if ticket and not hmac.compare_digest(ticket.encode(), (asked.ticket or "").encode()):
        raise UserError(LOCKED)


def join(database: Database, joining: Joining) -> None:
    name = " ".join(joining.name.split())
    if name_key(name) == GUEST:
        raise UserError(f"`{GUEST}` means that nothing is stored. Give another name.")
    if not name.replace("\u200c", "").replace("\u200d", "").isprintable():  # some scripts need the joiners
        raise UserError("A name cannot hold control or invisible characters.")
    rider = _profile({"name": name}, joining)
    with database.writing():
        if list_privacy(database, 1, skip=MAX_RIDERS - 1):
            raise UserError(f"There are already {MAX_RIDERS} riders. Ask the staff to add you.")
        if not add_rider(database, rider):
            raise UserError("That name is taken. Sign in if it is yours, or give another.")
        _change_privacy(database, name, joining)


def change(database: Database, name: str, changes: Changes) -> None:
    with database.writing():
        if read_privacy(database, name) is None:
            raise UserError(NO_SUCH_RIDER)
        change_rider(database, name, _profile(dict(need_rider(database, name)), changes))
        _change_privacy(database, name, changes)


def _change_privacy(database: Database, name: str, changes: Changes) -> None:
    if "pin" in changes.model_fields_set:
        set_pin(database, name, None if changes.pin is None else hash_pin(changes.pin))
    if "private" in changes.model_fields_set:
        set_private(database, name, changes.private)


def _profile(base: dict[str, Any], changes: Changes) -> RiderProfile:
    given = changes.model_dump(exclude_unset=True, exclude={"name", "pin", "private"})
    try:
        return RiderProfile(**base | given)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise UserError(f"`{field}`: give {RiderProfile.model_fields[field].description}.") from None


def _ticket(rider: Privacy, station: str) -> str | None:
    """Nothing is kept of it, so it survives the kiosk's restart. It dies with the PIN."""
    return rider.pin_hash and hmac.new(rider.pin_hash.encode(), station.encode(), "sha256").hexdigest()
