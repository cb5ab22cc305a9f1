"""From samples to the reading: what is believable, what is still fresh, and which source to trust."""

import math
from collections import deque
from collections.abc import Iterable

from devices.bike.codecs.packet import Revolutions, Sample
from devices.bike.interface import BikeReading
from devices.bike.revolutions import MAX_CADENCE_RPM, RevolutionRate

MAX_POWER_W = 3000
HEART_RATES_BPM = range(20, 251)
FRESH_FOR_S = 3.0
SLOWEST_REPORT_S = 5.0  # A longer gap is an outage, not a console's pace.
FRESH_FOR_REPORTS = 1.5


class _Metric:
    """One value from one source, with its own age: many bikes split a record over several packets."""

    def __init__(self) -> None:
        self.has_moved = False
        self._value: float | None = None
        self._heard_at_s = -math.inf
        self._gaps_s = deque([0.0, 0.0], maxlen=2)

    def set(self, value: float | None, now_s: float) -> None:
        if now_s - self._heard_at_s <= SLOWEST_REPORT_S:
            self._gaps_s.append(now_s - self._heard_at_s)
        self._value, self._heard_at_s = value, now_s
        self.has_moved |= bool(value)

    def is_fresh(self, now_s: float) -> bool:
        # The shorter of two gaps, so that one dropout does not pass for a slow console.
        return now_s - self._heard_at_s < max(FRESH_FOR_S, FRESH_FOR_REPORTS * min(self._gaps_s))

    def get(self, now_s: float) -> float | None:
        return self._value if self.is_fresh(now_s) else None


class _CrankCadence(_Metric):
    """Cadence worked out from crank events, which can fall to 0 between packets."""

    def __init__(self) -> None:
        super().__init__()
        self._rate = RevolutionRate(MAX_CADENCE_RPM)

    def turn(self, crank: Revolutions, now_s: float) -> None:
        self._rate.update(crank, now_s)
        self.set(self._rate.rpm(now_s), now_s)

    def get(self, now_s: float) -> float | None:
        return self._rate.rpm(now_s) if self.is_fresh(now_s) else None


class _Source:
    def __init__(self) -> None:
        self.power = _Metric()
        self.cadence = _Metric()
        self.crank_cadence = _CrankCadence()
        self.heart_rate = _Metric()

    def feed(self, sample: Sample, now_s: float) -> None:
        if sample.power_w is not None and abs(sample.power_w) <= MAX_POWER_W:
            self.power.set(max(sample.power_w, 0), now_s)  # Back-pedalling reads a few watts below zero.
        if sample.cadence_rpm is not None and sample.cadence_rpm <= MAX_CADENCE_RPM:
            self.cadence.set(sample.cadence_rpm, now_s)
        if sample.crank is not None:
            self.crank_cadence.turn(sample.crank, now_s)
        if (bpm := sample.heart_rate_bpm) is not None:
            self.heart_rate.set(bpm if bpm in HEART_RATES_BPM else None, now_s)  # No strap reads 0 or 255.


class Meter:
    """The cleaned reading of some sources, given in order of preference."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._sources = {name: _Source() for name in sources}

    def feed(self, source: str, sample: Sample, now_s: float) -> None:
        self._sources[source].feed(sample, now_s)

    def reading(self, now_s: float) -> BikeReading:
        sources = self._sources.values()
        power = _trusted([source.power for source in sources], now_s)
        cadence = _trusted([m for source in sources for m in (source.cadence, source.crank_cadence)], now_s)
        heart_rate = _trusted([source.heart_rate for source in sources], now_s)
        return BikeReading(
            power_w=None if power is None else int(power),
            cadence_rpm=cadence,
            heart_rate_bpm=None if heart_rate is None else int(heart_rate),
        )


def _trusted(metrics: list[_Metric], now_s: float) -> float | None:
    """The first fresh value, passing over sources that have only ever said 0: they may not measure it."""
    for metric in sorted(metrics, key=lambda metric: not metric.has_moved):
        if (value := metric.get(now_s)) is not None:
            return value
    return None
