"""Joins a station's records to the kiosk through the broker, and uploads sessions as they end."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import Self

from pydantic import ValidationError

from trainer.bus.client import Bus
from trainer.bus.messages.records import SignedIn
from trainer.bus.topics import RECORDS_ANSWER, RECORDS_ASK, SEAT
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient

POLL_EVERY_S = 0.2
FIRST_STATUS_S = 3.0
RETRY_S = 10.0
CATCH_UP_EVERY_S = 60.0
EXIT_TIMEOUT_S = 2.0

log = logging.getLogger(__name__)


class KioskSync:
    """Make it before the bus opens, and enter it after: leaving it uploads the last session."""

    def __init__(self, records: RecordsClient, bus: Bus) -> None:
        loop = asyncio.get_running_loop()
        self._records, self._rpc = records, records.kiosk.rpc
        self._rpc.send = lambda request: loop.call_soon_threadsafe(bus.publish, RECORDS_ASK, request)
        self._woken = asyncio.Event()
        self._is_closing = False
        self._caught_up_s = -math.inf
        bus.subscribe(RECORDS_ANSWER, self._rpc.on_response)
        bus.subscribe_kiosk(self._on_kiosk)
        bus.subscribe_loss(records.on_cut_off)
        bus.subscribe_route(SEAT.route(bus.station), self._on_signed_in)

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._keep_uploading())
        return self

    async def __aexit__(self, *_: object) -> None:
        recorder = self._records.upload_queue.recorder
        await asyncio.to_thread(recorder.close)
        if recorder.error:
            log.warning("Not all of the riding was stored. %s", recorder.error)
        self._is_closing = True
        self._woken.set()
        await asyncio.wait([self._task], timeout=EXIT_TIMEOUT_S)
        self._rpc.on_kiosk(False)  # which sets free every thread that is waiting for it
        await self._task

    def _on_kiosk(self, is_online: bool) -> None:
        self._records.on_kiosk(is_online)
        self._caught_up_s = -math.inf
        self._woken.set()

    def _on_signed_in(self, payload: bytes, retained: bool) -> None:
        if not retained:  # that one may be from this station's last run
            with suppress(ValidationError):
                self._records.on_turn(SignedIn.model_validate_json(payload).turn)

    async def _keep_uploading(self) -> None:
        upload_queue = self._records.upload_queue
        while not (self._records.backend.is_remote or self._is_closing):
            await self._catch_up()  # a game may be stored after `trainer rider delete` has taken the rest
            await self._sleep(CATCH_UP_EVERY_S)
        await self._sleep(FIRST_STATUS_S)
        if self._records.backend.is_remote:
            self._rpc.on_kiosk(self._rpc.is_online)  # silence by now means that it is away
            with suppress(OSError):  # the recorder says why, once it needs the folder
                await asyncio.to_thread(upload_queue.folder.mkdir, parents=True, exist_ok=True)
        while True:
            is_last_round = self._is_closing
            self._woken.clear()
            if self._rpc.is_online and upload_queue.has_news:
                await self._upload()
            if is_last_round:
                return
            if self._rpc.is_online and time.monotonic() - self._caught_up_s >= CATCH_UP_EVERY_S:
                await self._catch_up()
            await self._sleep(RETRY_S if upload_queue.error else POLL_EVERY_S)

    async def _sleep(self, limit_s: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), limit_s)

    async def _catch_up(self) -> None:
        self._caught_up_s = time.monotonic()
        try:
            await asyncio.to_thread(self._records.catch_up)
        except UserError as error:
            log.warning("A deleted rider's saved games may still be here. %s", error)
        except Exception:  # a fault here must not keep sessions from the kiosk
            log.exception("Failed to catch up with the riders' records.")

    async def _upload(self) -> None:
        try:
            await asyncio.to_thread(self._records.upload)
        except Exception:  # a fault here must not end the ride, nor go unseen
            log.exception("Failed to upload a session to the kiosk.")
            self._records.upload_queue.error = "The station's log describes the fault."
