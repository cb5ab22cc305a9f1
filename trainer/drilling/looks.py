"""When you looked away from the ball. It reads only the logged gaze, so a verdict that uses it replays."""

from trainer.drilling.play import Play, Somewhere, apart_m

AWAY_RAD = 0.6  # less than the shortest comfortable reach
BALL_AT_FEET_M = 2.5  # nearer than this, its bearing swings by itself


class Looks:
    def __init__(self) -> None:
        self._newest_s = -1.0

    def watch(self, play: Play) -> None:
        """Call on every cue."""
        is_away = off_rad(play.you.gaze_rad, play.you, play.ball) > AWAY_RAD
        if is_away and apart_m(play.you, play.ball) > BALL_AT_FEET_M:
            self._newest_s = play.elapsed_s

    def any_since(self, elapsed_s: float) -> bool:
        return self._newest_s >= max(elapsed_s, 0.0)


def off_rad(angle_rad: float, start: Somewhere, end: Somewhere) -> float:
    """How far an angle is from the way between two places."""
    from sim.maths import atan2, wrapped  # the same bits anywhere, but it loads the engine

    return abs(wrapped(angle_rad - atan2(end.y - start.y, end.x - start.x)))
