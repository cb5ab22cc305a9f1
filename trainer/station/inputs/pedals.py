"""The pedals as a switch, for a rider whose hands stay on the bars."""

from devices.bike.interface import BikeReading

TURNING_W = 15
TURNING_RPM = 20
MEANT_S = 2  # climbing on nudges the cranks
REST_S = 5
UNSEEN_REST_S = 60  # a link that drops for a moment is no rest


class Pedals:
    def __init__(self) -> None:
        self._are_turning = False
        self._since_s = self._now_s = 0.0
        self._has_rested = True

    @property
    def still_s(self) -> float:
        return 0 if self._are_turning else self._now_s - self._since_s

    @property
    def are_going(self) -> bool:
        return self._are_turning and self._now_s - self._since_s >= MEANT_S

    @property
    def ask_for_a_start(self) -> bool:
        return self.are_going and self._has_rested

    def poll(self, reading: BikeReading, is_connected: bool, now_s: float) -> None:
        are_turning = (reading.power_w or 0) >= TURNING_W or (reading.cadence_rpm or 0) >= TURNING_RPM
        if are_turning != self._are_turning:
            self._are_turning, self._since_s = are_turning, now_s
        self._now_s = now_s
        if self.still_s >= (REST_S if is_connected else UNSEEN_REST_S):
            self._has_rested = True

    def wait_for_a_rest(self) -> None:
        """A cool-down spin must not start another match."""
        self._has_rested, self._since_s = False, self._now_s
