"""Saves a game when someone asks. Packing and writing are another thread's work; the tick only looks in."""

import logging
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sim.codes import TICKS_PER_S
from trainer.background import Job
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.history.records.requester import requester_at
from trainer.review.library.library import Library, NoSuchGameError
from trainer.review.library.owners import Owner
from trainer.review.saved_game import SavedGame
from trainer.station.command_queue import Respond
from trainer.station.session.session import Session
from trainer.text import tidy_name

MAX_SAVES = 3  # at once, which leaves threads to plan a start with
PATIENCE_AT_EXIT_S = 0.5  # the bike is not told to go light until this wait is over
LOOK_EVERY_TICKS = TICKS_PER_S // 2
STILL_WRITING = "The station is shutting down, and will finish the file first. Look for it in saved games."

log = logging.getLogger(__name__)


class _Save(NamedTuple):
    session: Session
    tick: int
    game_id: Future[str]
    respond: Respond


class GameSaver:
    def __init__(self, data_dir: Path, background: Executor, records: RecordsClient) -> None:
        self._library = Library(data_dir, records.owners)
        self._records = records
        self._saved: weakref.ref[Session] | None = None  # it must not keep the last person's game in memory
        self._lookup = Job[bool](background)
        self._ticks = 0
        self._background = background
        self._saves: deque[_Save] = deque()

    @property
    def is_writing(self) -> bool:
        return bool(self._saves)

    def save(self, session: Session, name: str | None, respond: Respond) -> None:
        """The game so far. `respond` is called on the tick, once the file is safe or has failed."""
        if (recording := session.recording) is None:
            respond(UserError(f"The mode {session.settings.mode} has no game to save.", code="wrong_mode"))
        elif name is not None and not (name := tidy_name(name)):
            respond(UserError("`name` is blank. Give a name, or leave it out.", code="invalid"))
        elif len(self._saves) >= MAX_SAVES:
            busy = f"{MAX_SAVES} saves are already being written. Try again in a moment."
            respond(UserError(busy, code="busy"))
        else:
            tick = recording.tick
            game = recording.freeze(
                name, session.settings, session.ride.cue, final=session.phase == "finished"
            )
            twins = [save.game_id for save in self._saves if save.session is session and save.tick == tick]
            owner = requester_at(self._records, is_own_screen=True).owner_of_ride(session.plan.identity)
            game_id = self._background.submit(self._write, game, owner, name, session.saved_as, twins)
            self._saves.append(_Save(session, tick, game_id, respond))

    def update(self) -> None:
        """Once a tick."""
        self._forget_a_deleted_game()
        while self._saves and self._saves[0].game_id.done():
            session, tick, game_id, respond = self._saves.popleft()
            if error := game_id.exception():
                respond(UserError(_why_not(error), code="not_saved"))
                continue
            if session.recording and session.recording.tick == tick:
                session.saved_as, self._saved = game_id.result(), weakref.ref(session)
                self._lookup.forget()
            respond(game_id.result())

    def close(self) -> None:
        """Whoever owns the executor waits for the files that take longer."""
        wait([save.game_id for save in self._saves], PATIENCE_AT_EXIT_S)
        self.update()
        while self._saves:
            self._saves.popleft().respond(UserError(STILL_WRITING, code="shutting_down"))

    def _forget_a_deleted_game(self) -> None:
        session = self._saved() if self._saved else None
        if session is None or session.saved_as is None:
            return
        self._ticks += 1
        if not self._lookup.is_pending and self._ticks % LOOK_EVERY_TICKS == 0:
            self._lookup.start(self._library.has, session.saved_as)
        try:
            is_gone = self._lookup.take() is False
        except (UserError, OSError):
            is_gone = True
        if is_gone:
            session.saved_as = None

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
