"""The pauses that nobody asked for. Each ends when its cause does, unless a person has taken it over."""

import math

from trainer.station.inputs.devices import RiderDevices
from trainer.station.session.session import Session

STOPPED_S = 10
STEADY_S = 3  # or a failing link would switch the game, and the load, on and off
HEADSET_AWAY = "The headset is off or has lost focus. Play goes on when it is back."
PEDALS_STOPPED = f"No pedalling for {STOPPED_S} seconds. Pedal to play on."
BIKE_AWAY = "The bike is not connected. Play goes on when it is back and you pedal."


class AutoPause:
    def __init__(self, rider: RiderDevices) -> None:
        self._rider = rider
        self._headset_in_use = False
        self._playing_since_s = 0.0
        self._resumed_at_s = -math.inf
        self._headset_wait_s = 0.0
        self._headset_away_s = -math.inf

    def start_afresh(self, now_s: float) -> None:
        """A person has had their say: `resume` plays on without the headset, and gives time to pedal."""
        self._headset_in_use, self._playing_since_s = self._rider.wears_headset, now_s

    def reason(self, session: Session, now_s: float) -> str | None:
        """What the session's `pause_reason` should now be. Call on every tick."""
        rider, reason = self._rider, session.pause_reason
        if not rider.wears_headset:
            self._headset_away_s = now_s
        if session.phase == "playing":
            still_s = min(rider.pedals.still_s, now_s - self._playing_since_s)
            # A player who can no longer see the game must not be left in it.
            if self._has_lost_the_headset and session.mode.is_coached:
                reason = HEADSET_AWAY
                self._headset_wait_s = STEADY_S if now_s - self._resumed_at_s < STEADY_S else 0
            elif session.pedals_are_legs and still_s >= STOPPED_S:
                reason = PEDALS_STOPPED if rider.bike_is_connected else BIKE_AWAY
            self._headset_in_use = rider.wears_headset and session.mode.is_coached
            return reason
        if reason in (PEDALS_STOPPED, BIKE_AWAY) and rider.pedals.are_going:
            if self._has_lost_the_headset:
                return HEADSET_AWAY
            rider.resumed_at_s = now_s
        elif not (reason == HEADSET_AWAY and self._has_the_headset_back(now_s)):
            return reason
        self._playing_since_s = self._resumed_at_s = now_s
        return None

    def _has_the_headset_back(self, now_s: float) -> bool:
        return self._rider.wears_headset and now_s - self._headset_away_s >= self._headset_wait_s

    @property
    def _has_lost_the_headset(self) -> bool:
        """Whatever else sends controls: a gamepad or a keyboard can be worked blind."""
        return self._headset_in_use and not self._rider.wears_headset
