"""FTMS Indoor Bike Data, 0x2AD2."""

from dataclasses import dataclass, replace
from typing import Self

from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import Field, announced, read_fields, split_flags, write_fields

MORE_DATA = 1 << 0  # The one inverted flag: speed is there when it is clear.
AVERAGE_SPEED = 1 << 1
CADENCE = 1 << 2
AVERAGE_CADENCE = 1 << 3

SPEED_STEPS_PER_MPS = 360  # One step is 0.01 km/h.
RESISTANCE = Field(5, "resistance_raw", 2, signed=True)
ONE_BYTE_RESISTANCE = replace(RESISTANCE, size=1, signed=False)

LAYOUT = (
    Field(0, "speed_mps", 2, SPEED_STEPS_PER_MPS),
    Field(1, "avg_speed_mps", 2, SPEED_STEPS_PER_MPS),
    Field(2, "cadence_rpm", 2, steps_per_unit=2),
    Field(3, "avg_cadence_rpm", 2, steps_per_unit=2),
    Field(4, "distance_m", 3),
    RESISTANCE,
    Field(6, "power_w", 2, signed=True),
    Field(7, "avg_power_w", 2, signed=True),
    Field(8, "energy_kcal", 2, all_ones_is_unavailable=True),
    Field(8, "energy_kcal_per_h", 2, all_ones_is_unavailable=True),
    Field(8, "energy_kcal_per_min", 1, all_ones_is_unavailable=True),
    Field(9, "heart_rate_bpm", 1),
    Field(10, "metabolic_equivalent", 1, steps_per_unit=10),
    Field(11, "elapsed_s", 2),
    Field(12, "remaining_s", 2),
)


@dataclass(frozen=True, kw_only=True)
class IndoorBikeData(Packet):
    TITLE = "Indoor Bike Data"

    more_data: bool = False
    speed_mps: float | None = None
    avg_speed_mps: float | None = None
    cadence_rpm: float | None = None
    avg_cadence_rpm: float | None = None
    distance_m: int | None = None
    resistance_raw: int | None = None
    power_w: int | None = None
    avg_power_w: int | None = None
    energy_kcal: int | None = None
    energy_kcal_per_h: int | None = None
    energy_kcal_per_min: int | None = None
    heart_rate_bpm: int | None = None
    metabolic_equivalent: float | None = None
    elapsed_s: int | None = None
    remaining_s: int | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        flags, body = split_flags(data)
        fields = _fields_as_sent(flags ^ MORE_DATA, len(body))
        return cls(more_data=bool(flags & MORE_DATA), **read_fields(fields, body))

    def encode(self) -> bytes:
        if self.more_data == (self.speed_mps is not None):
            raise PacketError("a packet has either speed_mps or more_data")
        return write_fields(LAYOUT, self.carried(), inverted=MORE_DATA)

    def sample(self) -> Sample:
        return Sample(self.power_w, self.cadence_rpm, self.heart_rate_bpm, speed_mps=self.speed_mps)


def _fields_as_sent(flags: int, body_bytes: int) -> list[Field]:
    """The announced fields, corrected where the length shows that the flags are not the whole truth."""
    fields = announced(LAYOUT, flags)
    spare_bytes = body_bytes - sum(field.size for field in fields)
    averages = AVERAGE_SPEED | AVERAGE_CADENCE
    if spare_bytes == 2 and flags & (averages | CADENCE) == averages:
        # Life Fitness sends cadence unannounced; read by the flags, the resistance level lands in power.
        return announced(LAYOUT, flags | CADENCE)
    if spare_bytes == -1:
        # Resistance has two bytes in FTMS 1.0 and one in the later GATT supplement.
        return [ONE_BYTE_RESISTANCE if field is RESISTANCE else field for field in fields]
    return fields
