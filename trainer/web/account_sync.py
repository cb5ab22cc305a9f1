"""Decides when each rider's account is synced, and remembers how that went."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web

from trainer.errors import UserError
from trainer.history.database.files import Stamp, stamp_of
from trainer.history.records.client import RecordsClient
from trainer.review.account import jobs
from trainer.review.account.outcome import SyncOutcome
from trainer.review.library.accounts import Account
from trainer.review.library.folder import FOLDER_NAME
from trainer.review.worker import BACKGROUND_NICENESS, Worker

LOOK_EVERY_S = 1.0
WHILE_WATCHED_S, WHILE_IDLE_S = 10, 300  # between listings, which a service charges for
WATCHED_FOR_S = 120
STAYS_S = 900  # after a gym's member leaves, in case a game of theirs is still being written


@dataclass
class _State:
    outcome: SyncOutcome | None = None  # None until the first pass
    games: Stamp | None = None  # the folder, as that pass began
    synced_s: float = -math.inf
    watched_s: float = -math.inf
    failures: int = 0


class AccountSync:
    def __init__(self, data_dir: Path, records: RecordsClient) -> None:
        self._data_dir, self._records = data_dir, records
        self._worker = Worker(BACKGROUND_NICENESS)
        self._states: dict[str, _State] = {}
        self._signs: object = None

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_syncing())
        yield
        task.cancel()
        await self._worker.aclose()

    def watch(self, identity: str) -> SyncOutcome | None:
        """How it last went. Whoever asks is looking at their games, which are then kept fresh."""
        state = self._states.setdefault(identity, _State())
        state.watched_s = time.monotonic()
        return state.outcome

    async def connect(self, identity: str, typed: Account) -> None:
        account = jobs.as_meant(typed, in_gym=self._records.in_gym)
        await self._worker.run(partial(jobs.connect, self._data_dir, identity, account))
        self._states.pop(identity, None)

    async def disconnect(self, identity: str) -> None:
        await self._worker.run(partial(jobs.disconnect, self._data_dir, identity))
        self._states.pop(identity, None)

    async def _keep_syncing(self) -> None:
        while True:
            with suppress(OSError):  # whatever needs the disk says what is wrong with it
                riders = await asyncio.to_thread(self._records.owners.accounts.riders)
                self._note_who_is_here(riders)
                for identity in riders:
                    await self._sync_if_due(identity, self._states.setdefault(identity, _State()))
            await asyncio.sleep(LOOK_EVERY_S)

    def _note_who_is_here(self, riders: set[str]) -> None:
        records = self._records
        signs, here = (records.turn, records.uses, records.riding), records.expected
        if here and here.identity in riders and (signs != self._signs or records.in_gym):
            self.watch(here.identity)
        self._signs = signs

    async def _sync_if_due(self, identity: str, state: _State) -> None:
        games, now_s = await asyncio.to_thread(stamp_of, self._data_dir / FOLDER_NAME), time.monotonic()
        every_s = WHILE_WATCHED_S if now_s - state.watched_s < WATCHED_FOR_S else WHILE_IDLE_S
        if state.failures:
            is_due = now_s - state.synced_s >= min(2**state.failures, every_s)
        elif state.outcome is None or state.outcome.is_unfinished:
            is_due = True
        else:
            is_about = not self._records.in_gym or now_s - state.watched_s < STAYS_S
            is_due = is_about and (games != state.games or now_s - state.synced_s >= every_s)
        if not is_due:
            return
        try:
            state.outcome = await self._worker.run(partial(jobs.sync, self._data_dir, identity))
        except UserError as error:
            state.outcome = SyncOutcome(problems=[str(error)])
        state.games, state.synced_s = games, time.monotonic()
        state.failures = min(state.failures + 1, 20) if state.outcome.problems else 0
