"""A simulated machine behind a Direct Connect server on loopback. It shares no framing code with ours."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from functools import partial
from uuid import UUID

from zeroconf import IPVersion
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from devices.bike.simulated.ftms import AttError
from devices.bike.simulated.machine import Machine

LOOPBACK = "127.0.0.1"
SERVICE_TYPE = "_wahoo-fitness-tnp._tcp.local."
PROPERTY_BITS = {"read": 1, "write": 2, "notify": 4, "indicate": 4}
NOTIFICATION = 6
REFUSED = 5


class DirectConnectServer:
    """What is due to be sent in one turn of the loop is joined, then cut into writes of `chunk_bytes`."""

    def __init__(self, machine, chunk_bytes):
        self.machine = machine
        self.port = None
        self.answers = True
        self.connections = 0
        self._chunk_bytes = chunk_bytes
        self._outbox = bytearray()
        self._is_due = asyncio.Event()
        self._writer = None

    @property
    def address(self):
        return f"tcp://{LOOPBACK}:{self.port}"

    def send(self, data):
        if self.answers:
            self._outbox += data
            self._is_due.set()

    def reset(self):
        """End the connection with RST, not FIN."""
        self._writer.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, b"\1" + bytes(7)
        )
        self._writer.transport.abort()

    async def serve(self, reader, writer):
        if not self.machine.connect(writer.close):
            writer.close()
            return
        self.connections += 1
        self._writer = writer
        self._outbox.clear()
        sending = asyncio.create_task(self._write_out(writer))
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    header = await reader.readexactly(6)
                    assert header[0] == 1
                    self._answer(header[1], header[2], await reader.readexactly(int.from_bytes(header[4:])))
        finally:
            sending.cancel()
            if self._writer is writer:
                self.machine.disconnect()

    async def _write_out(self, writer):
        while await self._is_due.wait():
            self._is_due.clear()
            while self._outbox and not writer.is_closing():
                writer.write(bytes(self._outbox[: self._chunk_bytes]))
                del self._outbox[: self._chunk_bytes]
                await asyncio.sleep(0)  # The client reads each piece by itself.

    def _answer(self, kind, sequence, body):
        try:
            self._send_frame(kind, sequence, 0, body[:16] + self._perform(kind, body))
        except AttError:
            self._send_frame(kind, sequence, REFUSED, b"")

    def _perform(self, kind, body):
        if kind == 1:
            return b"".join(UUID(service).bytes for service in self.machine.gatt)
        uuid, value = str(UUID(bytes=body[:16])), body[16:]
        match kind:
            case 2:
                return b"".join(
                    UUID(characteristic).bytes + bytes([sum(PROPERTY_BITS[flag] for flag in flags)])
                    for characteristic, flags in self.machine.gatt[uuid].items()
                )
            case 3:
                return self.machine.read(uuid)
            case 4:
                self.machine.write(uuid, value)
            case 5 if value == b"\x01":
                self.machine.subscribers[uuid] = partial(self._notify, body[:16])
        return b""

    def _notify(self, uuid_bytes, data):
        self._send_frame(NOTIFICATION, 0, 0, uuid_bytes + data)

    def _send_frame(self, kind, sequence, code, body):
        self.send(bytes([1, kind, sequence, code]) + len(body).to_bytes(2) + body)


@asynccontextmanager
async def direct_connect(machine=None, chunk_bytes=65536, port=0):
    rig = DirectConnectServer(machine or Machine(name="Network trainer"), chunk_bytes)
    server = await asyncio.start_server(rig.serve, LOOPBACK, port)
    rig.port = server.sockets[0].getsockname()[1]
    reporting = asyncio.create_task(rig.machine.run())
    try:
        yield rig
    finally:
        reporting.cancel()
        server.close()
        rig.machine.disconnect()


def announcement(name, port, **text):
    return AsyncServiceInfo(
        SERVICE_TYPE,
        f"{name}.{SERVICE_TYPE}",
        port=port,
        parsed_addresses=[LOOPBACK],
        server=f"trainer-{port}.local.",
        properties={key.replace("_", "-"): value for key, value in text.items()},
    )


@asynccontextmanager
async def announced(rig):
    """Answer mDNS queries for the server, on loopback only."""
    services = ",".join(f"0x{uuid[4:8]}" for uuid in rig.machine.gatt)
    info = announcement(
        rig.machine.name, rig.port, ble_service_uuids=services, mac_address=rig.machine.address
    )
    async with AsyncZeroconf([LOOPBACK], ip_version=IPVersion.V4Only) as mdns:
        # Not strict: the service type is longer than DNS-SD allows.
        await (await mdns.async_register_service(info, cooperating_responders=True, strict=False))
        yield
