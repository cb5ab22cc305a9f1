"""Saves a game when someone asks. Packing and writing are another thread's work; the tick only looks in."""

import logging
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sim.codes import TICKS_PER_S
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.history.records.requester import requester_at
from trainer.review.library.library import Library, NoSuchGameError
from trainer.review.library.owners import Owner
from trainer.review.saved_game import SavedGame
from trainer.station.command_queue import Tell
from trainer.station.session.session import Session
from trainer.text import tidy_name

MAX_SAVES = 3  # at once, which leaves the disk threads to plan a start with
PATIENCE_AT_EXIT_S = 0.5  # the bike is not told to go light until this wait is over
LOOK_EVERY_TICKS = TICKS_PER_S // 2
STILL_WRITING = "The station is shutting down, and will finish the file first. Look for it in saved games."

log = logging.getLogger(__name__)


class _Save(NamedTuple):
    session: Session
    tick: int
    game_id: Future[str]
    tell: Tell


class _Saved:
    """Takes back a session's `saved_as` once that game is deleted, whether here or by a command."""

    def __init__(self, session: Session, game_id: str, is_there: Callable[[], Future[bool]]) -> None:
        self._session = weakref.ref(session)  # it must not keep the last person's game in memory
        self._game_id, self._is_there = game_id, is_there
        self._look: Future[bool] | None = None
        self._ticks = 0

    def update(self) -> None:
        session = self._session()
        if session is None or session.saved_as != self._game_id:
            return
        self._ticks += 1
        if self._look is None and self._ticks % LOOK_EVERY_TICKS == 0:
            self._look = self._is_there()
        if self._look and self._look.done():
            look, self._look = self._look, None
            if look.exception() or not look.result():
                session.saved_as = None


class GameSaver:
    def __init__(self, data_dir: Path, disk: Executor, records: RecordsClient) -> None:
        self._library = Library(data_dir, records.owners)
        self._records = records
        self._saved: _Saved | None = None
        self._disk = disk
        self._saves: deque[_Save] = deque()

    @property
    def is_writing(self) -> bool:
        return bool(self._saves)

    def save(self, session: Session, name: str | None, tell: Tell) -> None:
        """The game so far. `tell` is called on the tick, once the file is safe or has failed."""
        if (recording := session.recording) is None:
            tell(f"The mode {session.settings.mode} has no game to save.", None)
        elif name is not None and not (name := tidy_name(name)):
            tell("`name` is blank. Give a name, or leave it out.", None)
        elif len(self._saves) >= MAX_SAVES:
            tell(f"{MAX_SAVES} saves are already being written. Try again in a moment.", None)
        else:
            tick = recording.tick
            game = recording.freeze(
                name, session.settings, session.ride.cue, final=session.phase == "finished"
            )
            twins = [save.game_id for save in self._saves if save.session is session and save.tick == tick]
            owner = requester_at(self._records, is_own_screen=True).owner_of_ride(session.plan.identity)
            job = partial(self._write, game, owner, name, session.saved_as, twins)
            self._saves.append(_Save(session, tick, self._disk.submit(job), tell))

    def update(self) -> None:
        """Once a tick."""
        if self._saved:
            self._saved.update()
        while self._saves and self._saves[0].game_id.done():
            session, tick, game_id, tell = self._saves.popleft()
            if error := game_id.exception():
                tell(_why_not(error), None)
                continue
            if session.recording and session.recording.tick == tick:
                session.saved_as = game_id.result()
                is_there = partial(self._disk.submit, self._library.has, session.saved_as)
                self._saved = _Saved(session, session.saved_as, is_there)
            tell(None, game_id.result())

    def close(self) -> None:
        """Whoever owns `disk` waits for the files that take longer."""
        wait([save.game_id for save in self._saves], PATIENCE_AT_EXIT_S)
        self.update()
        while self._saves:
            self._saves.popleft().tell(STILL_WRITING, None)

    def _write(
        self,
        game: Callable[[], SavedGame],
        owner: Owner,
        name: str | None,
        saved_as: str | None,
        twins: list[Future[str]],
    ) -> str:
        """The same moment is one file, unless that has been deleted since."""
        for twin in twins:
            saved_as = saved_as if twin.exception() else twin.result()
        if saved_as is not None:
            with suppress(NoSuchGameError):
                self._library.path(saved_as)
                if name is not None:
                    self._library.rename(saved_as, name)
                return saved_as
        return self._library.add(game(), owner)


def _why_not(error: BaseException) -> str:
    if isinstance(error, UserError):
        return f"The game was not saved. {error}"
    log.error("The game could not be saved.", exc_info=error)  # a fault here must not end the ride
    return "The game was not saved, because of a fault that the station's log describes."
