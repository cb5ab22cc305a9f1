"""A whole session, packed to travel from a station's store to the kiosk's."""

import base64
import hashlib
import re
import zlib
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR

from pydantic import Field

from profiles.riders import MAX_FTP_W, MIN_FTP_W
from trainer.bus.messages import ModeResults, Payload
from trainer.errors import UserError
from trainer.history.database.database import Database
from trainer.history.database.identity import new_identity, read_identity
from trainer.history.database.privacy import read_privacy
from trainer.history.database.reports import read_report
from trainer.history.database.ride import Start
from trainer.history.database.riders import need_rider
from trainer.history.database.save_session import SessionProgress, save_ftp, save_session
from trainer.history.database.sessions import StoredSession, read_ride
from trainer.history.database.whole_rides import parts_of, read_part
from trainer.history.records.requests import IDENTITY

MAX_UNPACKED_BYTES = 16_000_000
MAX_LISTED_BYTES = 30_000  # with a page of its ride, it still fits an answer
MAX_NUMBER = 2**53


class SessionUpload(Payload):
    start: Start
    progress: SessionProgress
    measured_ftp_w: float | None = Field(ge=MIN_FTP_W, le=MAX_FTP_W)
    by_identity: bool  # false if it was held by a release that knew its rider only by name

    @property
    def can_be_read_back(self) -> bool:
        """Once stored, one odd session would stop its rider's history and the day's leaderboard."""
        listed = self.model_dump_json(exclude={"progress": {"samples", "report"}}).encode()
        is_on_the_calendar = MINYEAR < self.start.at.year < MAXYEAR
        return is_on_the_calendar and len(listed) <= MAX_LISTED_BYTES and _is_in_range(self.model_dump())


def _is_in_range(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_is_in_range, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or abs(value) <= MAX_NUMBER


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def pack(database: Database, session: StoredSession) -> str:
    privacy, part = read_privacy(database, session.rider), read_part(database, session.id)
    more_to_come = parts_of(database, session)[-1].id != session.id
    measured_ftp_w, by_identity, identity = database.execute(
        "SELECT measured_ftp_w, by_identity, identity FROM sessions "
        "JOIN riders ON riders.number = sessions.rider WHERE id = ?",
        (session.id,),
    ).fetchone()
    start = Start(
        id=session.id,
        rider=need_rider(database, session.rider).model_copy(update={"weight_kg": session.weight_kg}),
        identity=identity,
        station=session.station,
        at=session.started_at,
        title=session.title,
        ftp_w=session.ftp_w,
        settings=session.settings,
        private=privacy is not None and privacy.private,
        locked=privacy is not None and privacy.locked,
        part=part and part.model_copy(update={"more_to_come": more_to_come}),
    )
    progress = SessionProgress(
        samples=read_ride(database, session.id),
        summary=session.summary,
        score=session.score,
        ratings=session.ratings,
        finished=session.state == "finished",
        report=read_report(database, session.id),
        tally=ModeResults(situations=session.situations, drill=session.drill),
    )
    upload = SessionUpload(
        start=start, progress=progress, measured_ftp_w=measured_ftp_w, by_identity=by_identity
    )
    return base64.b64encode(zlib.compress(upload.model_dump_json().encode())).decode()


def unpack(packed: str) -> SessionUpload:
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_UNPACKED_BYTES)
        upload = SessionUpload.model_validate_json(content)
    except (ValueError, zlib.error):
        raise UserError("The session cannot be read. Run the same release everywhere.") from None
    if not (upload.can_be_read_back and re.fullmatch(IDENTITY, upload.start.identity)):
        raise UserError("The session holds a date, a number or a text that no ride can have.")
    return upload


def store_once(database: Database, station: str, upload: SessionUpload) -> None:
    """When this returns it is on the disk. What is already stored is never changed."""
    start = upload.start
    receipt = digest_of(f"{station}/{start.id}")
    with database.writing():
        stored = database.execute("SELECT station FROM sessions WHERE id = ?", (start.id,)).fetchone()
        if start.station != station or (stored and stored["station"] != station):
            raise UserError("That session is another station's.")
        is_new = database.execute("INSERT OR IGNORE INTO receipts VALUES (?)", (receipt,)).rowcount == 1
        if is_new and not stored:
            save_session(
                database, start if upload.by_identity else _by_name(database, start), upload.progress
            )
            if upload.measured_ftp_w is not None:
                save_ftp(database, start.id, upload.measured_ftp_w)


def _by_name(database: Database, start: Start) -> Start:
    """An unknown name may be a locked rider's old one, so it comes back locked."""
    return replace(start, identity=read_identity(database, start.rider.name) or new_identity(), locked=True)
