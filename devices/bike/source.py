"""One device, bike or sensor: keeps its link up and turns its packets into a meter."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

from devices.bike import clock
from devices.bike.codecs import CODECS
from devices.bike.codecs.packet import PacketError
from devices.bike.control import Controller
from devices.bike.discovered import DiscoveredDevice
from devices.bike.meter import Meter
from devices.bike.options import BikeOptions
from devices.bike.ownership import Ownership
from devices.bike.search import Search, Transports
from devices.bike.transport import Link, LinkError
from devices.bike.uuids import HEART_RATE_MEASUREMENT
from devices.status import DeviceState, DeviceStatus

FIRST_RETRY_S = 0.2
LONGEST_RETRY_S = 5.0
WATCH_EVERY_S = 0.25
QUIET_LINK_S = 8.0
# A link can die unannounced, as when the Bluetooth service crashes, so a silent one is made anew.
DEAD_LINK_S = 30.0

DROPPED_FIX = "Keep pedalling and it reconnects; if this recurs, move it and the computer closer"
NETWORK_DROPPED_FIX = "Keep pedalling and it reconnects; if this recurs, check its cable or Wi-Fi"
SILENT_FIX = "Pedal, and press Start if the bike has a console"

log = logging.getLogger(__name__)


class Source:
    """The bike has a controller, which runs once it is confirmed. A sensor is never written to."""

    def __init__(
        self,
        wanted: DiscoveredDevice | str | None,
        transports: Transports,
        options: BikeOptions,
        controller: Controller | None = None,
        *,
        is_confirmed: bool = False,
    ) -> None:
        self.search = Search(wanted, transports, "bike" if controller else "sensor")
        self.status = DeviceStatus(DeviceState.SEARCHING)
        self.meter = Meter(CODECS)
        self._transports, self._options, self._controller = transports, options, controller
        self._heard_at_s = 0.0
        self.ownership = Ownership(options, is_confirmed)
        self.controllable: DiscoveredDevice | None = (
            None  # The device, while it is connected and has controls.
        )

    async def run(self, on_reading: Callable[[], None], others: Sequence["Source"]) -> None:
        """Until cancelled, or until a sensor turns out to be a device that one of `others` is for."""

        def is_taken(device: DiscoveredDevice) -> bool:
            return any(other.search.names(device) for other in others)

        is_sensor, retry_s = self._controller is None, FIRST_RETRY_S
        try:
            while True:
                try:
                    device = await self.search.find(is_taken)
                    if is_sensor and is_taken(device):
                        return
                    await self._ride_one_link(device, on_reading)
                except LinkError as error:
                    if is_sensor and self._repeats(others):
                        return
                    self.status = DeviceStatus(error.state, self.status.name, error.problem, error.fix)
                # Back off from a fault, but look for a missing device almost without a break.
                faulty = self.status.state is DeviceState.DOWN
                retry_s = min(2 * retry_s, LONGEST_RETRY_S) if faulty else FIRST_RETRY_S
                await asyncio.sleep(retry_s)
        finally:
            self.status = DeviceStatus(DeviceState.OFF)

    def _repeats(self, others: Sequence["Source"]) -> bool:
        """A device that is connected no longer advertises, so a search would never show this."""
        return any(other.search.known and self.search.names(other.search.known) for other in others)

    async def _ride_one_link(self, device: DiscoveredDevice, on_reading: Callable[[], None]) -> None:
        # Each link has its own meter, so neither old crank counts nor late packets outlive it.
        meter = Meter(CODECS, self._options.calibration(device))
        async with self._transports.to(device).connect(device) as link:
            await self._subscribe(device, link, partial(self._receive, meter, on_reading))
            self.search.keep(device)
            self.ownership.connected(device)
            async with self._controlling(device, link) as control:
                self.meter, self._heard_at_s = meter, clock.monotonic()
                try:
                    await self._watch(device, link, control)
                finally:
                    self.meter = Meter(CODECS)
                    on_reading()

    async def _subscribe(
        self, device: DiscoveredDevice, link: Link, on_packet: Callable[[str, bytes], None]
    ) -> None:
        """One characteristic is enough to ride, so only a refusal of them all is an error."""
        offered = [uuid for uuid in CODECS if uuid in link.characteristics]
        if not offered:
            self.search.pass_over(device)
            raise LinkError(
                f"{link.name} offers no power, speed, cadence or heart rate",
                "Choose another device with `trainer bike pair`",
            )
        if self._controller and not self.search.names(device) and not _measures_pedalling(offered):
            self.search.pass_over(device)
            raise LinkError(f"{link.name} is not a bike", "Choose yours with `trainer bike pair`")
        refusals = []
        for uuid in offered:
            try:
                await link.subscribe(uuid, partial(on_packet, uuid))
            except LinkError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(offered):
            raise refusals[0]

    @asynccontextmanager
    async def _controlling(
        self, device: DiscoveredDevice, link: Link
    ) -> AsyncIterator[asyncio.Task[None] | None]:
        if self._controller is None or not self._controller.takes_on(link):
            yield None
            return
        control = asyncio.create_task(self._control(self._controller, device, link))
        self.controllable = device
        try:
            yield control
        finally:
            self.controllable = None
            control.cancel()  # It goes light first, within its own time limit, and needs the link for that.
            await asyncio.wait([control])

    async def _control(self, controller: Controller, device: DiscoveredDevice, link: Link) -> None:
        """The only way to a write."""
        await self.ownership.confirmed.wait()
        if device.is_held:
            controller.assume_heavy()  # A killed program left this link, and perhaps a load.
        await controller.run(link, self._options.calibration(device).power_scale)

    async def _watch(self, device: DiscoveredDevice, link: Link, control: asyncio.Task[None] | None) -> None:
        """Keep the status true until the link drops or has been silent too long."""
        while not link.dropped.is_set():
            if control and control.done():
                control.result()  # A fault in it must not pass unseen.
            silent_s = clock.monotonic() - self._heard_at_s
            if silent_s < QUIET_LINK_S:
                self.status = DeviceStatus(DeviceState.CONNECTED, link.name)
            else:
                state = DeviceState.CONNECTED if silent_s < DEAD_LINK_S else DeviceState.SEARCHING
                self.status = DeviceStatus(state, link.name, f"{link.name} sends no data", SILENT_FIX)
                if state is DeviceState.SEARCHING:
                    return
            with suppress(TimeoutError):
                async with asyncio.timeout(WATCH_EVERY_S):
                    await link.dropped.wait()
        problem = f"The link to {link.name} dropped"
        fix = NETWORK_DROPPED_FIX if device.on_network else DROPPED_FIX
        self.status = DeviceStatus(DeviceState.SEARCHING, link.name, problem, fix)

    def _receive(
        self, meter: Meter, on_reading: Callable[[], None], characteristic: str, data: bytes
    ) -> None:
        try:
            sample = CODECS[characteristic].parse(data).sample()
        except PacketError as error:
            log.debug("Ignored packet %s on %s: %s", data.hex(), characteristic, error)
            return
        now_s = self._heard_at_s = clock.monotonic()
        meter.feed(characteristic, sample, now_s)
        if self._controller:
            self._controller.on_trainer_reading(meter.reading(now_s), now_s)
        on_reading()


def _measures_pedalling(characteristics: list[str]) -> bool:
    """A treadmill with hand grips offers heart rate and nothing else that we read."""
    return any(uuid != HEART_RATE_MEASUREMENT for uuid in characteristics)
