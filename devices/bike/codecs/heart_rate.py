"""Heart Rate Measurement, 0x2A37."""

from dataclasses import dataclass, replace
from typing import Self

from devices.bike.codecs.packet import Packet, PacketError, Sample
from devices.bike.codecs.wire import Field, read_fields, split_flags

WIDE_RATE = 1 << 0
CONTACT_DETECTED = 1 << 1
CONTACT_SUPPORTED = 1 << 2
HAS_ENERGY = 1 << 3
HAS_INTERVALS = 1 << 4

RATE = Field(None, "heart_rate_bpm", 1)
TWO_BYTE_RATE = replace(RATE, size=2)
ENERGY = Field(3, "energy_kj", 2)
INTERVAL = Field(4, "rr_s", 2, steps_per_unit=1024)


@dataclass(frozen=True, kw_only=True)
class HeartRate(Packet):
    TITLE = "Heart Rate Measurement"

    heart_rate_bpm: int
    contact: bool | None = None  # None if the strap cannot tell.
    energy_kj: int | None = None
    rr_s: tuple[float, ...] = ()

    @classmethod
    def parse(cls, data: bytes) -> Self:
        flags, body = split_flags(data, flags_bytes=1)
        fields = [TWO_BYTE_RATE if flags & WIDE_RATE else RATE, *([ENERGY] if flags & HAS_ENERGY else [])]
        values = read_fields(fields, body)
        if RATE.name not in values:
            raise PacketError("the heart rate is cut off")
        intervals = body[sum(field.size for field in fields) :] if flags & HAS_INTERVALS else b""
        starts = range(0, len(intervals) - 1, INTERVAL.size)
        values["rr_s"] = tuple(INTERVAL.read(intervals[start : start + INTERVAL.size]) for start in starts)
        values["truncated"] |= bool(len(intervals) % INTERVAL.size)
        return cls(contact=bool(flags & CONTACT_DETECTED) if flags & CONTACT_SUPPORTED else None, **values)

    def encode(self) -> bytes:
        wide = self.heart_rate_bpm > 0xFF
        flags = WIDE_RATE * wide | HAS_INTERVALS * bool(self.rr_s)
        body = (TWO_BYTE_RATE if wide else RATE).write(self.heart_rate_bpm)
        if self.contact is not None:
            flags |= CONTACT_SUPPORTED | CONTACT_DETECTED * self.contact
        if self.energy_kj is not None:
            flags |= HAS_ENERGY
            body += ENERGY.write(self.energy_kj)
        return bytes([flags]) + body + b"".join(map(INTERVAL.write, self.rr_s))

    def sample(self) -> Sample:
        # Off the skin, a strap goes on sending its last rate.
        return Sample(heart_rate_bpm=0 if self.contact is False else self.heart_rate_bpm)
