"""What an FTMS machine says it can do: Feature 0x2ACC, and the ranges 0x2AD6 and 0x2AD8."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import MAX_PACKET_BYTES, Field, read_fields

BITS = range(32)
FEATURE_WORDS = (Field(None, "machine_bits", 4), Field(None, "target_bits", 4))
POWER_RANGE = (
    Field(None, "min_w", 2, signed=True),
    Field(None, "max_w", 2, signed=True),
    Field(None, "step_w", 2),
)
LEVEL_RANGE = (
    Field(None, "min_level", 2, steps_per_unit=10, signed=True),
    Field(None, "max_level", 2, steps_per_unit=10, signed=True),
    Field(None, "step_level", 2, steps_per_unit=10),
)
# The later GATT supplement gives whole levels, in a byte each.
SHORT_LEVEL_RANGE = tuple(Field(None, field.name, 1) for field in LEVEL_RANGE)


class Measures(IntEnum):
    CADENCE = 1
    RESISTANCE = 7
    HEART_RATE = 10
    POWER = 14


class Target(IntEnum):
    RESISTANCE = 2
    POWER = 3
    SIMULATION = 13
    SPIN_DOWN = 15


@dataclass(frozen=True, kw_only=True)
class Features(Packet):
    """The numbers of the bits that are set: see `Measures` and `Target`."""

    TITLE = "Fitness Machine Feature"

    machine_bits: tuple[int, ...]
    target_bits: tuple[int, ...]

    @classmethod
    def parse(cls, data: bytes) -> Self:
        words = _read_whole(FEATURE_WORDS, data)
        machine, target = (tuple(bit for bit in BITS if words[f.name] >> bit & 1) for f in FEATURE_WORDS)
        return cls(machine_bits=machine, target_bits=target)

    def encode(self) -> bytes:
        words = (self.machine_bits, self.target_bits)
        if any(bit not in BITS for bits in words for bit in bits):
            raise PacketError("feature bits run from 0 to 31")
        return b"".join(sum({1 << bit for bit in bits}).to_bytes(4, "little") for bits in words)

    def sample(self) -> Sample:
        return Sample()


@dataclass(frozen=True, kw_only=True)
class PowerRange(Packet):
    TITLE = "Supported Power Range"

    min_w: int
    max_w: int
    step_w: int

    @classmethod
    def parse(cls, data: bytes) -> Self:
        return cls(**_read_whole(POWER_RANGE, data))

    def encode(self) -> bytes:
        return _write_whole(POWER_RANGE, self)

    def sample(self) -> Sample:
        return Sample()


@dataclass(frozen=True, kw_only=True)
class LevelRange(Packet):
    TITLE = "Supported Resistance Level Range"

    min_level: float
    max_level: float
    step_level: float
    short_form: bool | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        if len(data) == len(SHORT_LEVEL_RANGE):
            return cls(short_form=True, **_read_whole(SHORT_LEVEL_RANGE, data))
        return cls(**_read_whole(LEVEL_RANGE, data))

    def encode(self) -> bytes:
        return _write_whole(SHORT_LEVEL_RANGE if self.short_form else LEVEL_RANGE, self)

    def sample(self) -> Sample:
        return Sample()


def _read_whole(fields: tuple[Field, ...], data: bytes) -> dict[str, Any]:
    """Part of a range is of no use, so a cut is an error here."""
    size = sum(field.size for field in fields)
    if not size <= len(data) <= MAX_PACKET_BYTES:
        raise PacketError(f"the value takes {size} bytes, not {len(data)}")
    return read_fields(fields, data)


def _write_whole(fields: tuple[Field, ...], packet: Packet) -> bytes:
    return b"".join(field.write(getattr(packet, field.name)) for field in fields)
