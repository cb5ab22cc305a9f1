"""Sessions on their way to the kiosk. They have a store of their own, so nothing else is ever cleared."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from trainer.bus.topics import check_station_name
from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.database.errors import StoreError
from trainer.history.database.files import FOR_KIOSK, list_asides, remove_asides
from trainer.history.database.repair import despite_damage
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.database.riders import newest_test_w
from trainer.history.database.session_lock import is_locked
from trainer.history.database.sessions import StoredSession, list_sessions
from trainer.history.records.requests import (
    CHUNK_CHARACTERS,
    MAX_UPLOAD_CHARACTERS,
    Receipt,
    RecordsUnavailableError,
    UploadChunk,
)
from trainer.history.records.session_upload import digest_of, pack

MAX_CHUNKS_SENT = 3 * MAX_UPLOAD_CHARACTERS // CHUNK_CHARACTERS

Send = Callable[[UploadChunk], Receipt]


class UploadQueue:
    def __init__(self, data_dir: Path, station: str) -> None:
        self.folder = data_dir / FOR_KIOSK / check_station_name(station)
        self.recorder = RideRecorder(self.folder)
        self.error: str | None = None  # why a session stays here, though the kiosk answers
        self._emptied_at: int | None = None  # the recorder's count, when nothing was left to send

    @property
    def has_news(self) -> bool:
        return self._emptied_at != self._ended

    @property
    def _ended(self) -> int:
        return self.recorder.finished + self.recorder.rides_ended

    def upload(self, send: Send) -> None:
        """Oldest first. One that is refused stays here, and does not hold up the rest. It blocks."""
        finished = self._ended
        try:
            # What a stopping station had to keep apart is whole, where its own store may have only a part.
            apart = list_asides(self.folder, "unstored")
            refusals = [despite_damage(partial(_empty, store, send)) for store in (*apart, self.folder)]
            why = next(filter(None, refusals), None)
            if not why:  # members' rides do not stay at a bike
                remove_asides(self.folder, [*apart, *list_asides(self.folder, "damaged", "stale-log")])
        except (RecordsUnavailableError, StoreError) as error:
            why = str(error)
        self.error, self._emptied_at = why, None if why else finished

    def measured_ftp_w(self, identity: str) -> float | None:
        """From a ramp test that the kiosk has not had yet."""
        with open_database(self.folder) as database:
            return newest_test_w(database, identity)


def _empty(store: Path, send: Send) -> str | None:
    """Why a session stays in it, if one does."""
    why = None
    with open_database(store) as database:
        database.check("sessions")
        ended = [each for each in list_sessions(database) if _has_ended(store, each)]
    for session in reversed(ended):
        with open_database(store) as database:
            packed = pack(database, session)
        try:
            _send_whole(packed, send)
        except RecordsUnavailableError:
            raise
        except UserError as refusal:
            why = str(refusal)
        else:
            _release(store, session.id)
    return why


def _has_ended(store: Path, session: StoredSession) -> bool:
    """A programme's parts wait for its end, so that the kiosk can be told which is the last."""
    return session.state != "riding" and not (session.ride_id and is_locked(store, session.ride_id))


def _release(store: Path, session_id: str) -> None:
    with open_database(store) as database, database.writing():
        database.execute("DELETE FROM sessions WHERE id = ?", (session_id,))
        database.execute("DELETE FROM riders WHERE number NOT IN (SELECT rider FROM sessions)")


def _send_whole(packed: str, send: Send) -> None:
    if len(packed) > MAX_UPLOAD_CHARACTERS:
        raise UserError("The session is too large to send.")
    digest, offset = digest_of(packed), 0
    for _ in range(MAX_CHUNKS_SENT):
        chunk = packed[offset : offset + CHUNK_CHARACTERS]
        wanted = send(UploadChunk(digest=digest, letters=len(packed), offset=offset, piece=chunk)).wanted
        if wanted is None:
            return
        offset = wanted
    raise RecordsUnavailableError("The kiosk keeps losing the pieces of a session.")
