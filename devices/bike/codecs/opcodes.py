"""The shape that FTMS commands and their echoes share: one opcode, then its parameters."""

from collections.abc import Mapping
from typing import Any

from devices.bike.codecs.packet import PacketError
from devices.bike.codecs.wire import MAX_PACKET_BYTES, Field, read_fields

Parameters = Mapping[int, tuple[Field, ...]]

OPCODE = Field(None, "opcode", 1)
SIMULATION = (
    Field(None, "wind_mps", 2, steps_per_unit=1000, signed=True),
    Field(None, "grade_percent", 2, steps_per_unit=100, signed=True),
    Field(None, "crr", 1, steps_per_unit=10_000),
    Field(None, "cw_kg_per_m", 1, steps_per_unit=100),
)


def read_opcode(parameters: Parameters, data: bytes) -> dict[str, Any]:
    """A packet's constructor arguments. An opcode that is not listed has no parameters that we read."""
    if not 1 <= len(data) <= MAX_PACKET_BYTES:
        raise PacketError(f"a packet has 1 to {MAX_PACKET_BYTES} bytes, not {len(data)}")
    return read_fields((OPCODE, *parameters.get(data[0], ())), data)


def write_opcode(parameters: Parameters, opcode: int, values: Mapping[str, float | None]) -> bytes:
    fields = parameters.get(opcode, ())
    return OPCODE.write(opcode) + b"".join(field.write(values.get(field.name)) for field in fields)
