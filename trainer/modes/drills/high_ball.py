"""High Ball: your winger hangs a long ball up, and their centre-back reads it too."""

from typing import ClassVar

from sim.codes import Action, EventKind
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.play import YOU, Play, Point, apart_m
from trainer.drilling.steps import attack_ball, leave_it_to_you, loft, run, wait

WINGER, BACK = "winger", "centre-back"
HEAD_HEIGHT_M = 2.0
IN_THE_DUEL_M = 1.5
IN_CONTROL_MPS = 5.5  # any faster and he overruns it
LATE_MPS = 3.0  # still running at it this fast, you knew where it was going


class HighBall(Drill):
    name = "high-ball"
    title = "High Ball"
    brief = "Run up short of the box, then be first to where your winger's cross drops."
    ours: ClassVar = {YOU: 9, WINGER: 11}
    theirs: ClassVar = {BACK: 5}
    limit_s = 9.0
    effort = "run"
    calls_for_a_sprint = False

    _miss: str | None = None

    def set_up(self) -> SetUp:
        """The winger is well ahead of you, so that the whole flight is in front of a seated rider."""
        between = self.luck.between
        x, y = between(25.0, 33.0), between(-6.0, 6.0)
        wide = between(19.0, 23.0)
        hang_s = between(2.6, 3.0)
        post = (x + between(3.0, 5.0), y / 2 + between(-3.0, 3.0))
        winger = [run((47.0, wide), between(4.5, 5.5)), loft((x, y), YOU, hang_s), wait()]
        back = [run(post, 4.0).until(_is_winding_up), attack_ball(self._misread(), IN_CONTROL_MPS)]
        you = [run((26.0, 0.0), IN_CONTROL_MPS).until(_is_winding_up), leave_it_to_you()]
        roles = {
            YOU: Role((between(10.0, 13.0), between(-3.0, 3.0)), you),
            WINGER: Role((between(37.0, 40.0), wide + 2.0), winger),
            BACK: Role((post[0] - 4.0, between(-3.0, 3.0)), back),
        }
        return SetUp(WINGER, roles)

    def _misread(self) -> Point:
        """Mostly along the flight: length is harder to judge than line."""
        luck = self.luck
        size_m = max(self.by_level(6.5, 1.4), 0.5) * luck.between(0.3, 1.3)
        long_m, wide_m = size_m * luck.either_side(), size_m * luck.between(-0.6, 0.6)
        return -0.6 * long_m + 0.8 * wide_m, -0.8 * long_m - 0.6 * wide_m

    def judge(self, play: Play) -> Verdict | None:
        if not play.has_passed(WINGER):
            return None
        you, ball, toucher = play.you, play.ball, play.match.ball.last_touch
        if play.last(EventKind.FOUL, by=BACK):
            return Verdict(True, "Held the spot, and he fouled you")
        if toucher == you.id:
            if apart_m(play[BACK], ball) < IN_THE_DUEL_M:
                return Verdict(True, "Held the spot and beat him in the air")
            return Verdict(True, "Read the flight better than he did")
        touched = toucher != play[WINGER].id or play.is_dead
        if self._miss is None and (touched or (ball.vz < 0.0 and ball.z < HEAD_HEIGHT_M)):
            self._miss = _how_you_missed(play, touched)
        if self._miss and (touched or ball.vz >= 0.0):
            return Verdict(False, self._miss)
        return None

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        return Verdict(False, "Never got to the ball")


def _is_winding_up(play: Play) -> bool:
    return play[WINGER].action == Action.PASS


def _how_you_missed(play: Play, touched: bool) -> str:
    """From where you stood as it came down to head height."""
    you, ball, winger = play.you, play.ball, play[WINGER]
    away_m, flight_m = apart_m(you, ball), apart_m(winger, ball)
    dx, dy = ball.x - you.x, ball.y - you.y
    over_you_m = (dx * (ball.x - winger.x) + dy * (ball.y - winger.y)) / flight_m
    if away_m < IN_THE_DUEL_M and (touched or apart_m(play[BACK], ball) < IN_THE_DUEL_M):
        return "He got to the spot and won the header"
    if over_you_m > 0.7 * away_m:
        return "Caught under it: it dropped behind you"
    if dx * you.vx + dy * you.vy > LATE_MPS * away_m:
        return "Got there late: set off as it is struck"
    if over_you_m < -0.7 * away_m:
        return "Hung back: it dropped in front of you"
    return "Off its line: it dropped to one side of you"
