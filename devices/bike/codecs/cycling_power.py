"""Cycling Power Measurement, 0x2A63."""

from dataclasses import dataclass
from typing import Self

from devices.bike.codecs.packet import Packet, PacketError, Revolutions, Sample
from devices.bike.codecs.wire import Field, announced, read_fields, split_flags, write_fields

CRANK_COUNT_WRAPS_AT = 2**16
CRANK_EVENT_WRAPS_AT_S = 64
WHEEL_COUNT_WRAPS_AT = 2**32
WHEEL_EVENT_WRAPS_AT_S = 32

# Bits 1, 3 and 12 qualify other fields and add no bytes.
LAYOUT = (
    Field(None, "power_w", 2, signed=True),
    Field(0, "balance_percent", 1, steps_per_unit=2, all_ones_is_unavailable=True),
    Field(2, "accumulated_torque_nm", 2, steps_per_unit=32),
    Field(4, "wheel_revs", 4),
    Field(4, "wheel_event_s", 2, steps_per_unit=2048),
    Field(5, "crank_revs", 2),
    Field(5, "crank_event_s", 2, steps_per_unit=1024),
    Field(6, "max_force_n", 2, signed=True),
    Field(6, "min_force_n", 2, signed=True),
    Field(7, "max_torque_nm", 2, steps_per_unit=32, signed=True),
    Field(7, "min_torque_nm", 2, steps_per_unit=32, signed=True),
    Field(8, "extreme_angles_raw", 3),
    Field(9, "top_dead_spot_deg", 2),
    Field(10, "bottom_dead_spot_deg", 2),
    Field(11, "accumulated_energy_kj", 2),
)


@dataclass(frozen=True, kw_only=True)
class CyclingPower(Packet):
    TITLE = "Cycling Power Measurement"

    power_w: int
    balance_percent: float | None = None
    accumulated_torque_nm: float | None = None
    wheel_revs: int | None = None
    wheel_event_s: float | None = None
    crank_revs: int | None = None
    crank_event_s: float | None = None
    max_force_n: int | None = None
    min_force_n: int | None = None
    max_torque_nm: float | None = None
    min_torque_nm: float | None = None
    extreme_angles_raw: int | None = None
    top_dead_spot_deg: int | None = None
    bottom_dead_spot_deg: int | None = None
    accumulated_energy_kj: int | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        flags, body = split_flags(data)
        values = read_fields(announced(LAYOUT, flags), body)
        if "power_w" not in values:
            raise PacketError(f"flags and power take 4 bytes, not {len(data)}")
        return cls(**values)

    def encode(self) -> bytes:
        return write_fields(LAYOUT, self.carried())

    def sample(self) -> Sample:
        crank = wheel = None
        if self.crank_revs is not None and self.crank_event_s is not None:
            crank = Revolutions(
                self.crank_revs, self.crank_event_s, CRANK_COUNT_WRAPS_AT, CRANK_EVENT_WRAPS_AT_S
            )
        if self.wheel_revs is not None and self.wheel_event_s is not None:
            wheel = Revolutions(
                self.wheel_revs, self.wheel_event_s, WHEEL_COUNT_WRAPS_AT, WHEEL_EVENT_WRAPS_AT_S
            )
        return Sample(self.power_w, crank=crank, wheel=wheel)
