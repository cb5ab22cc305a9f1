"""From samples to the reading: what is believable, what is still fresh, and which source to trust."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from devices.bike.codecs.packet import Revolutions, Sample
from devices.bike.interface import BikeReading
from devices.bike.revolutions import MAX_CADENCE_RPM, MAX_WHEEL_RPM, RevolutionRate
from devices.bike.virtual_power import DEFAULT_WHEEL_MM, PowerCurve

MAX_POWER_W = 3000
HEART_RATES_BPM = range(20, 251)
FRESH_FOR_S = 3.0
SLOWEST_REPORT_S = 5.0  # A longer gap is an outage, not a console's pace.
FRESH_FOR_REPORTS = 1.5
POWER_FRESH_AT_MOST_S = 3.8  # However slow the console: watts move the player, so they must not linger.
MAX_SPEED_MPS = 40
STUCK_AFTER_S = 2.5
POWERLESS_AFTER_S = 5.0  # Some bikes give speed a few reports before they give power.


@dataclass(frozen=True, slots=True)
class Calibration:
    power_scale: float = 1.0
    wheel_mm: float = DEFAULT_WHEEL_MM
    curve: PowerCurve | None = None


UNCALIBRATED = Calibration()


class _Metric:
    """One value from one source, with its own age: many bikes split a record over several packets."""

    def __init__(self, fresh_at_most_s: float = math.inf) -> None:
        self.moved_at_s = -math.inf
        self._fresh_at_most_s = fresh_at_most_s
        self._value: float | None = None
        self._heard_at_s = -math.inf
        self._gaps_s = deque([0.0, 0.0], maxlen=2)
        self._fresh_for_s = 0.0

    def set(self, value: float | None, now_s: float) -> None:
        if now_s - self._heard_at_s <= SLOWEST_REPORT_S:
            self._gaps_s.append(now_s - self._heard_at_s)
        self._value, self._heard_at_s = value, now_s
        # The shorter of two gaps, so that one dropout does not pass for a slow console.
        fresh_for_s = max(FRESH_FOR_S, FRESH_FOR_REPORTS * min(self._gaps_s))
        self._fresh_for_s = min(fresh_for_s, self._fresh_at_most_s)
        if value:
            self.moved_at_s = now_s

    def is_fresh(self, now_s: float) -> bool:
        return now_s - self._heard_at_s < self._fresh_for_s

    def get(self, now_s: float) -> float | None:
        return self._value if self.is_fresh(now_s) else None


class _Turning(_Metric):
    """Turns a minute worked out from crank or wheel events, which can fall to 0 between packets."""

    def __init__(self, max_rpm: float, fresh_at_most_s: float = math.inf) -> None:
        super().__init__(fresh_at_most_s)
        self._rate = RevolutionRate(max_rpm)

    def turn(self, turns: Revolutions, now_s: float) -> None:
        self._rate.update(turns, now_s)
        self.set(self._rate.rpm(now_s), now_s)

    def get(self, now_s: float) -> float | None:
        return self._rate.rpm(now_s) if self.is_fresh(now_s) else None


class _Source:
    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self.power = _Metric(POWER_FRESH_AT_MOST_S)
        self.cadence = _Metric()
        self.crank = _Turning(MAX_CADENCE_RPM)
        self.heart_rate = _Metric()
        self._speed = _Metric(POWER_FRESH_AT_MOST_S)
        self._wheel = _Turning(MAX_WHEEL_RPM, POWER_FRESH_AT_MOST_S)
        self._lively_at_s = self._still_at_s = self._fed_at_s = math.inf

    def feed(self, sample: Sample, now_s: float) -> None:
        power_w, speed_mps = self.power.get(now_s), self._speed.get(now_s)
        self._take(sample, now_s)
        self._fed_at_s = now_s
        is_speeding_up = (self._speed.get(now_s) or 0) > (speed_mps or 0)
        if self.cadence.get(now_s) != 0 or self.power.get(now_s) != power_w or is_speeding_up:
            self._lively_at_s = now_s
        if not self.speed_mps(now_s) or self._still_at_s > now_s:
            self._still_at_s = now_s

    def stuck_w(self, now_s: float) -> float | None:
        """Watts that a console repeats after the pedals have stopped, by its own cadence field."""
        return self.power.get(now_s) if self._fed_at_s - self._lively_at_s >= STUCK_AFTER_S else None

    def rolls_without_power(self, now_s: float) -> bool:
        if not self.speed_mps(now_s):
            return False
        return self.power.get(now_s) is None or now_s - self._still_at_s >= POWERLESS_AFTER_S

    def _take(self, sample: Sample, now_s: float) -> None:
        if sample.power_w is not None and abs(sample.power_w) <= MAX_POWER_W:
            self.power.set(self._scaled(sample.power_w), now_s)
        if sample.cadence_rpm is not None and sample.cadence_rpm <= MAX_CADENCE_RPM:
            self.cadence.set(sample.cadence_rpm, now_s)
        if sample.crank is not None:
            self.crank.turn(sample.crank, now_s)
        if sample.speed_mps is not None and sample.speed_mps <= MAX_SPEED_MPS:
            self._speed.set(sample.speed_mps, now_s)
        if sample.wheel is not None:
            self._wheel.turn(sample.wheel, now_s)
        if (bpm := sample.heart_rate_bpm) is not None:
            self.heart_rate.set(bpm if bpm in HEART_RATES_BPM else None, now_s)  # No strap reads 0 or 255.

    def speed_mps(self, now_s: float) -> float | None:
        rpm = self._wheel.get(now_s)
        return self._speed.get(now_s) if rpm is None else rpm / 60 * self._calibration.wheel_mm / 1000

    def virtual_power_w(self, now_s: float) -> float | None:
        curve, speed_mps = self._calibration.curve, self.speed_mps(now_s)
        return None if curve is None or speed_mps is None else self._scaled(curve.watts(speed_mps))

    def _scaled(self, power_w: float) -> float:
        # Back-pedalling reads a few watts below zero.
        return min(max(power_w * self._calibration.power_scale, 0), MAX_POWER_W)


class Meter:
    """The cleaned reading of one device's characteristics, given in order of preference."""

    def __init__(self, sources: Iterable[str], calibration: Calibration = UNCALIBRATED) -> None:
        self.calibration = calibration
        self.sources = {name: _Source(calibration) for name in sources}

    def feed(self, source: str, sample: Sample, now_s: float) -> None:
        self.sources[source].feed(sample, now_s)

    def reading(self, now_s: float) -> BikeReading:
        return combined_reading([self], now_s)


