"""What one link's data says about control: some bikes need it to speak, and some fall silent under it."""

import math

from devices.bike.interface import BikeReading

WAKE_SILENT_AFTER_S = 4.0
WAKE_IDLE_AFTER_S = 10.0  # Longer, since zeros usually mean only that nobody is pedalling yet.
WAKE_AGAIN_AFTER_S = 5.0
WAKES = 2
STILL_TALKING_AFTER_S = 4.0  # A reading outlives its packet by 3 s.
MUTED_AFTER_S = 10.0


class Vigil:
    def __init__(self, now_s: float) -> None:
        self.wakes = 0
        self._since_s = now_s
        self._heard_at_s = -math.inf
        self._has_moved = False
        self._controlled_at_s: float | None = None
        self._talked_before_control = False

    def heard(self, reading: BikeReading, now_s: float) -> None:
        if reading.power_w is not None or reading.cadence_rpm is not None:
            self._heard_at_s = now_s
            self._has_moved |= bool(reading.power_w or reading.cadence_rpm)

    def asking_for_control(self, now_s: float) -> None:
        if self._controlled_at_s is None:
            self._controlled_at_s = now_s
            self._talked_before_control = now_s - self._heard_at_s < STILL_TALKING_AFTER_S

    def woke(self, now_s: float) -> None:
        self.wakes += 1
        self._since_s = now_s

    def needs_waking(self, now_s: float) -> bool:
        if self._has_moved or self.wakes == WAKES:
            return False
        first_s = WAKE_SILENT_AFTER_S if self._heard_at_s == -math.inf else WAKE_IDLE_AFTER_S
        return now_s - self._since_s >= (WAKE_AGAIN_AFTER_S if self.wakes else first_s)

    @property
    def talks_under_control(self) -> bool:
        at_s = self._controlled_at_s
        return at_s is not None and self._heard_at_s > at_s + STILL_TALKING_AFTER_S

    def is_muted(self, now_s: float) -> bool:
        """The data stopped when control was asked for, and has not come back."""
        if self._controlled_at_s is None or not self._talked_before_control:
            return False
        return not self.talks_under_control and now_s - self._controlled_at_s >= MUTED_AFTER_S
