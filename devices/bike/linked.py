"""A bike over any transport: keeps the link up and turns its packets into the reading."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from devices.bike.codecs import CODECS
from devices.bike.codecs.packet import PacketError
from devices.bike.interface import BikeReading
from devices.bike.meter import Meter
from devices.bike.transport import Link, LinkError, Transport
from devices.status import DeviceState, DeviceStatus

FIRST_RETRY_S = 0.2
LONGEST_RETRY_S = 5.0
WATCH_EVERY_S = 0.25
QUIET_LINK_S = 8.0
# A link can die unannounced, as when the Bluetooth service crashes, so a silent one is made anew.
DEAD_LINK_S = 30.0

DROPPED_FIX = "Keep pedalling and it reconnects; if this recurs, move the bike and the computer closer"
SILENT_FIX = "Pedal, and press Start if the bike has a console"

log = logging.getLogger(__name__)


class LinkedBike:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._meter = Meter(CODECS)
        self._heard_at_s = 0.0
        self._status = DeviceStatus(DeviceState.SEARCHING)

    @property
    def status(self) -> DeviceStatus:
        return self._status

    def reading(self, now_s: float) -> BikeReading:
        return self._meter.reading(now_s)

    async def run(self, on_reading: Callable[[], None]) -> None:
        retry_s = FIRST_RETRY_S
        try:
            while True:
                try:
                    await self._ride_one_link(on_reading)
                except LinkError as error:
                    self._status = DeviceStatus(error.state, self._status.name, error.problem, error.fix)
                # Back off from a fault, but look for a missing bike almost without a break.
                faulty = self._status.state is DeviceState.DOWN
                retry_s = min(2 * retry_s, LONGEST_RETRY_S) if faulty else FIRST_RETRY_S
                await asyncio.sleep(retry_s)
        finally:
            self._status = DeviceStatus(DeviceState.OFF)

    async def _ride_one_link(self, on_reading: Callable[[], None]) -> None:
        # Each link has its own meter, so neither old crank counts nor late packets outlive it.
        meter = Meter(CODECS)
        async with self._transport.connect(CODECS, partial(self._receive, meter, on_reading)) as link:
            self._meter, self._heard_at_s = meter, time.monotonic()
            try:
                await self._watch(link)
            finally:
                self._meter = Meter(CODECS)
                on_reading()

    async def _watch(self, link: Link) -> None:
        """Keep the status true until the link drops or has been silent too long."""
        while not link.dropped.is_set():
            silent_s = time.monotonic() - self._heard_at_s
            if silent_s < QUIET_LINK_S:
                self._status = DeviceStatus(DeviceState.CONNECTED, link.name)
            else:
                state = DeviceState.CONNECTED if silent_s < DEAD_LINK_S else DeviceState.SEARCHING
                self._status = DeviceStatus(state, link.name, f"{link.name} sends no data", SILENT_FIX)
                if state is DeviceState.SEARCHING:
                    return
            with suppress(TimeoutError):
                async with asyncio.timeout(WATCH_EVERY_S):
                    await link.dropped.wait()
        problem = f"The link to {link.name} dropped"
        self._status = DeviceStatus(DeviceState.SEARCHING, link.name, problem, DROPPED_FIX)

    def _receive(
        self, meter: Meter, on_reading: Callable[[], None], characteristic: str, data: bytes
    ) -> None:
        try:
            sample = CODECS[characteristic].parse(data).sample()
        except PacketError as error:
            log.debug("Ignored packet %s on %s: %s", data.hex(), characteristic, error)
            return
        self._heard_at_s = time.monotonic()
        meter.feed(characteristic, sample, self._heard_at_s)
        on_reading()
