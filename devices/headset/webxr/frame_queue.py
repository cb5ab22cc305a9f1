"""Turns the browser's frames, which Wi-Fi delivers late and in bursts, into one state for each tick."""

import math
from collections import deque
from dataclasses import replace

from devices.headset.interface import STALE_S, HeadsetState, HeadTrail, Pose
from devices.headset.webxr.reports import XrFrameReport

MOST_FRAMES = 96  # over `STALE_S` at the fastest display
CLOCK_WINDOW_S = 10


class ClockOffset:
    """From the browser's clock to the station's, by the frame that lately came quickest."""

    def __init__(self) -> None:
        self._quickest: deque[tuple[float, float]] = deque()  # arrivals, with offsets that rise

    @property
    def seconds(self) -> float:
        return self._quickest[0][1]

    def add(self, stamp_s: float, arrived_s: float) -> None:
        quickest, offset_s = self._quickest, arrived_s - stamp_s
        while quickest and quickest[-1][1] >= offset_s:
            quickest.pop()
        quickest.append((arrived_s, offset_s))
        while arrived_s - quickest[0][0] > CLOCK_WINDOW_S:  # the two clocks drift
            quickest.popleft()


class FrameQueue:
    """For one unbroken run of frames. After a silence make another: a sleeping clock may have stopped."""

    def __init__(self) -> None:
        self.arrived_s = -math.inf
        self._offset = ClockOffset()
        self.own_now_s = 0.0  # the browser's clock at the last tick
        self._waiting: deque[XrFrameReport] = deque(maxlen=MOST_FRAMES)
        self._stamps_s: deque[float] = deque(maxlen=MOST_FRAMES)
        self._yaws_deg: deque[float] = deque(maxlen=MOST_FRAMES)
        self._presses: object = None
        self._state: HeadsetState | None = None

    @property
    def head(self) -> Pose | None:
        """As last taken."""
        return self._state.head if self._state else None

    def add(self, frame: XrFrameReport, now_s: float) -> None:
        if self._stamps_s and frame.time_s <= self._stamps_s[-1]:
            return
        self.arrived_s = now_s
        self._offset.add(frame.time_s, now_s)
        self._waiting.append(frame)
        self._stamps_s.append(frame.time_s)
        self._yaws_deg.append(frame.head.heading_deg)

    def take(self, now_s: float) -> HeadsetState | None:
        """The newest frame, but each press or flick on the way to it gets a tick, so that none is lost."""
        if not self._stamps_s:
            return None
        self.own_now_s = own_now_s = now_s - self._offset.seconds
        if frame := self._next_frame(own_now_s - STALE_S):
            self._state, self._presses = frame.state(self._state), frame.presses
        if self._state is None or own_now_s - self._stamps_s[-1] > STALE_S:
            return None
        trail = HeadTrail(now_s, self._offset.seconds, tuple(self._stamps_s), tuple(self._yaws_deg))
        return replace(self._state, trail=trail)

    def _next_frame(self, since_s: float) -> XrFrameReport | None:
        waiting, frame = self._waiting, None
        while waiting and waiting[0].time_s < since_s:
            waiting.popleft()
        while waiting:
            frame = waiting.popleft()
            if frame.presses != self._presses:
                break
        # Of the frames that show this press, the newest.
        while frame and waiting and waiting[0].presses == frame.presses:
            frame = waiting.popleft()
        return frame
