"""Tacx FE-C over Bluetooth: ANT+ trainer pages, each in a serial frame."""

from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from operator import xor
from typing import Any, Self

from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import MAX_PACKET_BYTES, Field

SYNC_AND_LENGTH = b"\xa4\x09"
BROADCAST, ACKNOWLEDGED = 0x4E, 0x4F
CHANNEL = 5
PAGE_STARTS_AT, PAGE_ENDS_AT = 4, 12
RESERVED = b"\xff"
NO_POWER = 0xFFF
GRADE_OFFSET_PERCENT = 200
IN_USE = 0x30
STILL_AIR_KMH = 127
NO_DRAFT = 100
# The wheel's and the gear's fields, each saying that the trainer is to keep its own.
NO_WHEEL_OFFSET, NO_WHEEL, NO_GEAR = 0xF, b"\xff", b"\x00"


class Page(IntEnum):
    TRAINER_DATA = 0x19
    RESISTANCE = 0x30
    POWER = 0x31
    WIND = 0x32
    TRACK = 0x33
    USER = 0x37


CONTROL_PAGES = (Page.RESISTANCE, Page.POWER, Page.WIND, Page.TRACK, Page.USER)
PAGE = Field(None, "page", 1)
EVENT_COUNT = Field(None, "event_count", 1)
CADENCE = Field(None, "cadence_rpm", 1, all_ones_is_unavailable=True)
ACCUMULATED_POWER = Field(None, "accumulated_power_w", 2)
POWER = Field(None, "power_w", 2)  # The top four bits are calibration flags.
RESISTANCE = Field(None, "resistance_percent", 1, steps_per_unit=2)
TARGET_POWER = Field(None, "target_power_w", 2, steps_per_unit=4)
GRADE = Field(None, "grade_percent", 2, steps_per_unit=100, all_ones_is_unavailable=True)
CW = Field(None, "cw_kg_per_m", 1, steps_per_unit=100, all_ones_is_unavailable=True)
RIDER_WEIGHT = Field(None, "rider_kg", 2, steps_per_unit=100, all_ones_is_unavailable=True)
# In the top twelve bits of its two bytes, in steps of 0.05 kg.
BIKE_WEIGHT = Field(None, "bike_kg", 2, steps_per_unit=20)
NO_BIKE_WEIGHT = 0xFFF


@dataclass(frozen=True, kw_only=True)
class FeC(Packet):
    """Trainers send many other pages between those with power. They parse, and say nothing."""

    TITLE = "Tacx FE-C"

    page: int
    event_count: int | None = None
    cadence_rpm: int | None = None
    accumulated_power_w: int | None = None
    power_w: int | None = None
    resistance_percent: float | None = None
    target_power_w: float | None = None
    grade_percent: float | None = None
    cw_kg_per_m: float | None = None
    rider_kg: float | None = None
    bike_kg: float | None = None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        # The checksum is not checked: some senders use a sum, and the link has a check of its own.
        if not PAGE_ENDS_AT <= len(data) <= MAX_PACKET_BYTES:
            raise PacketError(f"a frame has {PAGE_ENDS_AT + 1} bytes, not {len(data)}")
        if not data.startswith(SYNC_AND_LENGTH) or data[2] not in (BROADCAST, ACKNOWLEDGED):
            raise PacketError("a frame starts a4 09 4e or a4 09 4f")
        page = data[PAGE_STARTS_AT:PAGE_ENDS_AT]
        values = _read_page(page)
        unavailable = frozenset(name for name, value in values.items() if value is None)
        return cls(page=page[0], unavailable=unavailable, **values)

    def encode(self) -> bytes:
        kind = ACKNOWLEDGED if self.page in CONTROL_PAGES else BROADCAST
        frame = SYNC_AND_LENGTH + bytes([kind, CHANNEL]) + PAGE.write(self.page) + self._page_body()
        return frame + bytes([reduce(xor, frame)])

    def sample(self) -> Sample:
        return Sample(self.power_w, self.cadence_rpm)

    def _page_body(self) -> bytes:
        match self.page:
            case Page.TRAINER_DATA:
                if self.power_w is not None and not 0 <= self.power_w < NO_POWER:
                    raise PacketError(f"power_w cannot hold {self.power_w}")
                return (
                    EVENT_COUNT.write(self.event_count or 0)
                    + CADENCE.write(self.cadence_rpm)
                    + ACCUMULATED_POWER.write(self.accumulated_power_w or 0)
                    + POWER.write(NO_POWER if self.power_w is None else self.power_w)
                    + bytes([IN_USE])
                )
            case Page.RESISTANCE:
                return 6 * RESERVED + RESISTANCE.write(self.resistance_percent)
            case Page.POWER:
                return 5 * RESERVED + TARGET_POWER.write(self.target_power_w)
            case Page.TRACK:
                grade = None if self.grade_percent is None else self.grade_percent + GRADE_OFFSET_PERCENT
                return 4 * RESERVED + GRADE.write(grade) + RESERVED  # The trainer's own rolling resistance.
            case Page.WIND:
                return 4 * RESERVED + CW.write(self.cw_kg_per_m) + bytes([STILL_AIR_KMH, NO_DRAFT])
            case Page.USER:
                return RIDER_WEIGHT.write(self.rider_kg) + RESERVED + self._bike_weight() + NO_WHEEL + NO_GEAR
        return 7 * RESERVED

    def _bike_weight(self) -> bytes:
        steps = NO_BIKE_WEIGHT
        if self.bike_kg is not None:
            steps = int.from_bytes(BIKE_WEIGHT.write(self.bike_kg), "little")
            if steps >= NO_BIKE_WEIGHT:
                raise PacketError(f"bike_kg cannot hold {self.bike_kg}")
        return (steps << 4 | NO_WHEEL_OFFSET).to_bytes(2, "little")


def _read_page(page: bytes) -> dict[str, Any]:
    match page[0]:
        case Page.TRAINER_DATA:
            power_w = int.from_bytes(page[5:7], "little") & NO_POWER
            return {
                "event_count": page[1],
                "cadence_rpm": CADENCE.read(page[2:3]),
                "accumulated_power_w": ACCUMULATED_POWER.read(page[3:5]),
                "power_w": None if power_w == NO_POWER else power_w,
            }
        case Page.RESISTANCE:
            return {"resistance_percent": RESISTANCE.read(page[7:])}
        case Page.POWER:
            return {"target_power_w": TARGET_POWER.read(page[6:])}
        case Page.TRACK:
            grade = GRADE.read(page[5:7])
            return {"grade_percent": None if grade is None else round(grade - GRADE_OFFSET_PERCENT, 2)}
        case Page.WIND:
            return {"cw_kg_per_m": CW.read(page[5:6])}
        case Page.USER:
            steps = int.from_bytes(page[4:6], "little") >> 4
            bike_kg = None if steps == NO_BIKE_WEIGHT else steps / BIKE_WEIGHT.steps_per_unit
            return {"rider_kg": RIDER_WEIGHT.read(page[1:3]), "bike_kg": bike_kg}
    return {}