def combined_reading(meters: Sequence[Meter], now_s: float) -> BikeReading:
    """Each metric from one source, never a sum or a mean. The meters are in order of preference."""
    sources = [source for meter in meters for source in meter.sources.values()]
    power = _power_w(sources, now_s)
    cadence = _trusted([metric for source in sources for metric in (source.cadence, source.crank)], now_s)
    if power and not cadence and any(source.stuck_w(now_s) == power for source in sources):
        power = 0
    heart_rate = _trusted([source.heart_rate for source in sources], now_s)
    return BikeReading(
        power_w=None if power is None else round(power),
        cadence_rpm=cadence,
        heart_rate_bpm=None if heart_rate is None else int(heart_rate),
    )


def needs_curve(meters: Sequence[Meter], now_s: float) -> bool:
    """There is speed, but there have never been watts: the field is missing, or always 0."""
    sources = [source for meter in meters for source in meter.sources.values()]
    if any(
        source.power.moved_at_s > -math.inf or source.virtual_power_w(now_s) is not None for source in sources
    ):
        return False
    return any(source.rolls_without_power(now_s) for source in sources)


def _power_w(sources: list[_Source], now_s: float) -> float | None:
    """A curve only stands in for a measurement: a flywheel spins on after the legs have stopped."""
    measured = _trusted([source.power for source in sources], now_s)
    if any(source.power.moved_at_s > -math.inf and source.power.is_fresh(now_s) for source in sources):
        return measured
    estimates = [watts for source in sources if (watts := source.virtual_power_w(now_s)) is not None]
    return next(filter(None, estimates), 0.0) if estimates else measured


def _trusted(metrics: list[_Metric], now_s: float) -> float | None:
    """The first fresh value. A 0 counts only while it is news, or when no other source has more to say."""
    stale_zero = None
    for metric in metrics:
        if (value := metric.get(now_s)) is not None:
            if value or now_s - metric.moved_at_s < FRESH_FOR_S:
                return value
            stale_zero = 0.0
    return stale_zero
