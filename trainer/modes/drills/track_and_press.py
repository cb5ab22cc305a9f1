"""Track & Press: go with a runner, and be on him as the ball arrives, not before."""

from typing import ClassVar

from sim.codes import Action, EventKind
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.play import YOU, Play, Point, apart_m
from trainer.drilling.routines import all_until
from trainer.drilling.steps import Step, attack_ball, loft, mark, pass_to, run, wait

RUNNER, PASSER, WINGER, COVER = "runner", "passer", "winger", "full-back"
CONTACT_M = 1.8
ADRIFT_M = 5.5
BALL_IS_HIS_M = 8.0  # from here in it is too late for him to change his mind
ASTRAY_M = 4.0
TURN_S = 0.7
MOST_DECOYS = 5
SHOWED = "Showed your tackle early, and he was ready for it"
LOST = "Lost your runner before the pass was played"


class TrackAndPress(Drill):
    name = "track-and-press"
    title = "Track & Press"
    brief = "Stay 3 m goal-side of your man. Close as the pass travels; tackle on his touch."
    ours: ClassVar = {YOU: 6, COVER: 2}
    theirs: ClassVar = {RUNNER: 10, PASSER: 6, WINGER: 11}
    limit_s = 26.0
    effort = "press"
    calls_for_a_sprint = False

    _adrift = _hurried = False
    _spun: str | None = None  # why he is going in behind
    _turned: str | None = None  # why he gets to turn with it

    def set_up(self) -> SetUp:
        between = self.luck.between
        start = (between(15.0, 18.0), between(-7.0, -4.0))
        looks_up = [
            run((27.0, between(-10.0, -2.0)), 2.0).until(_shows_for_it),
            wait().until(_shows_for_it),
            wait().lasting(between(0.5, 1.1)),
        ]
        over_the_top = loft(_in_behind, RUNNER, 2.4).until(lambda _: not self._spun)
        passer = [*all_until(lambda _: self._spun, *looks_up, pass_to(RUNNER)), over_the_top, wait()]
        you = [mark(RUNNER, 3.5, 0.1, pace_mps=5.9).until(_is_passing), mark(RUNNER, 1.0, 0.1)]
        roles = {
            YOU: Role((start[0] - 4.5, start[1]), you),
            COVER: Role((-14.0, 17.0), [wait()]),
            RUNNER: Role(start, [*self._off_the_ball(start), *self._on_the_ball()]),
            PASSER: Role((32.0, between(-2.0, 3.0)), passer),
            WINGER: Role((-2.0, 25.0), [wait()]),
        }
        return SetUp(PASSER, roles)

    def _off_the_ball(self, start: Point) -> list[Step]:
        """Some decoys, a run away from the ball, and a check short. Given the chance, he goes in behind."""
        between, pace_mps = self.luck.between, self.by_level(4.2, 5.4)
        way, decoys = self.luck.either_side(), []
        for _ in range(int(between(0, MOST_DECOYS + 1))):
            way = -way
            to = (start[0] - 1.5, start[1] + way * between(2.5, 4.0))
            decoys.append(run(to, pace_mps * between(0.6, 0.9)))
        checks_mps = between(1.6, 4.0)
        movement = [
            wait().lasting(between(0.6, 1.0)),
            *decoys,
            run((between(9.0, 12.0), between(6.0, 10.0)), pace_mps),
            run(lambda play: (play[RUNNER].x + 9.0, play[RUNNER].y), checks_mps).until(_has_it),
            attack_ball().until(_has_it),
        ]
        return [*all_until(lambda _: self._spun, *movement), run(_in_behind).until(lambda _: not self._spun)]

    def _on_the_ball(self) -> list[Step]:
        """Challenged on his touch, he lays it back. Otherwise he turns away from you and plays forward."""
        turn = [
            wait().lasting(self.by_level(0.35, 0.2)),
            run(_round_you, 5.0).lasting(TURN_S),
            pass_to(WINGER),
        ]
        return [*all_until(lambda _: self._hurried, *turn), pass_to(PASSER), wait()]

    def judge(self, play: Play) -> Verdict | None:
        goes_in = play.you.action == Action.TACKLE or play.has_ball(YOU)
        if goes_in and (self._turned == SHOWED or self._adrift):
            return Verdict(False, LOST if self._adrift else SHOWED)
        if play.last(EventKind.TACKLE, by=YOU):
            return Verdict(True, "Won it off him" if self._turned else "Arrived with the ball and won it")
        if play.has_passed(RUNNER):
            if self._hurried:
                return Verdict(True, "Hit him on his touch and forced him back")
            return self.judge_at_the_whistle(play)
        if play.last(EventKind.RECOVERY, EventKind.BLOCK, by=YOU):
            return _judge_the_loose_ball(play)
        if self._spun:
            is_past = min(play[RUNNER].x, play.ball.x + ASTRAY_M) < play.you.x - 2.0
            is_through = play.has_passed(PASSER) and (is_past or _has_it(play))
            return Verdict(False, self._spun) if is_through else None
        if not (touch := play.last(EventKind.RECEPTION, EventKind.RECOVERY, by=RUNNER)):
            self._watch_the_tracking(play)
            if play.ball.x < play[RUNNER].x - ASTRAY_M:
                return Verdict(not self._adrift, LOST if self._adrift else "Stayed with him: the pass missed")
        elif not _has_it(play):
            is_on_him = play.gap_m(RUNNER) < CONTACT_M and play.you_mean_to_tackle
            if is_on_him and not self._turned and play.seconds_since(touch) < 0.4:
                return Verdict(True, "Arrived with the ball and forced a bad touch")
        elif not self._turned and not self._hurried:
            self._watch_the_challenge(play, play.seconds_since(touch))
        return None

    def _watch_the_tracking(self, play: Play) -> None:
        you, runner = play.you, play[RUNNER]
        if play.you_mean_to_tackle and apart_m(play.ball, runner) > BALL_IS_HIS_M:
            self._turned = SHOWED
        if _is_passing(play):
            return
        self._adrift = play.gap_m(RUNNER) > ADRIFT_M
        if play.gap_m(RUNNER) < self.by_level(1.4, 2.0):
            fault = "Got tight before the pass" if you.speed_mps > 1.0 else "Stood flat-footed"
            self._spun = f"{fault}, and he spun you"
        elif you.x > runner.x + 1.0:
            self._spun = "Let him get goal-side and run in behind"

    def _watch_the_challenge(self, play: Play, since_touch_s: float) -> None:
        gap_m = play.gap_m(RUNNER)
        if self._adrift:
            self._turned = LOST
        elif play.last(EventKind.MISSED_TACKLE, by=YOU):
            self._hurried = gap_m < CONTACT_M
            self._turned = None if self._hurried else "Lunged from too far, and he turned you"
        elif since_touch_s > self.by_level(0.7, 0.45):
            if gap_m < CONTACT_M and play.you.action != Action.TACKLE:
                self._turned = "Got there, but made no tackle on his touch"
            else:
                self._turned = "Pressed too late: he had time to turn"

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if play.you_fouled:
            return Verdict(False, "Took the man and gave away a free kick")
        return Verdict(False, self._spun or self._turned or "Left the loose ball to them")


def _judge_the_loose_ball(play: Play) -> Verdict:
    if play.match.human.ai_steers and not play.you_mean_to_tackle:
        return Verdict(False, "He gave it to you, but you never went in: tackle on his touch")
    return Verdict(True, "Pounced on the ball before he had it")


def _is_passing(play: Play) -> bool:
    return play[PASSER].action == Action.PASS or not play.has_ball(PASSER)


def _shows_for_it(play: Play) -> bool:
    """He has made his run across, and turned back towards the ball."""
    return play[RUNNER].y * play.side > 4.0 and play[RUNNER].vx > 0.0


def _has_it(play: Play) -> bool:
    return play.has_ball(RUNNER)


def _round_you(play: Play) -> Point:
    runner = play[RUNNER]
    return runner.x - 1.0, runner.y + (8.0 if runner.y > play.you.y else -8.0)


def _in_behind(play: Play) -> Point:
    runner = play[RUNNER]
    return runner.x - 15.0, runner.y + (4.0 if runner.y > play.you.y else -4.0)
