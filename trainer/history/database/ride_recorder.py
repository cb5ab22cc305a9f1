"""Stores sessions as they are ridden, from a thread of its own, so that the tick never waits for a disk."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from devices.bike.interface import BikeReading
from profiles.riders import MAX_FTP_W, MIN_FTP_W, RiderProfile
from trainer.atomic_write import delete
from trainer.bus.messages import ModeResults, Ratings, Report, Score
from trainer.history.database.database import Database, open_database
from trainer.history.database.errors import EmptyFileError, StoreError, explain, explained
from trainer.history.database.files import FILE_NAME, new_aside
from trainer.history.database.identity import departed_among
from trainer.history.database.repair import despite_damage
from trainer.history.database.ride import Start
from trainer.history.database.save_session import SessionProgress, save_ftp, save_session
from trainer.history.database.session_lock import SessionLock
from trainer.history.database.write_buffer import OpenSession, WriteBuffer

RETRY_S = 1.0
LAST_TRY_PATIENCE = 3
CLOSE_LIMIT_S = 5.0
LOOK_EVERY_S = 2.0

_STORED = "SELECT number, (SELECT count(*) FROM samples WHERE session = number) FROM sessions WHERE id = ?"


class RideRecorder:
    """Only `close` waits. For a guest, do not call `begin`: the rest then does nothing, and no file is made.

    `retry_s` is both how long a lock is waited for and the rest between attempts.
    """

    def __init__(self, folder: Path, retry_s: float = RETRY_S) -> None:
        self.finished = 0  # how many sessions have been stored to their end
        self.rides_ended = 0  # likewise of programmes
        self.notice: StoreError | None = None  # that the file was lost, until the next session begins
        self._folder = folder
        self._retry_s = retry_s
        self._news = threading.Condition()  # guards the buffer, and is never held across a write
        self._write_buffer = WriteBuffer()
        self._current: OpenSession | None = None
        self._latest: Start | None = None
        self._locks: dict[OpenSession, SessionLock] = {}
        self._ride: str | None = None  # of the programme under way
        self._ride_locks: dict[str, SessionLock] = {}
        self._failure: StoreError | None = None
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._keep_writing, name="recorder", daemon=True)

    @property
    def error(self) -> StoreError | None:
        """Why nothing is being stored, as `.problem` and `.fix`. It clears once the buffer is written."""
        failure = self._failure
        if self._write_buffer.overflowed:
            failure = failure or self._stuck()
            return StoreError(f"{failure.problem}, and new riding is no longer being kept", failure.fix)
        return failure

    def begin(self, start: Start, now_s: float) -> None:
        """`now_s` is on the monotonic clock, here and in `sample`."""
        self.finish()
        self._latest, self.notice = start, None
        with self._changing():
            self._current = self._write_buffer.open(start, now_s)
            self._ride = start.part.ride if start.part else None

    def sample(self, now_s: float, reading: BikeReading, target_w: float | None = None, lap: int = 0) -> None:
        """Call as each second of play ends, and not during a pause."""
        if session := self._current:
            with self._changing():
                self._write_buffer.add_second(session, now_s, reading, target_w, lap)

    def update_result(self, score: Score, ratings: Ratings | None, tally: ModeResults | None = None) -> None:
        """How it stands so far. Call when any of it changes, and before `finish`."""
        session = self._current
        if session and (score, ratings, tally) != (session.score, session.ratings, session.tally):
            with self._changing():
                session.score, session.ratings, session.tally, session.changed = score, ratings, tally, True

    def finish(self, report: Report | None = None, *, is_played_out: bool = False) -> None:
        if session := self._current:
            with self._changing():
                if is_played_out and (part := session.start.part):
                    session.start = replace(
                        session.start, part=part.model_copy(update={"is_played_out": True})
                    )
                session.report = report
                session.finished = session.changed = True
            self._current = None

    def end_ride(self) -> None:
        """No further part of the programme will come."""
        if self._ride:
            with self._changing():
                self._ride = None

    def set_ftp(self, rider: RiderProfile, ftp_w: float) -> None:
        """During their session, or just after it. It is kept within what a profile allows."""
        if self._latest is None or self._latest.rider.name != rider.name:
            return
        with self._changing():
            self._write_buffer.new_ftps_w[self._latest.id] = min(max(ftp_w, MIN_FTP_W), MAX_FTP_W)

    def close(self) -> None:
        """Waits for one last write; look at `error` after it. An unfinished session is interrupted."""
        with self._news:
            self._closing.set()
            self._news.notify()
        if self._writer.is_alive():
            self._writer.join(CLOSE_LIMIT_S)
        if self._writer.is_alive():
            self._failure = self._stuck()

    def _stuck(self) -> StoreError:
        return StoreError(f"The disk that holds {self._folder} is not keeping up", "Check that disk")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._news:
            yield
            self._news.notify()
        if self._writer.ident is None:
            self._writer.start()

    def _keep_writing(self) -> None:
        while self._wait_for_work():
            is_last_try = self._closing.is_set()
            lock_wait_s = self._retry_s * (LAST_TRY_PATIENCE if is_last_try else 1)
            try:
                despite_damage(partial(self._write, lock_wait_s))
            except Exception as failure:  # a bug must not end this thread unseen, with someone still riding
                self._fail(failure)
                self._closing.wait(self._retry_s)
            if is_last_try and not isinstance(self._failure, EmptyFileError):
                break
        if self._failure and self._write_buffer.sessions:
            self._store_aside(self._failure)
        for lock in (*self._locks.values(), *self._ride_locks.values()):
            lock.release()

    def _wait_for_work(self) -> bool:
        """A session that is paused has no news, but is looked for in the file all the same."""
        with self._news:
            self._news.wait_for(
                lambda: self._write_buffer.has_news or self._ended_rides() or self._closing.is_set(),
                LOOK_EVERY_S if self._write_buffer.sessions else None,
            )
            return bool(self._write_buffer.has_news or self._ended_rides() or self._write_buffer.sessions)

    def _ended_rides(self) -> set[str]:
        """Those that are locked, and have nothing more to be stored."""
        with self._news:
            unstored = {each.start.part.ride for each in self._write_buffer.sessions if each.start.part}
            return self._ride_locks.keys() - unstored - {self._ride or ""}

    def _fail(self, failure: Exception) -> None:
        # Not at first sight: a backup that is being copied in is empty for a moment.
        if isinstance(failure, EmptyFileError) and isinstance(self._failure, EmptyFileError):
            try:
                delete(self._folder / FILE_NAME)
            except OSError as error:
                failure = explain(error, self._folder / FILE_NAME)
            self._tell_of_loss()
        unforeseen = StoreError(f"Storing failed with {failure!r}", "Report this as a bug")
        self._failure = failure if isinstance(failure, StoreError) else unforeseen

    def _write(self, lock_wait_s: float) -> None:
        """The file is opened anew each time, so that it is always the one which has that name."""
        taken: dict[OpenSession, SessionProgress] = {}
        try:
            with open_database(self._folder, create=True, lock_wait_s=lock_wait_s) as database:
                opened = database.path.stat()
                with database.writing():
                    self._look_for_what_was_stored(database)
                    with self._news:
                        taken, ftps_w = self._write_buffer.take(), self._write_buffer.new_ftps_w.copy()
                        sessions = self._write_buffer.sessions.copy()
                    self._lock(sessions)
                    _save(database, taken, ftps_w)
            with explained(database.path):
                if not os.path.samestat(opened, database.path.stat()):
                    raise StoreError(f"{database.path} was replaced", "The ride is being stored again")
        except BaseException:
            with self._news:
                self._write_buffer.put_back(taken)
            raise
        with self._news:
            self._write_buffer.stored(taken, ftps_w)
        self._failure = None
        for session, progress in taken.items():
            if progress.finished:
                self._locks.pop(session).release()
                self.finished += 1
        for ride in self._ended_rides():
            self._ride_locks.pop(ride).release()
            self.rides_ended += 1

    def _look_for_what_was_stored(self, database: Database) -> None:
        for session in self._write_buffer.sessions.copy():
            if session.stored_s is None:
                continue
            number, seconds = database.execute(_STORED, (session.start.id,)).fetchone() or (None, 0)
            is_missing = number is None or seconds < session.stored_s
            if is_missing and not departed_among(database, [session.start.identity]):
                with self._news:
                    self._write_buffer.store_again(session)
                self._tell_of_loss()

    def _tell_of_loss(self) -> None:
        self.notice = StoreError(
            f"{self._folder / FILE_NAME} was moved, emptied or replaced. All of this ride is kept, in the "
            "file that has that name now",
            "If earlier rides are missing, put back a backup with `trainer history restore FILE`",
        )

    def _lock(self, sessions: list[OpenSession]) -> None:
        for session in sessions:
            self._locks[session] = self._held(self._locks.get(session), session.start.id)
            if part := session.start.part:
                self._ride_locks[part.ride] = self._held(self._ride_locks.get(part.ride), part.ride)

    def _held(self, lock: SessionLock | None, key: str) -> SessionLock:
        if lock and lock.path.exists():  # its file may have gone with the history
            return lock
        if lock:
            lock.release()
        return SessionLock(self._folder, key)

    def _store_aside(self, failure: StoreError) -> None:
        """The station is stopping, and what it holds in memory would go with it."""
        with self._news:
            for session in self._write_buffer.sessions:
                self._write_buffer.store_again(session)
            taken, ftps_w = self._write_buffer.take(), self._write_buffer.new_ftps_w.copy()
        with suppress(OSError, StoreError):
            aside = new_aside(self._folder, "unstored")
            with open_database(aside, create=True) as database, database.writing():
                _save(database, taken, ftps_w)
            where = f"The riding is kept apart: see `trainer history list --data-dir {aside}`"
            self._failure = StoreError(failure.problem, f"{failure.fix}. {where}")


def _save(database: Database, taken: dict[OpenSession, SessionProgress], ftps_w: dict[str, float]) -> None:
    for session, progress in taken.items():
        save_session(database, session.start, progress)
    for session_id, ftp_w in ftps_w.items():
        save_ftp(database, session_id, ftp_w)
