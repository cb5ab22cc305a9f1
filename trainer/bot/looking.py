"""The head: it watches the ball as far as a neck turns, and looks away when he thinks to or is told to."""

import math
from dataclasses import dataclass
from random import Random

from sim.codes import DT, Action
from sim.view import PlayerView, Snapshot
from trainer.angles import clamp
from trainer.bot.ability import Ability
from trainer.bus.messages import Side
from trainer.coach.coach import CoachCues
from trainer.coach.geometry import bearing_deg, distance_m, opponents_of
from trainer.coach.head import Head, side_of

REACH_DEG = 74.0
THERE_DEG = 7.0
ASIDE_DEG = 40.0  # a ball this far round leaves only the other shoulder to check
NECK_DEG_S2 = 7000.0
SETTLE_PER_S = 22.0
PURSUIT_PER_S = 12.0
LOOK_S = 0.5  # how long a ball must still have to travel for a look to fit in
PATIENCE_S = 1.0  # how long he waits for a good moment


@dataclass(slots=True)
class _Glance:
    side: Side
    start_s: float
    timed: bool  # waits for a moment when it will miss no touch
    begun: bool = False
    end_s: float = math.inf


class Looker:
    def __init__(self, ability: Ability, random: Random) -> None:
        self._ability = ability
        self._random = random
        self._yaw_deg = 0.0
        self._rate_deg_s = 0.0
        self._glance: _Glance | None = None
        self._next_scan_s = self._gap_s()
        self._last_side: Side = "right"
        self._arrow: Side | None = None
        self._lead_m = 0.0
        self._lead_growing = self._was_coming = False

    @property
    def head(self) -> Head:
        return Head.turned(self._yaw_deg, REACH_DEG)

    def yaw_deg(self, snapshot: Snapshot, recalled: Snapshot, cues: CoachCues, view_deg: float) -> float:
        """Of `snapshot` he uses only the ball, and the man who has it or is about to."""
        assert snapshot.human is not None
        now_s, you = snapshot.clock_s, snapshot.players[snapshot.human]
        ball_deg = bearing_deg(you, snapshot.ball, view_deg)
        good_moment = self._between_touches(snapshot)
        self._hear(cues, now_s)
        is_coming = snapshot.ball.receiver == you.id
        if is_coming and not self._was_coming and self._random.random() < self._ability.answers_check:
            self._next_scan_s = min(self._next_scan_s, now_s + self._ability.reaction_s)  # with no buzz, too
        self._was_coming = is_coming
        if self._glance is None and now_s >= self._next_scan_s and snapshot.ball.owner != you.id:
            timed = self._random.random() < self._ability.times_scan
            self._glance = _Glance(self._choose_side(recalled, you, ball_deg, view_deg), now_s, timed)
        glance = self._glance
        if glance and not glance.begun and now_s >= glance.start_s:
            glance.begun = good_moment or not glance.timed or now_s >= glance.start_s + PATIENCE_S
        if glance and glance.begun:
            self._look_aside(glance, now_s)
        else:
            self._turn_to(clamp(ball_deg, REACH_DEG), PURSUIT_PER_S)
        return self._yaw_deg

    def _hear(self, cues: CoachCues, now_s: float) -> None:
        ability, random = self._ability, self._random
        new_arrow = cues.arrow if cues.arrow != self._arrow else None
        self._arrow = cues.arrow
        if self._glance and self._glance.begun:
            return
        if cues.buzz and random.random() < ability.answers_check:
            self._glance = _Glance(cues.buzz, now_s + ability.reaction_s, timed=False)
        elif new_arrow and random.random() < ability.answers_arrow:
            self._glance = _Glance(
                new_arrow, now_s + ability.reaction_s, random.random() < ability.times_scan
            )

    def _choose_side(self, snapshot: Snapshot, you: PlayerView, ball_deg: float, view_deg: float) -> Side:
        if abs(ball_deg) > ASIDE_DEG:
            return side_of(-ball_deg)
        torso_deg = math.degrees(you.facing_rad)
        behind = [each for each in opponents_of(you, snapshot) if abs(bearing_deg(you, each, torso_deg)) > 90]
        if behind and self._random.random() < self._ability.picks_blind_side:
            marker = min(behind, key=lambda each: distance_m(you, each))
            return side_of(bearing_deg(you, marker, view_deg))
        return "left" if self._last_side == "right" else "right"

    def _between_touches(self, snapshot: Snapshot) -> bool:
        """The ball is travelling, or its carrier is standing on it or has just pushed it ahead."""
        ball = snapshot.ball
        if ball.owner is None:
            if ball.receiver is None:
                return True
            return distance_m(ball, snapshot.players[ball.receiver]) > math.hypot(ball.vx, ball.vy) * LOOK_S
        carrier = snapshot.players[ball.owner]
        lead_m = distance_m(carrier, ball)
        growing = lead_m > self._lead_m
        pushed = growing and not self._lead_growing
        self._lead_m, self._lead_growing = lead_m, growing
        kicking = carrier.action in (Action.PASS, Action.SHOOT, Action.THROW)
        return not kicking and (pushed or math.hypot(carrier.vx, carrier.vy) < 0.5)

    def _look_aside(self, glance: _Glance, now_s: float) -> None:
        target_deg = REACH_DEG if glance.side == "left" else -REACH_DEG
        self._turn_to(target_deg, SETTLE_PER_S)
        if abs(target_deg - self._yaw_deg) < THERE_DEG:
            glance.end_s = min(glance.end_s, now_s + self._ability.scan_dwell_s)
        if now_s >= glance.end_s:
            self._glance, self._last_side = None, glance.side
            self._next_scan_s = now_s + self._gap_s()

    def _turn_to(self, target_deg: float, gain_per_s: float) -> None:
        gap_deg = target_deg - self._yaw_deg
        stoppable_deg_s = math.sqrt(NECK_DEG_S2 * abs(gap_deg))
        wanted_deg_s = clamp(gap_deg * gain_per_s, min(self._ability.neck_deg_s, stoppable_deg_s))
        self._rate_deg_s += clamp(wanted_deg_s - self._rate_deg_s, NECK_DEG_S2 * DT)
        self._yaw_deg = clamp(self._yaw_deg + self._rate_deg_s * DT, REACH_DEG)

    def _gap_s(self) -> float:
        return self._ability.scan_gap_s * self._random.uniform(0.5, 1.5)
