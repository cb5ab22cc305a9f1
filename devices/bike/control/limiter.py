"""Holds the measured power to the rider's cap, since a slope or a level is only a guess at watts. Pure."""

import math
from typing import NamedTuple

from devices.bike.control.abilities import ERG, SLOPE, ControlMode
from devices.bike.control.governor import STOPPED_W
from devices.bike.interface import BikeReading

LASTING_S = 1.1  # Longer than one report, so that a wild sample changes nothing.
SETTLE_S = 1.5  # By then a report has shown what a setting takes.
SLOW_SETTLE_S = 3.0  # Even from a trainer that smooths its power.
FORGET_AFTER_S = 60.0

ERG_WOBBLE = 1.05  # Power wobbles by this much around a target that is right at the cap.
AIM_SHARE = 0.93
LARGEST_ERG_CUT_SHARE = 0.4
LARGEST_RISE_SHARE = 0.3
FIRST_LEVEL_SHARE = 0.5  # Nothing is known yet of what this bike's levels take.
STEEPEST_GAIN = 3.0  # Measured watts for each watt that is set
CAUTION = 1.5

ORDINARY_RPM = 85
CADENCE_STEP_RPM = 3
EASED_SHARE = 0.85
EASED_FOR_S = 15.0


class Applied(NamedTuple):
    """The setting that the trainer has, as the true watts that it stands for."""

    kind: ControlMode
    watts: float
    at_s: float


class Limiter:
    """A slope that takes too much is left for ERG or a level. Anything else is held under `ceiling_w`."""

    def __init__(self) -> None:
        self._stepped_at_s = -math.inf
        self._start(None)

    def _start(self, cap_w: float | None) -> None:
        self.ceiling_w = math.inf  # Below 0 it stands for a descent.
        self.is_at_lightest = False  # And the power is over the cap still.
        self._cap_w = cap_w
        self._left_slope: BikeReading | None = None
        self._cadence_rpm: float = ORDINARY_RPM
        self._over_since_s = self._eased_since_s = math.inf
        self._settled_at_s = self._looked_at_s = self._raised_at_s = -math.inf
        self._peak_w = 0
        self._caution = 1.0
        self._eased_for_s = EASED_FOR_S

    @property
    def avoids_slope(self) -> bool:
        return self._left_slope is not None

    @property
    def cadence_share(self) -> float:
        """In place of a slope, ERG follows the cadence, so that the rider can still push or ease off."""
        return (self._cadence_rpm / ORDINARY_RPM) ** 2 if self.avoids_slope else 1.0

    def step(
        self, reading: BikeReading, cap_w: float | None, applied: Applied, instead: ControlMode, now_s: float
    ) -> None:
        """Call it while a load is on. `instead` is the best kind of setting that is no slope, if any is."""
        if cap_w != self._cap_w or now_s - self._stepped_at_s > FORGET_AFTER_S:
            self._start(cap_w)
        self._stepped_at_s = now_s
        if cap_w is None or reading.power_w is None:
            return
        rpm = reading.cadence_rpm or ORDINARY_RPM
        if abs(rpm - self._cadence_rpm) >= CADENCE_STEP_RPM:
            self._cadence_rpm = rpm
        if reading.power_w <= cap_w * (ERG_WOBBLE if applied.kind is ERG else 1):
            self._over_since_s, self.is_at_lightest = math.inf, False
            if reading.cadence_rpm or reading.power_w >= STOPPED_W:
                self._raise_ceiling(reading.power_w, cap_w, applied, now_s)
            self._return_to_slope(reading.cadence_rpm, cap_w, now_s)
            return
        self._over_since_s = min(self._over_since_s, now_s)
        self.ceiling_w = min(self.ceiling_w, applied.watts)  # A ramp goes no further meanwhile.
        if now_s - self._over_since_s < LASTING_S or now_s < self._settled_at_s:
            return
        self._settled_at_s, self._looked_at_s = now_s + SETTLE_S, now_s
        if applied.kind is SLOPE and instead is not SLOPE and not self.avoids_slope:
            self._left_slope, self._eased_since_s = BikeReading(reading.power_w, rpm), math.inf
            self.ceiling_w = math.inf if instead is ERG else FIRST_LEVEL_SHARE * cap_w
            self._settled_at_s = now_s + (SLOW_SETTLE_S if instead is ERG else SETTLE_S)
        else:
            self._cut(reading.power_w, cap_w, applied, now_s)

    def is_over_while_light(self, reading: BikeReading, now_s: float) -> bool:
        """Call it while no load is on. The last cap still counts."""
        is_over = self._cap_w is not None and (reading.power_w or 0) > self._cap_w
        self._over_since_s = min(self._over_since_s, now_s) if is_over else math.inf
        return now_s - self._over_since_s >= LASTING_S

    def _cut(self, power_w: int, cap_w: float, applied: Applied, now_s: float) -> None:
        """By the whole excess, which is usually too much, so that one cut is enough."""
        self.is_at_lightest = self.ceiling_w < applied.watts - 1
        excess_w = power_w - AIM_SHARE * cap_w
        if applied.kind is ERG:
            excess_w = min(power_w - cap_w, LARGEST_ERG_CUT_SHARE * cap_w)
        self.ceiling_w = applied.watts - excess_w
        if now_s - self._raised_at_s < 2 * SLOW_SETTLE_S:  # The rise was too bold.
            self._caution, self._raised_at_s = self._caution * CAUTION, -math.inf

    def _raise_ceiling(self, power_w: int, cap_w: float, applied: Applied, now_s: float) -> None:
        """Only as far as the power is expected to stay under the cap, so that it does not hunt."""
        waited_s = now_s - max(self._looked_at_s, applied.at_s)
        self._peak_w = power_w if waited_s < SETTLE_S else max(self._peak_w, power_w)
        if waited_s < SLOW_SETTLE_S:
            return
        peak_w, self._looked_at_s = self._peak_w, now_s
        aim_w = cap_w if applied.kind is ERG else AIM_SHARE * cap_w
        gain = min(max(peak_w / max(applied.watts, 1), 1), STEEPEST_GAIN)
        allowed_w = applied.watts + (aim_w - peak_w) / (gain * self._caution)
        if allowed_w > self.ceiling_w:
            self.ceiling_w = min(allowed_w, max(self.ceiling_w, applied.watts) + LARGEST_RISE_SHARE * cap_w)
            self._raised_at_s = now_s

    def _return_to_slope(self, cadence_rpm: float | None, cap_w: float, now_s: float) -> None:
        """Once the rider has slowed enough, for twice as long each time."""
        if not (left := self._left_slope) or not (cadence_rpm and left.cadence_rpm and left.power_w):
            return
        if left.power_w * (cadence_rpm / left.cadence_rpm) ** 2 > EASED_SHARE * cap_w:
            self._eased_since_s = math.inf
            return
        self._eased_since_s = min(self._eased_since_s, now_s)
        if now_s - self._eased_since_s >= self._eased_for_s:
            self._left_slope, self.ceiling_w, self._eased_for_s = None, math.inf, 2 * self._eased_for_s
