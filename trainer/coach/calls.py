"""What team-mates shout to the rider. A call is true, and a ball that has one is no longer his to read."""

from enum import StrEnum
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from profiles.reading import READING
from sim.codes import HOME, TICKS_PER_S, Phase, Role
from sim.view import PlayerView, Snapshot
from trainer.coach.geometry import Point, bearing_deg, coming_from, distance_m, goal_of, opponents_of
from trainer.coach.picture import FREE_M, MAN_ON_M, MATES_WITHIN_M, TIME_M

RULES = READING.calls
SHOWN_TICKS = round(RULES.shown_s * TICKS_PER_S)
GAP_TICKS = round(RULES.gap_s * TICKS_PER_S)
SPOKEN_TICKS = round(0.7 * TICKS_PER_S)  # so that nobody talks over the last
NEAREST_PASS_M = 5.0
LANE_M = 2.0  # to either side of a pass


class Word(StrEnum):
    MAN_ON = "Man on!"
    TIME = "Time!"
    TURN = "Turn!"
    HERE = "Here!"


class Call(NamedTuple):
    word: Word
    player: int
    tick: int


class Caller:
    """A lot picks the balls to call, so that silence says nothing about the others."""

    def __init__(self, seed: int) -> None:
        self.shown: Call | None = None
        self._luck = Random(f"calls {seed}")
        self._lot: float | None = None  # of the ball that is coming, or that he has
        self._said: Call | None = None
        self._was_shown = False
        self._warns_from_tick = 0

    def on_question(self) -> None:
        """It shows him the picture, so there is nothing left for a call to give away."""
        self._was_shown, self.shown = True, None

    def observe(self, snapshot: Snapshot, strength: float, *, may_warn: bool = True) -> Call | None:
        """Call once a tick. `strength` is that of the cues. A call is returned on the tick that it starts."""
        assert snapshot.human is not None
        you, ball = snapshot.players[snapshot.human], snapshot.ball
        if self.shown and snapshot.tick - self.shown.tick >= SHOWN_TICKS:
            self.shown = None
        if you.id not in (ball.receiver, ball.owner) or snapshot.phase != Phase.PLAY:
            self._lot, self._said, self._was_shown = None, None, False
            return None
        if self._lot is None:
            self._lot = self._luck.random()
        call = None
        if ball.owner == you.id:
            call = self._offer(snapshot, you, strength)
        elif may_warn and self._lot < RULES.share * strength and not (self._said or self._was_shown):
            call = _warning(snapshot, you) if snapshot.tick >= self._warns_from_tick else None
            if call:
                self._warns_from_tick = snapshot.tick + GAP_TICKS
        if call:
            self._said = self.shown = call
        return call

    def _offer(self, snapshot: Snapshot, you: PlayerView, strength: float) -> Call | None:
        """Only on a ball that is left out of the ratings already."""
        if said := self._said:
            is_due = said.word is not Word.HERE and snapshot.tick - said.tick >= SPOKEN_TICKS
        else:
            is_due = self._was_shown and self._lot is not None and self._lot < strength
        mate = free_team_mate(snapshot, you) if is_due else None
        return Call(Word.HERE, mate.id, snapshot.tick) if mate else None


def _warning(snapshot: Snapshot, you: PlayerView) -> Call | None:
    """From the nearest team-mate, of how it will be as the ball arrives."""
    ball = snapshot.ball
    closing_mps = distance_m(Point(ball.vx, ball.vy), Point(you.vx, you.vy))
    away_s = distance_m(you, ball) / max(closing_mps, 1)
    if not RULES.ball_away_s[0] <= away_s <= RULES.ball_away_s[1]:
        return None
    opponents = opponents_of(you, snapshot)
    now_m, then_m = (
        min(distance_m(_after(you, s), _after(each, s)) for each in opponents) for s in (0, away_s)
    )
    if then_m <= MAN_ON_M and now_m < TIME_M:
        word = Word.MAN_ON
    elif min(now_m, then_m) >= TIME_M:
        word = Word.TURN if coming_from(you, ball, goal_of(you, snapshot)) == "behind" else Word.TIME
    else:
        return None
    mate = min(_team_mates(snapshot, you), key=lambda each: distance_m(you, each), default=None)
    return Call(word, mate.id, snapshot.tick) if mate else None


def free_team_mate(snapshot: Snapshot, you: PlayerView) -> PlayerView | None:
    """Of those with room, onside and with nobody in the way, the nearest to goal."""
    opponents, goal = opponents_of(you, snapshot), goal_of(you, snapshot)
    upfield = 1 if you.team == HOME else -1
    offside_m = max(0, upfield * snapshot.ball.x, *sorted(upfield * each.x for each in opponents)[-2:-1])
    free = (
        mate
        for mate in _team_mates(snapshot, you)
        if NEAREST_PASS_M < distance_m(you, mate) < MATES_WITHIN_M
        and not (snapshot.has_offside and upfield * mate.x > offside_m)
        and all(distance_m(mate, each) >= FREE_M and not _is_in_lane(each, you, mate) for each in opponents)
    )
    return min(free, key=lambda mate: distance_m(mate, goal), default=None)


def _team_mates(snapshot: Snapshot, you: PlayerView) -> list[PlayerView]:
    outfield = (each for each in snapshot.players if each.role != Role.KEEPER)
    return [each for each in outfield if each.team == you.team and each.id != you.id]


def _after(player: PlayerView, seconds: float) -> Point:
    return Point(player.x + player.vx * seconds, player.y + player.vy * seconds)


def _is_in_lane(opponent: PlayerView, you: PlayerView, mate: PlayerView) -> bool:
    off_rad, away_m = radians(bearing_deg(you, opponent, bearing_deg(you, mate))), distance_m(you, opponent)
    return 0 < away_m * cos(off_rad) < distance_m(you, mate) and abs(away_m * sin(off_rad)) < LANE_M
