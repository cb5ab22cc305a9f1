"""From the load that is asked for to the load that is safe now. Pure: time is an argument."""

import math

from devices.bike.interface import BikeReading, Load

MAX_LOAD_W = 1000.0
ASK_LAPSES_AFTER_S = 1.0
SILENT_AFTER_S = 6.0  # A backstop: the meter empties the reading sooner, at the pace of this bike's reports.
LONGEST_RISE_S = 0.5  # Time lost to a slow reply must not come back as a jump in load.
LONGEST_FALL_S = 5.0

# A load builds over the same few seconds whatever its size, so a small rider's ramp is a gentle one.
RISE_S = 3.0
SLOWEST_RISE_W_PER_S = 15.0
FASTEST_RISE_W_PER_S = 120.0
FALL_W_PER_S = 150.0
RELEASE_W_PER_S = 400.0
RETURN_S = 10.0

COLLAPSED_RPM = 50
RECOVERED_RPM = 60
STOPPED_W = 10
BELIEVED_AFTER_S = 1.5  # Trainers that estimate cadence give the odd wild sample.
COLLAPSED_SHARE = 0.4


class Governor:
    def __init__(self) -> None:
        self._load: Load | None = None
        self._cap_w = MAX_LOAD_W
        self._asked_at_s = self._heard_at_s = self._stepped_at_s = -math.inf
        self._reading = BikeReading()
        self._collapse = _Collapse()
        self._watts = 0.0
        self._returning = False

    def ask(self, load: Load | None, now_s: float) -> None:
        if load is not None:
            # The cap outlives its load, for the way down. One that is not a number allows nothing.
            cap_w = MAX_LOAD_W if load.cap_w is None else load.cap_w
            self._cap_w = min(cap_w, MAX_LOAD_W) if cap_w > 0 else 0.0
        is_load = load is not None and 0 < load.watts < math.inf and self._cap_w > 0
        self._load, self._asked_at_s = load if is_load else None, now_s

    def on_reading(self, reading: BikeReading, now_s: float) -> None:
        self._reading, self._heard_at_s = reading, now_s

    def wanted(self, now_s: float) -> Load | None:
        """The load last asked for, unless that has lapsed or the rider's legs cannot be seen."""
        lapsed = now_s - self._asked_at_s > ASK_LAPSES_AFTER_S
        return None if lapsed or self._is_silent(now_s) else self._load

    def restart(self) -> None:
        """The bike is light, or is about to be made so: the next load ramps from nothing."""
        self._watts, self._returning = 0.0, False

    def step(self, now_s: float, in_erg: bool, share: float = 1.0, at_most_w: float = math.inf) -> float:
        """The watts to set now, on the way to `share` of what is asked. 0 is light."""
        elapsed_s = min(max(now_s - self._stepped_at_s, 0.0), LONGEST_FALL_S)
        self._stepped_at_s = now_s
        self._collapse.update(self._reading, now_s)
        target_w, rate_w_per_s = self._course(self.wanted(now_s), in_erg, share)
        lowest_w = self._watts - rate_w_per_s * elapsed_s
        highest_w = self._watts + rate_w_per_s * min(elapsed_s, LONGEST_RISE_S)
        self._watts = min(max(target_w, lowest_w), highest_w, self._cap_w, at_most_w)
        return self._watts

    def _is_silent(self, now_s: float) -> bool:
        is_empty = self._reading.power_w is None and self._reading.cadence_rpm is None
        return is_empty or now_s - self._heard_at_s > SILENT_AFTER_S

    def _course(self, load: Load | None, in_erg: bool, share: float) -> tuple[float, float]:
        """Where the load should go, and how fast."""
        if load is None:
            self._returning = False
            return 0.0, RELEASE_W_PER_S
        asked_w = min(share * load.watts, self._cap_w)
        if in_erg and self._collapse.holds:
            # ERG answers a slower cadence with more torque, which slows it further.
            self._returning = True
            eased_w = 0.0 if _has_stopped(self._reading) else COLLAPSED_SHARE * asked_w
            return eased_w, RELEASE_W_PER_S if eased_w < self._watts else eased_w / RETURN_S
        if self._watts > asked_w:
            return asked_w, FALL_W_PER_S
        self._returning &= self._watts < asked_w
        if self._returning:
            return asked_w, asked_w / RETURN_S
        return asked_w, min(max(asked_w / RISE_S, SLOWEST_RISE_W_PER_S), FASTEST_RISE_W_PER_S)


class _Collapse:
    """Whether the rider has ground to a halt, or nearly. A change counts once it has lasted."""

    def __init__(self) -> None:
        self.holds = False
        self._differs_since_s = math.inf

    def update(self, reading: BikeReading, now_s: float) -> None:
        # 0 rpm beside real power is a frozen or missing sensor, not a rider.
        slow = 0 < (reading.cadence_rpm or 0) < (RECOVERED_RPM if self.holds else COLLAPSED_RPM)
        if (slow or _has_stopped(reading)) == self.holds:
            self._differs_since_s = math.inf
            return
        self._differs_since_s = min(self._differs_since_s, now_s)
        if now_s - self._differs_since_s >= BELIEVED_AFTER_S:
            self.holds, self._differs_since_s = not self.holds, math.inf


def _has_stopped(reading: BikeReading) -> bool:
    return reading.power_w is not None and reading.power_w < STOPPED_W and not reading.cadence_rpm
