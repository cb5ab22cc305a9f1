"""What the daemon and its own headset process send each other down their two pipes."""

import asyncio
import pickle
import struct
from dataclasses import dataclass
from typing import BinaryIO, cast

from devices.headset.interface import Buzz, HeadsetState
from devices.status import DeviceStatus

_LENGTH = struct.Struct("<I")


@dataclass(frozen=True, slots=True)
class Recentre:
    """Take forward from the next frame."""


Order = Buzz | Recentre | bytes  # bytes are a scene


@dataclass(frozen=True, slots=True)
class Report:
    """Sent on every pass of the child's loop, so it is also the sign of life."""

    status: DeviceStatus
    state: HeadsetState | None = None


def encode(message: Order | Report) -> bytes:
    body = pickle.dumps(message)
    return _LENGTH.pack(len(body)) + body


async def read_report(pipe: asyncio.StreamReader) -> Report:
    """Raises EOFError once the child has gone."""
    (length,) = _LENGTH.unpack(await pipe.readexactly(_LENGTH.size))
    return cast(Report, pickle.loads(await pipe.readexactly(length)))


def read_order(pipe: BinaryIO) -> Order:
    """Raises EOFError once the daemon has gone."""
    (length,) = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
    return cast(Order, pickle.loads(_read_exactly(pipe, length)))


def _read_exactly(pipe: BinaryIO, size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data
