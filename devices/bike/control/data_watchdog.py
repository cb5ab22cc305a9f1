"""What a bike's data says about control: some bikes need it to speak, and some fall silent under it. Pure."""

import math

from devices.bike.interface import BikeReading

WAKE_SILENT_AFTER_S = 4.0
WAKE_IDLE_AFTER_S = 10.0  # Longer, since zeros usually mean only that nobody is pedalling yet.
WAKE_AGAIN_AFTER_S = 5.0
WAKES = 2
STILL_TALKING_AFTER_S = 4.0
MUTED_AFTER_S = 10.0
LONGEST_LOOK_S = 1.0  # A longer gap between looks may be this computer's own sleep.


class DataWatchdog:
    def __init__(self) -> None:
        self._talks_under_control = False  # Once seen, no later silence is blamed on control.
        self.was_muted = False  # Once may be chance, so control is tried again on a new link.
        self.new_link(0.0)

    def new_link(self, now_s: float) -> None:
        self.wakes = 0
        self._since_s = now_s
        self._heard_at_s = -math.inf
        self._controlled_at_s = self._looked_at_s = math.inf
        self._controlled_for_s = 0.0
        self._has_moved = False

    def on_reading(self, reading: BikeReading, now_s: float) -> None:
        if reading.power_w is not None or reading.cadence_rpm is not None:
            self._heard_at_s = now_s
            self._has_moved |= bool(reading.power_w or reading.cadence_rpm)
            self._talks_under_control |= now_s > self._controlled_at_s + STILL_TALKING_AFTER_S

    def under_control(self, now_s: float) -> None:
        self._controlled_at_s = min(self._controlled_at_s, now_s)
        self._controlled_for_s += min(max(now_s - self._looked_at_s, 0.0), LONGEST_LOOK_S)
        self._looked_at_s = now_s

    def woke(self, now_s: float) -> None:
        self.wakes += 1
        self._since_s = now_s

    def needs_waking(self, now_s: float) -> bool:
        if self._has_moved or self.wakes == WAKES:
            return False
        first_s = WAKE_SILENT_AFTER_S if self._heard_at_s == -math.inf else WAKE_IDLE_AFTER_S
        return now_s - self._since_s >= (WAKE_AGAIN_AFTER_S if self.wakes else first_s)

    def awaits_data(self) -> bool:
        """That second try shows nothing unless the bike is heard before it is controlled."""
        return self.was_muted and not self._talks_under_control and self._heard_at_s == -math.inf

    def is_muted(self) -> bool:
        """The data stopped when control was taken, and has not come back."""
        stopped_then = self._heard_at_s > self._controlled_at_s - STILL_TALKING_AFTER_S
        return stopped_then and self._controlled_for_s >= MUTED_AFTER_S and not self._talks_under_control
