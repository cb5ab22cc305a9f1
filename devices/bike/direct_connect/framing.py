"""Frames to bytes and back. TCP keeps no boundaries, so a read may hold part of a frame, or several."""

import struct
from dataclasses import dataclass
from enum import IntEnum
from uuid import UUID

VERSION = 1
HEADER = struct.Struct(">BBBBH")
MAX_BODY_BYTES = 4096  # The longest real one is a UUID and a 512-byte value.
UUID_BYTES = 16
SUCCESS = 0


class FrameError(ValueError):
    """These bytes are not Direct Connect. Nothing marks a frame's start, so the stream is lost."""


class Kind(IntEnum):
    LIST_SERVICES = 1
    LIST_CHARACTERISTICS = 2
    READ = 3
    WRITE = 4
    SUBSCRIBE = 5
    NOTIFICATION = 6  # Indications too.


@dataclass(frozen=True, slots=True)
class Frame:
    kind: int  # Not Kind, since newer firmware sends others.
    sequence: int = 0
    code: int = SUCCESS
    body: bytes = b""

    def encode(self) -> bytes:
        _check_size(len(self.body))
        return HEADER.pack(VERSION, self.kind, self.sequence, self.code, len(self.body)) + self.body


class Deframer:
    def __init__(self) -> None:
        self._pending = bytearray()

    def feed(self, data: bytes) -> list[Frame]:
        """The frames that these bytes complete."""
        self._pending += data
        frames = []
        while len(self._pending) >= HEADER.size:
            version, kind, sequence, code, size = HEADER.unpack_from(self._pending)
            if version != VERSION:
                raise FrameError(f"version {version}, not {VERSION}")
            _check_size(size)
            end = HEADER.size + size
            if len(self._pending) < end:
                break
            frames.append(Frame(kind, sequence, code, bytes(self._pending[HEADER.size : end])))
            del self._pending[:end]
        return frames


def with_uuid(uuid: str, value: bytes = b"") -> bytes:
    return UUID(uuid).bytes + value


def split_uuid(body: bytes) -> tuple[str, bytes]:
    if len(body) < UUID_BYTES:
        raise FrameError(f"a UUID of {len(body)} bytes")
    return str(UUID(bytes=body[:UUID_BYTES])), body[UUID_BYTES:]


def listed_services(body: bytes) -> list[str]:
    return _listed(body, UUID_BYTES)


def listed_characteristics(body: bytes) -> list[str]:
    """The service comes first, and each characteristic is followed by a byte of properties."""
    return _listed(split_uuid(body)[1], UUID_BYTES + 1)


def _listed(entries: bytes, step: int) -> list[str]:
    return [split_uuid(entries[start : start + step])[0] for start in range(0, len(entries), step)]


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise FrameError(f"a frame of {size} bytes, over the limit of {MAX_BODY_BYTES}")
