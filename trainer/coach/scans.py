"""Tells a scan from a head that is only keeping up with the ball.

On a saddle, "fast, and far from the ball" is not enough. A ball behind the rider is always far from
the head; when it crosses behind, the head swings from one shoulder to the other; and a head a moment
late on a ball that whips past is both fast and far. So a turn counts only for the distance it goes
*past* wherever the ball has lately led it.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from sim.codes import TICKS_PER_S
from trainer.angles import clamp, wrap_deg
from trainer.bus.messages import Side
from trainer.coach.head import Head, side_of

FAST_DEG_S = 125.0
OFF_BALL_DEG = 45.0
UNLED_DEG = 25.0  # how far past the ball's lead a turn must go to be the rider's own idea
BACK_ON_DEG = 20.0
STILL_DEG_S = 20.0
BEHIND_DEG = 178.0
RATE_TICKS = 6  # a rate spans at least this, which evens out tracking noise and uneven arrival
HELD_TICKS = 4  # an unchanged yaw is a held sample (20 Hz and up) until it is this old, and then a still head
LAG_TICKS = 36  # the longest that a person trails the ball


@dataclass(slots=True)
class Trip:
    """One trip away from the ball and back."""

    start_tick: int
    toward: Side  # the way the head turned
    from_deg: float
    furthest_deg: float
    end_tick: int | None = None

    def covers(self, tick: int) -> bool:
        return self.start_tick <= tick and (self.end_tick is None or tick < self.end_tick)


class _Sample(NamedTuple):
    tick: int
    yaw_deg: float


class _BallMove(NamedTuple):
    to_deg: float
    directions: list[float]  # of the turns that it could lead


@dataclass(slots=True)
class _Turn:
    """A head movement in one direction that has been fast at some point."""

    direction: float  # +1 left, -1 right
    from_deg: float
    yaw_deg: float  # runs on past 180, so that a head turning through straight behind keeps its place
    unled_deg: float = 0.0  # how far past the ball's lead it is; negative while catching up
    counted: bool = False

    def advance(self, step_deg: float, ball_trail: deque[_BallMove]) -> None:
        """The ball leads to where it is, and to wherever it lately went in this turn's direction."""
        now_deg = _ahead_deg(self.direction, self.yaw_deg, ball_trail[-1].to_deg)
        lead_deg = max([now_deg, *self.leads_deg(ball_trail).values()])
        self.unled_deg = min(self.unled_deg, -lead_deg) + self.direction * step_deg
        self.yaw_deg += step_deg

    def leads_deg(self, ball_trail: deque[_BallMove]) -> dict[int, float]:
        """How far ahead of the head the ball got, at each index of its trail where it moved this way."""
        return {
            index: _ahead_deg(self.direction, self.yaw_deg, move.to_deg)
            for index, move in enumerate(islice(ball_trail, 1, None))
            if self.direction in move.directions
        }


