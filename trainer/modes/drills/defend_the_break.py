"""Defend the Break: alone against two. He slows only for a man in front of him, and help needs the time."""

from typing import ClassVar

from sim.codes import HOME, Action, EventKind
from trainer.drilling.defending import (
    FOULED,
    OUR_GOAL,
    RAN_PAST,
    from_goal_m,
    goalwards,
    has_lunged,
    in_his_way,
    is_beaten,
)
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.play import YOU, Play, Point
from trainer.drilling.routines import all_until
from trainer.drilling.steps import Step, cut_and_take_on, pass_to, run, shoot, take_on, wait

CARRIER, RUNNER, HELP = "carrier", "runner", "help"
RANGE_M = 23.0
TIGHT_M, LOOSE_M, ASIDE_M = 1.8, 6.5, 1.5  # where you must be to slow him
CHARGE_M, CHARGE_MPS = 7.5, 3.2
BERTH_M = 1.8  # how wide of you he goes
MET_BY_S = 3.2
TOO_LONG_CUES = 20  # a second
TRIES = 24  # more than a rep has time for

DELAYED = "Held him up until help got back"
WON_IT = "Won it, but alone that was a gamble"
FORCED_ERROR = "They gave it away before they could hurt you"
LET_OFF = "Sold yourself, and only their bad pass saved you"
CHARGED = "Charged in and left two men free"
DIVED_IN = "Dived in with no cover behind you"
BACKED_OFF = "Backed off too far to slow him"
TOO_TIGHT = "Got too tight, so he kept running"
LOST_HIM = "Lost his line: stay between him and goal"
JUST_SHORT = "Slowed him, but not for long enough: meet him sooner"


class DefendTheBreak(Drill):
    name = "defend-the-break"
    title = "Defend the Break"
    brief = "Meet the ball, then back off 3-5 m ahead of it until help comes. Don't tackle."
    ours: ClassVar = {YOU: 4, HELP: 6}
    theirs: ClassVar = {CARRIER: 10, RUNNER: 9}
    limit_s = 14.0
    effort = "recover"
    calls_for_a_sprint = False

    _slows_to_mps = 0.0
    _charged = False
    _faults: tuple[str, ...] = ()  # one for each cue that you were out of place

    def set_up(self) -> SetUp:
        luck = self.luck
        x, y = luck.between(6, 10), luck.between(3, 18)
        lane = y - luck.between(11, 15)
        behind_m = self.by_level(14.0, 15.5) + luck.between(-3, 3)
        self._slows_to_mps = self.by_level(3.3, 3.56) + luck.between(-0.45, 0.45)
        roles = {
            YOU: Role((x - luck.between(14, 19), y * 0.75 + luck.between(-7, 7)), [wait()]),
            HELP: Role((x + behind_m, (y + lane) / 2), [run((-40, (y + lane) / 5), 6.0)]),
            CARRIER: Role((x, y), self._carry()),
            RUNNER: Role((x + 1, lane), self._support(lane)),
        }
        return SetUp(CARRIER, roles)

    def _carry(self) -> list[Step]:
        tries = [step for _ in range(TRIES) for step in self._try_you()]
        release = pass_to(RUNNER).until(lambda play: not self._charged or play[CARRIER].action == Action.PASS)
        return [*tries, release, *_finish(CARRIER)]

    def _try_you(self) -> list[Step]:
        """He drives until you are in his way, sizes you up, and bursts to one side."""
        aside_m, pace_mps = self.luck.either_side() * self.luck.between(5, 9), self.by_level(6.0, 6.6)

        def past(play: Play) -> Point:
            return goalwards(play[CARRIER], 10.0, aside_m * play.side)

        drive = take_on(OUR_GOAL, pace_mps, berth_m=BERTH_M)
        size_up = take_on(OUR_GOAL, self._slows_to_mps).lasting(self.luck.between(0.9, 1.9))
        burst = cut_and_take_on(past, pace_mps, self.by_level(0.8, 1.3))
        return [
            drive.until(lambda play: self._is_on(play) or not _out_of_place(play)),
            size_up.until(lambda play: self._is_on(play) or _out_of_place(play)),
            *all_until(lambda play: self._is_on(play) or _out_of_place(play) == BACKED_OFF, *burst),
        ]

    def _support(self, lane: float) -> list[Step]:
        """Just behind the ball, and so onside."""
        far = (-45.0, lane / 2)
        keep_up = run(far, 6.5).until(lambda play: play[RUNNER].x < play.ball.x + 2 or play.has_ball(RUNNER))
        check = run(far, 3.0).until(lambda play: play[RUNNER].x > play.ball.x + 2.5 or play.has_ball(RUNNER))
        return [*[keep_up, check] * TRIES, *_finish(RUNNER)]

    def _is_on(self, play: Play) -> bool:
        """He has no more need to try you: the pass or the shot is on."""
        return self._charged or has_lunged(play) or from_goal_m(play[CARRIER]) < RANGE_M

    def judge(self, play: Play) -> Verdict | None:
        you, him = play.you, play[CARRIER]
        gap_m = play.gap_m(CARRIER)
        at_him_mps = (you.vx * (him.x - you.x) + you.vy * (him.y - you.y)) / gap_m
        rushes = gap_m < CHARGE_M and at_him_mps > CHARGE_MPS
        self._charged |= rushes and play.has_ball(CARRIER) and you.x < him.x
        if play.elapsed_s > MET_BY_S and (fault := _out_of_place(play)):
            self._faults += (fault,)
        if play.last(EventKind.TACKLE):
            return Verdict(True, WON_IT)
        if play.match.possession == HOME:
            is_luck = self._charged or has_lunged(play)
            return Verdict(False, LET_OFF) if is_luck else Verdict(True, FORCED_ERROR)
        if play.last(EventKind.SHOT) or (play.carrier and is_beaten(play)):
            return self.judge_at_the_whistle(play)
        is_covered = from_goal_m(play[HELP]) < from_goal_m(play.ball) > from_goal_m(you)
        return Verdict(True, DELAYED) if is_covered and play.carrier else None

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if play.you_fouled:
            return Verdict(False, FOULED)
        if self._charged or has_lunged(play):
            return Verdict(False, CHARGED if self._charged else DIVED_IN)
        if is_beaten(play):
            return Verdict(False, RAN_PAST)
        if len(self._faults) > TOO_LONG_CUES:
            return Verdict(False, max(self._faults, key=self._faults.count))
        return Verdict(False, JUST_SHORT)


def _out_of_place(play: Play) -> str | None:
    """Why you are not slowing him."""
    ahead_m, aside_m = in_his_way(play[CARRIER], play.you)
    if ahead_m > LOOSE_M:
        return BACKED_OFF
    if aside_m >= ASIDE_M:
        return LOST_HIM
    return TOO_TIGHT if ahead_m <= TIGHT_M else None


def _finish(who: str) -> list[Step]:
    return [take_on(OUR_GOAL, berth_m=BERTH_M).until(lambda play: from_goal_m(play[who]) < RANGE_M), shoot()]
