"""bleak backend classes that reach simulated machines by plain calls."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NoReturn, Self, cast

from bleak.assigned_numbers import CharacteristicPropertyName
from bleak.backends.adapter import BaseBleakAdapter
from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.client import BaseBleakClient, NotifyCallback
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData, AdvertisementDataCallback, BaseBleakScanner
from bleak.backends.service import BleakGATTService, BleakGATTServiceCollection
from bleak.exc import BleakError, BleakGATTProtocolError

from devices.bike.bluetooth.backend import Backend
from devices.bike.simulated.ftms import AttError
from devices.bike.simulated.machine import ADVERTISE_EVERY_S, Machine

ATT_MTU = 23


def in_process_backend(*machines: Machine) -> Backend:
    class Scanner(_Scanner):
        in_range = machines

    return Backend(_Adapter, Scanner, _Client)


class _Adapter(BaseBleakAdapter):
    @classmethod
    async def get(cls, **_: Any) -> Self:
        return cls()

    async def get_connected_devices(self, service_uuids: frozenset[str]) -> list[BLEDevice]:
        return []  # No link outlives this process.


class _Scanner(BaseBleakScanner):
    in_range: tuple[Machine, ...]

    def __init__(
        self, callback: AdvertisementDataCallback | None, service_uuids: list[str] | None, *_: Any, **__: Any
    ) -> None:
        super().__init__(callback, service_uuids)

    async def start(self) -> None:
        self.seen_devices = {}
        self._listen()

    async def stop(self) -> None:
        self._next_listen.cancel()

    def _listen(self) -> None:
        self._next_listen = asyncio.get_running_loop().call_later(ADVERTISE_EVERY_S, self._listen)
        for machine in self.in_range:
            services = list(machine.characteristic_by_service)
            if machine.advertising and self.is_allowed_uuid(services):
                advert = AdvertisementData(machine.name, {}, {}, services, None, machine.signal_dbm, ())
                device = self.create_or_update_device(
                    machine.address, machine.address, machine.name, machine, advert
                )
                self.call_detection_callbacks(device, advert)


class _Client(BaseBleakClient):
    def __init__(self, device: BLEDevice, **options: Any) -> None:
        super().__init__(device, **options)
        self._machine: Machine = device.details
        self._on_lost = options["disconnected_callback"]

    @property
    def mtu_size(self) -> int:
        return ATT_MTU

    @property
    def is_connected(self) -> bool:
        return self.services is not None

    async def connect(self, pair: bool, **_: Any) -> None:
        if not self._machine.connect(self._on_disconnect):
            raise BleakError("the device did not answer")
        self.services = BleakGATTServiceCollection()
        handles = count()
        for service_uuid, characteristics in self._machine.gatt.items():
            service = BleakGATTService(None, next(handles), service_uuid)
            self.services.add_service(service)
            for uuid, flags in characteristics.items():
                properties = cast("list[CharacteristicPropertyName]", flags)
                self.services.add_characteristic(
                    BleakGATTCharacteristic(
                        None, next(handles), uuid, properties, lambda: ATT_MTU - 3, service
                    )
                )

    async def disconnect(self) -> None:
        if self.is_connected:
            self._machine.disconnect()

    async def start_notify(
        self, characteristic: BleakGATTCharacteristic, callback: NotifyCallback, **_: Any
    ) -> None:
        self._machine.subscribers[characteristic.uuid] = lambda data: callback(bytearray(data))

    async def stop_notify(self, characteristic: BleakGATTCharacteristic) -> None:
        self._machine.subscribers.pop(characteristic.uuid, None)

    async def read_gatt_char(self, characteristic: BleakGATTCharacteristic, **_: Any) -> bytearray:
        with self._reaching():
            return bytearray(self._machine.read(characteristic.uuid))

    async def write_gatt_char(
        self, characteristic: BleakGATTCharacteristic, data: Any, response: bool
    ) -> None:
        with self._reaching():
            self._machine.write(characteristic.uuid, bytes(data))

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        if not self.is_connected:
            raise BleakError("not connected")
        try:
            yield
        except AttError as error:
            raise BleakGATTProtocolError(error.code) from None

    def _on_disconnect(self) -> None:
        self.services = None
        if self._on_lost:
            self._on_lost()

    async def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise BleakError("the simulated machine has no pairing and no descriptors")

    pair = unpair = read_gatt_descriptor = write_gatt_descriptor = _refuse
