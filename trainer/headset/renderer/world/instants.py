"""Recorded play as arrays, at any instant between its frames."""

from collections import deque

from trainer.bus.messages import Frame
from trainer.headset.renderer.world.frame_arrays import FrameArrays, between
from trainer.headset.scene import Instant


class Instants:
    def __init__(self, cycles: frozenset[str]) -> None:
        self._cycles = cycles
        self._known: deque[tuple[Frame, FrameArrays]] = deque(maxlen=3)

    def at(self, instant: Instant) -> FrameArrays:
        before = self._arrays_of(instant.before)
        if instant.after is None:
            return before
        return between(before, self._arrays_of(instant.after), instant.tick, self._cycles)

    def _arrays_of(self, frame: Frame) -> FrameArrays:
        """A frame arrives as the same object for all of its ticks."""
        for known, arrays in self._known:
            if known is frame:
                return arrays
        self._known.append((frame, arrays := FrameArrays.of(frame)))
        return arrays
