"""The simulated trainer behind Direct Connect on loopback, so that its packets can be sent on demand."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from devices.bike.direct_connect.framing import Deframer, Frame, Kind, split_uuid, with_uuid
from devices.bike.simulated.machine import Machine
from trainer.bus.listen import LOOPBACK

PROPERTY_BITS = {"read": 1, "write": 2, "notify": 4, "indicate": 4}


@asynccontextmanager
async def on_the_network(machine: Machine) -> AsyncIterator[str]:
    """Yields its address, as `--bike` takes it."""
    server = await asyncio.start_server(partial(_converse, machine), LOOPBACK, 0)
    try:
        yield f"tcp://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        machine.disconnect()


async def _converse(machine: Machine, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    machine.connect(writer.close)
    deframer = Deframer()
    with suppress(ConnectionError, asyncio.CancelledError):  # asyncio logs a handler that is cancelled
        while data := await reader.read(4096):
            for asked in deframer.feed(data):
                writer.write(Frame(asked.kind, asked.sequence, body=_answer(machine, asked, writer)).encode())
    machine.disconnect()


def _answer(machine: Machine, asked: Frame, writer: asyncio.StreamWriter) -> bytes:
    if asked.kind == Kind.LIST_SERVICES:
        return b"".join(map(with_uuid, machine.gatt))
    uuid, value = split_uuid(asked.body)
    match asked.kind:
        case Kind.LIST_CHARACTERISTICS:
            return with_uuid(uuid) + b"".join(
                with_uuid(each, bytes([sum(PROPERTY_BITS[flag] for flag in flags)]))
                for each, flags in machine.gatt[uuid].items()
            )
        case Kind.READ:
            return with_uuid(uuid, machine.read(uuid))
        case Kind.WRITE:
            machine.write(uuid, value)
        case Kind.SUBSCRIBE:
            machine.subscribers[uuid] = partial(_notify, writer, uuid)
    return with_uuid(uuid)


def _notify(writer: asyncio.StreamWriter, uuid: str, data: bytes) -> None:
    writer.write(Frame(Kind.NOTIFICATION, body=with_uuid(uuid, data)).encode())
