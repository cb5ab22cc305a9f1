"""The moment of a saved game that is showing, and how it moves."""

from dataclasses import replace
from functools import lru_cache

from sim.codes import TICKS_PER_S
from trainer.bus.messages import Frame
from trainer.review.frames import FrameTable, Lineup

SPEEDS = (0.25, 0.5, 1.0, 2.0)


class Playhead:
    def __init__(self, frame_table: FrameTable) -> None:
        self._frame_table = frame_table
        self._frame = lru_cache(4)(frame_table.frame)
        self.first_tick, self.last_tick = float(frame_table.rows[0, 0]), float(frame_table.rows[-1, 0])
        self.tick = self.first_tick
        self.speed = 1.0
        self.is_playing = False

    def recast(self, cast: Lineup) -> None:
        """The same players, with another of them as "you"."""
        self._frame = lru_cache(4)(replace(self._frame_table, cast=cast).frame)

    def either_side(self) -> tuple[Frame, Frame | None]:
        """The frames before and after this moment, or the one that it is exactly."""
        index = self._frame_table.index_at(self.tick)
        before = self._frame(index)
        is_between = before.tick < self.tick and index + 1 < len(self._frame_table)
        return before, self._frame(index + 1) if is_between else None

    def nearest(self) -> Frame:
        before, after = self.either_side()
        return after if after and after.tick - self.tick < self.tick - before.tick else before

    def share_at(self, tick: float) -> float:
        return min(max((tick - self.first_tick) / max(self.last_tick - self.first_tick, 1), 0), 1)

    def run(self, elapsed_s: float) -> None:
        if self.is_playing:
            self.seek(self.tick + elapsed_s * self.speed * TICKS_PER_S)
            self.is_playing = self.tick < self.last_tick

    def seek(self, tick: float) -> None:
        self.tick = min(max(tick, self.first_tick), self.last_tick)

    def seek_share(self, share: float) -> None:
        self.seek(self.first_tick + share * (self.last_tick - self.first_tick))

    def pause(self) -> None:
        """On a stored frame, so that a mark is made on what every other viewer will show."""
        self.is_playing, self.tick = False, self.nearest().tick

    def play_or_pause(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.is_playing, self.tick = True, self.tick if self.tick < self.last_tick else self.first_tick

    def change_speed(self, step: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + step, 0), len(SPEEDS) - 1)]

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