class ScanDetector:
    def __init__(self, reach_deg: float) -> None:
        self.reach_deg = reach_deg
        self._samples: deque[_Sample] = deque()
        self._ball_trail: deque[_BallMove] = deque(maxlen=LAG_TICKS + RATE_TICKS)
        self._turn: _Turn | None = None
        self._trip: Trip | None = None

    def observe(self, tick: int, head: Head, ball_deg: float) -> Trip | None:
        """Returns a trip on the tick it becomes a scan, and sets its end when the head comes back."""
        if head.resting:  # never late, so where the ball has been leads nowhere
            self._ball_trail.clear()
        was_deg = self._ball_trail[-1].to_deg if self._ball_trail else ball_deg
        directions = [each for each in (1.0, -1.0) if _ahead_deg(each, was_deg, ball_deg) > 0]
        self._ball_trail.append(_BallMove(ball_deg, directions))
        previous = self._samples[-1] if self._samples else None
        if previous and previous.yaw_deg == head.yaw_deg and tick - previous.tick < HELD_TICKS:
            return None
        self._samples.append(_Sample(tick, head.yaw_deg))
        if previous is None:
            return None
        self._follow_turn()
        if self._trip and self._is_back(self._trip, previous.yaw_deg, head.yaw_deg, ball_deg):
            self._trip.end_tick = tick
            self._trip = None
        if self._trip is None and self._turn and self._has_left(self._turn, head, ball_deg):
            self._trip = Trip(tick, side_of(self._turn.direction), self._turn.from_deg, head.yaw_deg)
            self._turn.counted = True
            return self._trip
        return None

    def _follow_turn(self) -> None:
        samples = self._samples
        while samples[-1].tick - samples[1].tick >= RATE_TICKS:
            samples.popleft()
        turned_deg = sum(_step_deg(a.yaw_deg, b.yaw_deg) for a, b in pairwise(samples))
        rate_deg_s = turned_deg * TICKS_PER_S / max(RATE_TICKS, samples[-1].tick - samples[0].tick)
        if self._turn and rate_deg_s * self._turn.direction > STILL_DEG_S:
            self._turn.advance(_step_deg(samples[-2].yaw_deg, samples[-1].yaw_deg), self._ball_trail)
        elif abs(rate_deg_s) > FAST_DEG_S:
            self._turn = self._begin_turn(samples[0].yaw_deg, turned_deg)
        else:
            self._turn = None

    def _begin_turn(self, from_deg: float, turned_deg: float) -> _Turn:
        direction = math.copysign(1, turned_deg)
        if direction * from_deg > BEHIND_DEG:  # noise picks the sign of a head that faces straight back
            from_deg -= direction * 360
        turn = _Turn(direction, from_deg, from_deg)
        # A late head answers the ball's moves in order, so those before the one it answers now are spent.
        leads_deg = turn.leads_deg(self._ball_trail)
        for _ in range(next((index for index in leads_deg if leads_deg[index] > UNLED_DEG), 0)):
            self._ball_trail.popleft()
        turn.advance(turned_deg, self._ball_trail)
        return turn

    @staticmethod
    def _has_left(turn: _Turn, head: Head, ball_deg: float) -> bool:
        if turn.counted or turn.unled_deg < UNLED_DEG:
            return False
        # With the ball already to one side, the neck runs out before the head is 45 degrees past it.
        at_the_limit = head.full_check and head.yaw_deg * turn.direction > 0
        off_ball_deg = abs(wrap_deg(head.yaw_deg - ball_deg))
        return off_ball_deg >= (UNLED_DEG if at_the_limit else OFF_BALL_DEG)

    def _is_back(self, trip: Trip, previous_deg: float, yaw_deg: float, ball_deg: float) -> bool:
        """Back is the ball, the nearest the neck gets to it, or wherever the head was resting before."""
        if abs(wrap_deg(yaw_deg - trip.from_deg)) > abs(wrap_deg(trip.furthest_deg - trip.from_deg)):
            trip.furthest_deg = yaw_deg
        homes_deg = [ball_deg]
        if not (self._turn and self._turn.counted):  # no longer on its way out
            homes_deg += [clamp(ball_deg, self.reach_deg), trip.from_deg]
        return any(_arrives(previous_deg, yaw_deg, home_deg) for home_deg in homes_deg)


def _ahead_deg(direction: float, from_deg: float, to_deg: float) -> float:
    """By way of the front, as a neck goes, or by the shorter way, whichever is in that direction."""
    return max(direction * (to_deg - from_deg), direction * wrap_deg(to_deg - from_deg))


def _step_deg(from_deg: float, to_deg: float) -> float:
    """Only a short step crosses straight behind; a jump from shoulder to shoulder went by the front."""
    shorter_deg = wrap_deg(to_deg - from_deg)
    return shorter_deg if abs(shorter_deg) < 90 else to_deg - from_deg


def _arrives(from_deg: float, to_deg: float, home_deg: float) -> bool:
    """Whether a step ends near `home_deg` or, between two samples, swept across it."""
    step_deg, gap_deg = _step_deg(from_deg, to_deg), wrap_deg(home_deg - from_deg)
    return abs(wrap_deg(home_deg - to_deg)) <= BACK_ON_DEG or min(0, step_deg) < gap_deg < max(0, step_deg)
