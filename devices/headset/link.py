"""What the daemon and its own headset process send each other down their two pipes."""

import pickle
import struct
from dataclasses import dataclass
from typing import IO, cast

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


def write(pipe: IO[bytes], message: Order | Report) -> None:
    body = pickle.dumps(message)
    pipe.write(_LENGTH.pack(len(body)) + body)
    pipe.flush()


def read_report(pipe: IO[bytes]) -> Report:
    """Raises EOFError once the child has gone."""
    return cast(Report, _read(pipe))


def read_order(pipe: IO[bytes]) -> Order:
    """Raises EOFError once the daemon has gone."""
    return cast(Order, _read(pipe))


def _read(pipe: IO[bytes]) -> object:
    (length,) = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
    return pickle.loads(_read_exactly(pipe, length))


def _read_exactly(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data
