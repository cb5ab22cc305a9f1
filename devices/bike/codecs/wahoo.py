"""The control point of Wahoo trainers from before FTMS. Wahoo does not publish it; open-source apps agree."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from devices.bike.codecs.opcodes import Parameters, read_opcode, write_opcode
from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import MAX_PACKET_BYTES, Field

UNLOCK_KEY = 0xFCEE
SUCCESS = 1
NO_BRAKE = 16383
FLAT = 32768


class Opcode(IntEnum):
    UNLOCK = 0x20
    RESISTANCE = 0x40
    POWER = 0x42
    SIMULATION = 0x43
    AIR = 0x45
    GRADE = 0x46


CW = Field(None, "cw_kg_per_m", 2, steps_per_unit=1000)
PARAMETERS: Parameters = {
    Opcode.UNLOCK: (Field(None, "key", 2),),
    Opcode.RESISTANCE: (Field(None, "ease", 2, steps_per_unit=NO_BRAKE),),
    Opcode.POWER: (Field(None, "target_power_w", 2),),
    Opcode.SIMULATION: (
        Field(None, "weight_kg", 2, steps_per_unit=100),
        Field(None, "crr", 2, steps_per_unit=10_000),
        CW,
    ),
    Opcode.AIR: (CW,),
    Opcode.GRADE: (Field(None, "rise_plus_one", 2, steps_per_unit=FLAT),),
}


@dataclass(frozen=True, kw_only=True)
class WahooRequest(Packet):
    TITLE = "Wahoo trainer request"

    opcode: int
    key: int | None = None
    ease: float | None = None  # 1 is no brake, and 0 is all of it.
    target_power_w: int | None = None
    weight_kg: float | None = None
    crr: float | None = None
    cw_kg_per_m: float | None = None
    rise_plus_one: float | None = None  # 1.05 is a 5% climb.

    @classmethod
    def parse(cls, data: bytes) -> Self:
        return cls(**read_opcode(PARAMETERS, data))

    def encode(self) -> bytes:
        return write_opcode(PARAMETERS, self.opcode, self.carried())

    def sample(self) -> Sample:
        return Sample()


@dataclass(frozen=True, kw_only=True)
class WahooReply(Packet):
    """An echo of the parameters may follow."""

    TITLE = "Wahoo trainer reply"

    result: int
    request_opcode: int

    @classmethod
    def parse(cls, data: bytes) -> Self:
        if not 2 <= len(data) <= MAX_PACKET_BYTES:
            raise PacketError("a reply is a result and the request's opcode")
        return cls(result=data[0], request_opcode=data[1])

    def encode(self) -> bytes:
        return b"".join(Field(None, name, 1).write(value) for name, value in self.carried().items())

    def sample(self) -> Sample:
        return Sample()
