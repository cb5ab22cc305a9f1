"""One scan, shared by everything that is looking for a device, and paused while one connects."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager

from bleak import BleakAdapter, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from devices.bike.bluetooth.adverts import Adverts
from devices.bike.bluetooth.backend import Backend, release
from devices.bike.bluetooth.faults import explained
from devices.bike.discovered import ABILITY_BY_SERVICE, DiscoveredDevice, abilities_of, shown_name
from devices.bike.transport import Look

CALL_TIMEOUT_S = 10.0
MAX_HEARD = 1000  # Passing phones change their addresses all day.


class Scanner:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._turn = asyncio.Lock()
        self._scan: BleakScanner | None = None
        self._listeners: dict[object, dict[str, DiscoveredDevice]] = {}
        self._adverts: dict[str, Adverts] = {}
        self._doubted: set[str] = set()

    def handle(self, address: str) -> BLEDevice:
        """Of a device just heard. Given only an address, bleak would start a scan of its own."""
        return self._adverts[address].handle

    def doubt(self, address: str) -> None:
        """Scan for this device next time: after BlueZ crashes, bleak still lists it as connected."""
        self._doubted.add(address)

    @asynccontextmanager
    async def looking(self) -> AsyncIterator[Look]:
        heard: dict[str, DiscoveredDevice] = {}

        async def look() -> list[DiscoveredDevice]:
            async with self._turn:
                if self._scan is None:
                    await self._start()
            return list(heard.values())

        self._listeners[look] = heard
        try:
            await self._note_connected(heard)
            yield look
        finally:
            del self._listeners[look]
            if self._scan and not self._listeners:
                async with self.paused():
                    pass

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """BlueZ answers InProgress when a connect overlaps a scan or another. The next look resumes."""
        async with self._turn:
            await self._stop()
            yield

    async def _note_connected(self, heard: dict[str, DiscoveredDevice]) -> None:
        """The system keeps the link of a program that was killed, and a connected device is silent."""
        doubted, self._doubted = self._doubted, set()
        services: dict[str, list[str]] = {}
        with _explained_scan():
            async with asyncio.timeout(CALL_TIMEOUT_S):
                adapter = await BleakAdapter.get(backend=self._backend.adapter)
                for service in ABILITY_BY_SERVICE:
                    for device in await adapter.get_connected_devices([service]):
                        if device.address not in doubted:
                            services.setdefault(device.address, []).append(service)
                            self._keep_handle(device)
                            heard[device.address] = _held(device, services[device.address])

    async def _start(self) -> None:
        try:
            with _explained_scan():
                # No service filter: some bikes advertise none and can be chosen only by name or address.
                self._scan = BleakScanner(self._on_advert, backend=self._backend.scanner)
                await _start_for_sure(self._scan)
        except BaseException:
            await self._stop()
            raise

    async def _stop(self) -> None:
        scan, self._scan = self._scan, None
        if scan:
            await release(scan.stop)

    def _on_advert(self, device: BLEDevice, advert: AdvertisementData) -> None:
        nearby = self._keep_handle(device).on_advert(advert)
        for heard in self._listeners.values():
            heard[device.address] = nearby

    def _keep_handle(self, device: BLEDevice) -> Adverts:
        adverts = self._adverts.pop(device.address, Adverts(device))
        adverts.handle, self._adverts[device.address] = device, adverts
        if len(self._adverts) > MAX_HEARD:
            del self._adverts[next(iter(self._adverts))]
        return adverts


async def _start_for_sure(scan: BleakScanner) -> None:
    """bleak cannot stop a scan whose start was cancelled after BlueZ had begun it."""
    starting = asyncio.ensure_future(scan.start())
    try:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            await asyncio.shield(starting)
    finally:
        if not starting.done():
            await release(lambda: starting)


def _held(device: BLEDevice, services: list[str]) -> DiscoveredDevice:
    return DiscoveredDevice(
        shown_name(device.name, device.address), device.address, None, abilities_of(services)
    )


def _explained_scan() -> AbstractContextManager[None]:
    fix = "Switch Bluetooth off and on, or run `sudo systemctl restart bluetooth`"
    return explained("The Bluetooth scan failed", fix)
