"""Choosing which device to connect to."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from bleak import BleakAdapter, BleakScanner
from bleak.backends.adapter import BaseBleakAdapter
from bleak.backends.client import BaseBleakClient
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData, BaseBleakScanner

from devices.bike import uuids
from devices.bike.bluetooth.faults import explained, one_line
from devices.bike.transport import LinkError
from devices.status import DeviceState

BIKE_SERVICES = (uuids.FITNESS_MACHINE_SERVICE, uuids.CYCLING_POWER_SERVICE)
SCAN_S = 5.0
COMPARE_SIGNALS_S = 1.0  # Long enough for every bike in range to advertise once.
CALL_TIMEOUT_S = 10.0
RELEASE_TIMEOUT_S = 2.0
MAX_NAMES_SHOWN = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Backend:
    """The classes for bleak's `backend=`. None is the platform's own."""

    adapter: type[BaseBleakAdapter] | None = None
    scanner: type[BaseBleakScanner] | None = None
    client: type[BaseBleakClient] | None = None


@dataclass(frozen=True, slots=True)
class _Sighting:
    device: BLEDevice
    signal_dbm: int
    is_bike: bool


def label(device: BLEDevice) -> str:
    return one_line(device.name or "") or device.address


async def release(close: Callable[[], Awaitable[None]]) -> None:
    """Stop a scan or a link. That must neither hang a shutdown nor hide the error which led to it."""
    try:
        async with asyncio.timeout(RELEASE_TIMEOUT_S):
            await close()
    except Exception:
        log.debug("Bluetooth did not let go cleanly", exc_info=True)


class Search:
    def __init__(self, wanted: str | None, backend: Backend) -> None:
        self._wanted = wanted
        self._backend = backend
        self._kept: BLEDevice | None = None
        self._passed_over: set[str] = set()
        self._must_scan = False

    def keep(self, device: BLEDevice) -> None:
        """From now on take only this bike, so that a drop never lands the rider on a neighbour's."""
        self._kept, self._must_scan = device, False

    def pass_over(self, device: BLEDevice) -> None:
        """Try the other candidates first: rowers and treadmills advertise the same service as bikes."""
        self._passed_over.add(device.address)

    async def find(self) -> BLEDevice:
        with explained("The Bluetooth scan failed", "Run `sudo systemctl restart bluetooth`"):
            device = None if self._must_scan else await self._already_connected()
            # If that link turns out dead, scan next: after BlueZ crashes, bleak still lists it as connected.
            self._must_scan = device is not None
            return device or await self._scan()

    async def _already_connected(self) -> BLEDevice | None:
        """The system keeps the link of a program that was killed, and a connected bike does not advertise."""
        async with asyncio.timeout(CALL_TIMEOUT_S):
            adapter = await BleakAdapter.get(backend=self._backend.adapter)
            devices = await adapter.get_connected_devices(list(BIKE_SERVICES))
        return next((device for device in devices if self._accepts(device, is_bike=True)), None)

    async def _scan(self) -> BLEDevice:
        heard: dict[str, _Sighting] = {}
        found = asyncio.Event()

        def on_advert(device: BLEDevice, advert: AdvertisementData) -> None:
            is_bike = any(
                uuid in advert.service_uuids or uuid in advert.service_data for uuid in BIKE_SERVICES
            )
            heard[device.address] = _Sighting(device, advert.rssi, is_bike)
            if self._accepts(device, is_bike):
                found.set()

        # No service filter: some bikes advertise none and can be chosen only by name or address.
        async with _scanning(BleakScanner(on_advert, backend=self._backend.scanner)):
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_S):
                    await found.wait()
            if found.is_set() and not (self._kept or self._wanted):
                await asyncio.sleep(COMPARE_SIGNALS_S)
        nearest_first = sorted(heard.values(), key=lambda sighting: -sighting.signal_dbm)
        for sighting in nearest_first:
            if self._accepts(sighting.device, sighting.is_bike):
                return sighting.device
        bikes = [s.device for s in nearest_first if s.is_bike and s.device.address not in self._passed_over]
        self._passed_over.clear()
        raise self._not_found(bikes)

    def _accepts(self, device: BLEDevice, is_bike: bool) -> bool:
        if self._kept:
            return device.address == self._kept.address
        if self._wanted:
            # The whole name, since "Bike 1" must not take "Bike 12".
            return _folded(self._wanted) in (_folded(device.address), _folded(label(device)))
        return is_bike and device.address not in self._passed_over

    def _not_found(self, other_bikes: list[BLEDevice]) -> LinkError:
        wanted = label(self._kept) if self._kept else one_line(self._wanted or "")
        problem = f'The bike "{wanted}" was not found' if wanted else "No bike was found"
        fix = "Switch it on, pedal to wake it, and close any other app that is connected to it"
        if other_bikes:
            names = sorted(label(device) for device in other_bikes[:MAX_NAMES_SHOWN])
            fix += f", or choose one in range with --bike: {', '.join(names)}"
        return LinkError(problem, fix, DeviceState.SEARCHING)


@asynccontextmanager
async def _scanning(scanner: BleakScanner) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            await scanner.start()
        yield
    finally:
        await release(scanner.stop)


def _folded(name_or_address: str) -> str:
    return one_line(name_or_address).casefold().replace("-", ":")
