"""FTMS Fitness Machine Status, 0x2ADA: what changed on the machine, and who changed it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from devices.bike.codecs.control_point import ONE_BYTE_LEVEL, PARAMETERS, Opcode
from devices.bike.codecs.opcodes import Parameters, read_opcode, write_opcode
from devices.bike.codecs.packet import Packet, Sample


class Change(IntEnum):
    RESET = 0x01
    STOPPED = 0x02
    SAFETY_KEY = 0x03
    STARTED = 0x04
    RESISTANCE = 0x07
    POWER = 0x08
    SIMULATION = 0x12
    SPIN_DOWN = 0x14
    CONTROL_LOST = 0xFF


ECHOES: Parameters = {
    Change.STOPPED: PARAMETERS[Opcode.STOP],
    Change.RESISTANCE: PARAMETERS[Opcode.RESISTANCE],
    Change.POWER: PARAMETERS[Opcode.POWER],
    Change.SIMULATION: PARAMETERS[Opcode.SIMULATION],
    Change.SPIN_DOWN: PARAMETERS[Opcode.SPIN_DOWN],
}
FIRST_EDITION: Parameters = {Change.RESISTANCE: (ONE_BYTE_LEVEL,)}


@dataclass(frozen=True, kw_only=True)
class MachineStatus(Packet):
    TITLE = "Fitness Machine Status"

    opcode: int
    stop_kind: int | None = None
    level: float | None = None
    one_byte_level: bool | None = None
    target_power_w: int | None = None
    wind_mps: float | None = None
    grade_percent: float | None = None
    crr: float | None = None
    cw_kg_per_m: float | None = None
    spin_down: int | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        if len(data) == 2 and data[0] == Change.RESISTANCE:
            return cls(one_byte_level=True, **read_opcode(FIRST_EDITION, data))
        return cls(**read_opcode(ECHOES, data))

    def encode(self) -> bytes:
        return write_opcode(FIRST_EDITION if self.one_byte_level else ECHOES, self.opcode, self.carried())

    def sample(self) -> Sample:
        return Sample()
