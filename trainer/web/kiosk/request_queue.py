"""The stations' requests to the records server, which works on a thread of its own."""

import asyncio
import contextlib
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from datetime import date

from trainer.bus.messages.records import RecordsRequest, RecordsResponse
from trainer.bus.topics import RECORDS_ASK
from trainer.errors import UserError
from trainer.history.records.server import RecordsServer
from trainer.web.kiosk.gym import MAX_STATIONS
from trainer.web.kiosk.messages import WallLeader
from trainer.web.kiosk.station_state import parsed

MAX_REQUESTS_EACH = 8
# A request may have changed the leaderboard. So may midnight, and `trainer rider` or `trainer history`.
RANK_AFTER_REQUEST_S, RANK_EVERY_S = 1.0, 3.0
BUSY = "The kiosk has too many questions to answer. Try again in a moment."

log = logging.getLogger(__name__)


class RequestQueue:
    """Stations take turns, so that one which asks too much delays only itself."""

    def __init__(
        self,
        server: RecordsServer,
        send: Callable[[str, RecordsResponse], None],
        today: Callable[[], date] = date.today,
    ) -> None:
        self._server = server
        self._send = send
        self._today = today
        self._waiting: dict[str, deque[RecordsRequest]] = {}
        self._requested = asyncio.Event()
        self._rank_at_s = -math.inf
        self.leaderboard: list[WallLeader] = []
        self.problem: str | None = None

    def on_request(self, station: str, payload: bytes, retained: bool) -> None:
        if retained or not (request := parsed(RECORDS_ASK, payload)):
            return
        if station not in self._waiting and len(self._waiting) >= MAX_STATIONS:
            return
        queue = self._waiting.setdefault(station, deque())
        if len(queue) >= MAX_REQUESTS_EACH:
            self._send(station, RecordsResponse(id=request.id, error=BUSY, may_retry=True))
        else:
            queue.append(request)
            self._requested.set()

    async def serve(self) -> None:
        while True:
            if time.monotonic() >= self._rank_at_s:
                await self._rank()
            if self._waiting:
                await self._answer_next()
                continue
            self._requested.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._rank_at_s - time.monotonic()):
                    await self._requested.wait()

    async def _answer_next(self) -> None:
        station = next(iter(self._waiting))
        queue = self._waiting.pop(station)
        request = queue.popleft()
        if queue:
            self._waiting[station] = queue
        self._send(station, await asyncio.to_thread(self._server.answer, station, request))
        if request.kind not in ("member", "agenda"):  # stations ask these all the time, to no change
            self._rank_at_s = min(self._rank_at_s, time.monotonic() + RANK_AFTER_REQUEST_S)

    async def _rank(self) -> None:
        try:
            standings = await asyncio.to_thread(self._server.leaderboard, self._today())
        except UserError as error:
            if str(error) != self.problem:
                log.warning("%s Until then, stations hold their sessions.", error)
            self.leaderboard, self.problem = [], str(error)
        else:
            self.leaderboard = [WallLeader(**each.model_dump()) for each in standings]
            self.problem = None
        self._rank_at_s = time.monotonic() + RANK_EVERY_S
