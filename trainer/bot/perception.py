"""The play as the bot has taken it in: turned so that he always attacks +x."""

import math
from dataclasses import dataclass
from typing import TypeVar

from sim.codes import HOME, Phase, Role
from sim.constants import FULL_LENGTH_M
from sim.view import BallView, PlayerView, Snapshot
from trainer.angles import clamp
from trainer.coach.geometry import Placed, Point, distance_m

TOUCHLINE_MARGIN_M = 1.5

Moving = TypeVar("Moving", PlayerView, BallView)


@dataclass(frozen=True, slots=True)
class Perception:
    now_s: float
    phase: Phase
    end_m: float  # from the centre spot to a goal line
    side_m: float
    you: PlayerView
    mates: list[PlayerView]
    opponents: list[PlayerView]
    ball: BallView
    attacking: bool
    has_offside: bool

    @classmethod
    def of(cls, now: Snapshot, seen: Snapshot, human: int) -> "Perception":
        """`now` is as he recalls it. The ball and the whistle reach him late, as they were in `seen`."""
        team = now.players[human].team
        sign, age_s = (1 if team == HOME else -1), max(now.clock_s - seen.clock_s, 0.0)
        others = [_turned(player, sign, 0.0) for player in now.players if player.id != human]
        return cls(
            now_s=now.clock_s,
            phase=seen.phase,
            end_m=now.length_m / 2,
            side_m=now.width_m / 2,
            you=_turned(now.players[human], sign, 0.0),
            mates=[player for player in others if player.team == team],
            opponents=[player for player in others if player.team != team],
            ball=_turned(seen.ball, sign, age_s),
            attacking=seen.possession == team,
            has_offside=now.has_offside,
        )

    @property
    def scale(self) -> float:
        """Shrinks distances chosen for a full pitch to this one."""
        return 2 * self.end_m / FULL_LENGTH_M

    @property
    def outfield_mates(self) -> list[PlayerView]:
        return [mate for mate in self.mates if mate.role != Role.KEEPER]

    @property
    def onside_up_to_m(self) -> float:
        if not self.has_offside:
            return self.end_m
        return max(0.0, self.ball.x, sorted(opponent.x for opponent in self.opponents)[-2])

    def room_m(self, spot: Placed) -> float:
        return min(distance_m(spot, opponent) for opponent in self.opponents)

    def lane_m(self, start: Placed, end: Placed) -> float:
        """How near the nearest opponent stands to the line of a pass."""
        dx, dy = end.x - start.x, end.y - start.y
        length_sq = max(dx * dx + dy * dy, 1e-6)
        nearest_m = math.inf
        for opponent in self.opponents:
            along = ((opponent.x - start.x) * dx + (opponent.y - start.y) * dy) / length_sq
            if along > 0:
                along = min(along, 1.0)
                foot = Point(start.x + dx * along, start.y + dy * along)
                nearest_m = min(nearest_m, distance_m(foot, opponent))
        return nearest_m

    def on_pitch(self, spot: Point) -> Point:
        return Point(
            clamp(spot.x, self.end_m - TOUCHLINE_MARGIN_M), clamp(spot.y, self.side_m - TOUCHLINE_MARGIN_M)
        )


def step_from(origin: Placed, direction_deg: float, length_m: float) -> Point:
    angle = math.radians(direction_deg)
    return Point(origin.x + length_m * math.cos(angle), origin.y + length_m * math.sin(angle))


def _turned(thing: Moving, sign: int, age_s: float) -> Moving:
    x, y = thing.x + thing.vx * age_s, thing.y + thing.vy * age_s
    return thing._replace(x=sign * x, y=sign * y, vx=sign * thing.vx, vy=sign * thing.vy)
