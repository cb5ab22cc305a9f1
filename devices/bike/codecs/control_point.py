"""FTMS Control Point, 0x2AD9: the requests that are written to it and the replies that it indicates."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Self

from devices.bike.codecs.opcodes import SIMULATION, Parameters, read_opcode, write_opcode
from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import Field

REPLY = 0x80
ONE_BYTE_LEVEL = Field(None, "level", 1, steps_per_unit=10)
MAX_ONE_BYTE_LEVEL = 25.5


class Opcode(IntEnum):
    REQUEST_CONTROL = 0x00
    RESET = 0x01
    RESISTANCE = 0x04
    POWER = 0x05
    START = 0x07
    STOP = 0x08
    SIMULATION = 0x11
    SPIN_DOWN = 0x13


class Result(IntEnum):
    SUCCESS = 1
    NOT_SUPPORTED = 2
    INVALID_PARAMETER = 3
    FAILED = 4
    NOT_PERMITTED = 5


class StopKind(IntEnum):
    STOP = 1
    PAUSE = 2


PARAMETERS: Parameters = {
    Opcode.RESISTANCE: (Field(None, "level", 2, steps_per_unit=10, signed=True),),
    Opcode.POWER: (Field(None, "target_power_w", 2, signed=True),),
    Opcode.STOP: (Field(None, "stop_kind", 1),),
    Opcode.SIMULATION: SIMULATION,
    Opcode.SPIN_DOWN: (Field(None, "spin_down", 1),),
}
REPLY_PARAMETERS: Parameters = {REPLY: (Field(None, "request_opcode", 1), Field(None, "result", 1))}


@dataclass(frozen=True, kw_only=True)
class Command(Packet):
    """A request, or the status that echoes it: the same parameters under different opcodes."""

    PARAMETERS: ClassVar[Parameters]
    RESISTANCE_OPCODE: ClassVar[int]

    opcode: int
    level: float | None = None
    one_byte_level: bool | None = None
    target_power_w: int | None = None
    stop_kind: int | None = None
    wind_mps: float | None = None
    grade_percent: float | None = None
    crr: float | None = None
    cw_kg_per_m: float | None = None
    spin_down: int | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        if len(data) == 2 and data[0] == cls.RESISTANCE_OPCODE:
            return cls(one_byte_level=True, **read_opcode(cls._first_edition(), data))
        return cls(**read_opcode(cls.PARAMETERS, data))

    def encode(self) -> bytes:
        parameters = self._first_edition() if self.one_byte_level else self.PARAMETERS
        return write_opcode(parameters, self.opcode, self.carried())

    @classmethod
    def _first_edition(cls) -> Parameters:
        """FTMS 1.0 gave the level one byte and an erratum two. Bikes of both kinds are sold."""
        return {cls.RESISTANCE_OPCODE: (ONE_BYTE_LEVEL,)}

    def sample(self) -> Sample:
        return Sample()


class ControlRequest(Command):
    TITLE = "Fitness Machine Control Point request"
    PARAMETERS = PARAMETERS
    RESISTANCE_OPCODE = Opcode.RESISTANCE


@dataclass(frozen=True, kw_only=True)
class ControlReply(Packet):
    """The codes are plain integers, since firmware may use ones that `Opcode` and `Result` do not list."""

    TITLE = "Fitness Machine Control Point reply"

    request_opcode: int
    result: int

    @classmethod
    def parse(cls, data: bytes) -> Self:
        values = read_opcode(REPLY_PARAMETERS, data)
        if values["opcode"] != REPLY or values["truncated"]:
            raise PacketError("a reply is 80, the request's opcode and a result")
        return cls(request_opcode=values["request_opcode"], result=values["result"])

    def encode(self) -> bytes:
        return write_opcode(REPLY_PARAMETERS, REPLY, self.carried())

    def sample(self) -> Sample:
        return Sample()
