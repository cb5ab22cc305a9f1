"""Turns a minute, from a sensor's rolling count of crank or wheel turns."""

from devices.bike.codecs.packet import Revolutions

MAX_CADENCE_RPM = 250
MAX_WHEEL_RPM = 1200  # About 150 km/h on a road wheel.
STOPPED_AFTER_S = 3.0


class RevolutionRate:
    def __init__(self, max_rpm: float) -> None:
        self._max_rpm = max_rpm
        self._baseline: Revolutions | None = None
        self._baseline_at_s = 0.0
        self._rpm: float | None = None
        self._measured_at_s = 0.0
        self._stalled = False

    def update(self, turns: Revolutions, now_s: float) -> None:
        before = self._baseline
        if before is None:
            self._measured_at_s = now_s
        elif turns.count == before.count:
            # Sensors repeat the last event until the next, so a repeat alone does not mean a stop.
            self._stalled = True
            return
        else:
            rpm = self._rate_since(before, turns, now_s)
            self._stalled = rpm is None
            if rpm is not None:
                self._rpm, self._measured_at_s = rpm, now_s
        self._baseline, self._baseline_at_s = turns, now_s

    def rpm(self, now_s: float) -> float | None:
        """None until two events give a rate; 0 once the sensor has shown no new turn for a while."""
        if self._stalled and now_s - self._measured_at_s >= STOPPED_AFTER_S:
            return 0.0
        return self._rpm

    def _rate_since(self, before: Revolutions, turns: Revolutions, now_s: float) -> float | None:
        """None if the counters jumped, or the sensor's clock may have gone right round."""
        elapsed_s = (turns.event_s - before.event_s) % turns.event_wraps_at_s
        if elapsed_s == 0 or now_s - self._baseline_at_s > turns.event_wraps_at_s - STOPPED_AFTER_S:
            return None
        rpm = 60 * ((turns.count - before.count) % turns.count_wraps_at) / elapsed_s
        return round(rpm, 2) if rpm <= self._max_rpm else None
