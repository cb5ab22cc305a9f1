"""The shape that GATT measurements share: flag bits, then the fields that they announce."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from devices.bike.codecs.packet import PacketError

FLAGS_BYTES = 2
MAX_PACKET_BYTES = 512  # The longest value that ATT allows.


@dataclass(frozen=True, slots=True)
class Field:
    """A little-endian integer. `bit` is the flag that announces it; with None it is always there."""

    bit: int | None
    name: str
    size: int
    steps_per_unit: int = 1
    signed: bool = False
    all_ones_is_unavailable: bool = False

    def read(self, data: bytes) -> float | None:
        if self.all_ones_is_unavailable and data == b"\xff" * self.size:
            return None
        steps = int.from_bytes(data, "little", signed=self.signed)
        return steps if self.steps_per_unit == 1 else steps / self.steps_per_unit

    def write(self, value: float | None) -> bytes:
        if value is None:
            if self.all_ones_is_unavailable:
                return b"\xff" * self.size
            raise PacketError(f"{self.name} is missing")
        try:
            data = round(value * self.steps_per_unit).to_bytes(self.size, "little", signed=self.signed)
        except (OverflowError, ValueError):
            raise PacketError(f"{self.name} cannot hold {value}") from None
        if self.read(data) is None:
            raise PacketError(f'{self.name} cannot hold {value}, which means "not available"')
        return data


def split_flags(data: bytes, flags_bytes: int = FLAGS_BYTES) -> tuple[int, bytes]:
    if not flags_bytes <= len(data) <= MAX_PACKET_BYTES:
        raise PacketError(f"a packet has {flags_bytes} to {MAX_PACKET_BYTES} bytes, not {len(data)}")
    return int.from_bytes(data[:flags_bytes], "little"), data[flags_bytes:]


def announced(layout: Iterable[Field], flags: int) -> list[Field]:
    return [field for field in layout if field.bit is None or flags >> field.bit & 1]


def read_fields(fields: Iterable[Field], body: bytes) -> dict[str, Any]:
    """A packet's constructor arguments. Whole fields before a cut are kept; trailing bytes are ignored."""
    values: dict[str, float | None] = {}
    end = 0
    for field in fields:
        start, end = end, end + field.size
        if end <= len(body):
            values[field.name] = field.read(body[start:end])
    unavailable = frozenset(name for name, value in values.items() if value is None)
    return {**values, "truncated": end > len(body), "unavailable": unavailable}


def write_fields(
    layout: tuple[Field, ...],
    values: Mapping[str, float | None],
    inverted: int = 0,
    flags_bytes: int = FLAGS_BYTES,
) -> bytes:
    """Flags and fields. The flag bits in `inverted` announce their field by being clear."""
    flags = sum({1 << field.bit for field in layout if field.bit is not None and field.name in values})
    body = b"".join(field.write(values.get(field.name)) for field in announced(layout, flags))
    return (flags ^ inverted).to_bytes(flags_bytes, "little") + body
