"""Turns ticks, which arrive unevenly at 60 Hz, into even motion at the display's rate."""

from collections import deque
from itertools import pairwise

from sim.codes import TICKS_PER_S
from trainer.headset.renderer.world.frame_arrays import FrameArrays, between

BEHIND_TICKS = 1.2  # on average: enough that there is nearly always a later tick to move towards
MOST_BEHIND_TICKS = 4
LONGEST_GAP_TICKS = 15
CATCH_UP_PER_S = 2.0


class Playback:
    """It never runs past the newest tick, so a paused game stands still."""

    def __init__(self, cycles: frozenset[str]) -> None:
        self._cycles = cycles
        self._frames: deque[FrameArrays] = deque(maxlen=MOST_BEHIND_TICKS + 2)
        self._tick = 0.0
        self._shown_s: float | None = None

    def add(self, frame: FrameArrays | None) -> None:
        if self._frames and not (frame and _follows(self._frames[-1], frame)):
            self._frames.clear()
        if frame is None:
            return
        if not self._frames:
            self._tick = frame.tick
        elif frame.tick == self._frames[-1].tick:
            self._frames.pop()
        self._frames.append(frame)

    def at(self, now_s: float) -> FrameArrays | None:
        elapsed_s = 0 if self._shown_s is None else max(now_s - self._shown_s, 0)
        self._shown_s = now_s
        if not self._frames:
            return None
        newest = self._frames[-1]
        tick = self._tick + elapsed_s * TICKS_PER_S
        if tick < newest.tick:
            tick += (newest.tick - BEHIND_TICKS - tick) * min(CATCH_UP_PER_S * elapsed_s, 1)
        self._tick = min(max(tick, self._tick, newest.tick - MOST_BEHIND_TICKS), newest.tick)
        for earlier, later in pairwise(self._frames):
            if self._tick < later.tick:
                return between(earlier, later, self._tick, self._cycles)
        return newest


def _follows(earlier: FrameArrays, later: FrameArrays) -> bool:
    return 0 <= later.tick - earlier.tick <= LONGEST_GAP_TICKS and later.shirts == earlier.shirts
