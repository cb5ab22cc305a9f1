"""A remote with no radio. It stands where a simulated bike does, and can also answer a TCP socket."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from devices.bike.simulated.ftms import AttError
from devices.bike.simulated.machine import ATT_WRITE_NOT_PERMITTED, Machine
from devices.bike.uuids import REMOTE_SERVICE
from devices.remote.messages import APP_UUID, BUTTONS_UUID, BUZZ_UUID, DOWN, UP, Buttons, Kind, Status

BUZZ_BYTES = 4
APP_PARTS = 3  # Its name, its version and its buttons, each after a byte of length


@dataclass
class SimulatedRemote(Machine):
    name: str = "Simulated remote"
    address: str = "F2:00:00:00:0B:C1"
    characteristic_by_service: dict[str, str] = field(default_factory=lambda: {REMOTE_SERVICE: BUTTONS_UUID})
    battery_pct: int | None = 80
    written: list[bytes] = field(default_factory=list)

    @property
    def gatt(self) -> dict[str, dict[str, list[str]]]:
        return {REMOTE_SERVICE: {BUTTONS_UUID: ["notify"], BUZZ_UUID: ["write"], APP_UUID: ["write"]}}

    def press(self, *buttons: int) -> None:
        self.send(Buttons(tuple((button, DOWN) for button in buttons)).encode())

    def release(self, *buttons: int) -> None:
        self.send(Buttons(tuple((button, UP) for button in buttons)).encode())

    def send(self, data: bytes) -> None:
        if notify := self.subscribers.get(BUTTONS_UUID):
            notify(data)

    def write(self, uuid: str, data: bytes) -> None:
        """Raises AttError."""
        if (uuid, data[0]) not in ((BUZZ_UUID, Kind.BUZZ), (APP_UUID, Kind.APP)):
            raise AttError(ATT_WRITE_NOT_PERMITTED)
        self.written.append(data)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """For `asyncio.start_server`."""
        if not self.connect(writer.close):
            writer.close()
            return
        self.subscribers[BUTTONS_UUID] = writer.write
        self.send(Status(self.battery_pct, is_ready=True).encode())
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                self.write(*await _next_write(reader))
        if self.subscribers.get(BUTTONS_UUID) == writer.write:
            self.disconnect()


async def _next_write(reader: asyncio.StreamReader) -> tuple[str, bytes]:
    data = await reader.readexactly(2)
    if data[0] == Kind.BUZZ:
        return BUZZ_UUID, data + await reader.readexactly(BUZZ_BYTES - len(data))
    for _ in range(APP_PARTS):
        data += await reader.readexactly(1)
        data += await reader.readexactly(data[-1])
    return APP_UUID, data
