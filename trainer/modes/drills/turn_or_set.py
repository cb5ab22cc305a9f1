"""Turn or Set: with your back to goal, set each ball back until your marker stands off. Then turn."""

from typing import ClassVar

from sim.codes import KICKS, Action, EventKind
from sim.view import Event
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.looks import Looks, off_rad
from trainer.drilling.play import YOU, Play, Point
from trainer.drilling.steps import Step, Test, keep_station, pass_to, press, wait

PASSER, MARKER = "passer", "marker"
PASS_M = 13.0
MOST_SETS = 5  # so that no count of balls says when to turn
TIGHT_M, BEHIND_M = 2.0, 3.0
SHOULDER = (0.17, 0.985)  # up the pitch and across: 100 degrees from the passer, in sight of a seated check
FRESH_S = 3.0  # an older look is no shoulder check for this ball
SIDE_ON_RAD = 0.5
TURNED_MPS = 1.0
KEEPS_IT_S = 0.7

TURNED = "Looked, and turned on the back foot"
TURNED_SQUARE = "Looked and turned. Open your body to do it sooner"
NO_CHECK = "No shoulder check before the ball came"
INTO_HIM = "First touch took it on with a man tight: set it back"
WASTED = "First touch went back, when you had time to turn"
STOOD = "Had time, but your first touch did not turn you"
CLOSED = "Body shape was closed, so he got to you: open up as it comes"
FRONT_FOOT = "Opened up too late to take it on the back foot"
SLOW_SET = "Slow release with a man tight: set it first time"
MISSED_HIM = "Set it to nobody: look at the passer as you press"
NO_LEGS = "Turned, but had no legs to get away"


class TurnOrSet(Drill):
    name = "turn-or-set"
    title = "Turn or Set"
    brief = "Check your shoulders. Man tight: Pass it back. Time: open your body and turn."
    ours: ClassVar = {YOU: 8, PASSER: 4}
    theirs: ClassVar = {MARKER: 6}
    limit_s = 36.0
    effort = "receive"
    view_deg = 180.0
    has_sure_feet = True
    calls_for_a_sprint = False

    def set_up(self) -> SetUp:
        luck = self.luck
        x, y = luck.between(-10.0, -4.0), luck.between(2.0, 14.0)  # in your own half, and so onside
        self._sets_due = int(luck.between(0.3, MOST_SETS + 1))
        self._stands_off_m = self.by_level(6.2, 5.4) + luck.between(-0.6, 0.6)
        self._needs_the_back_foot = luck.chance(self.by_level(0.15, 0.75))
        self._looks, self._sets = Looks(), 0
        self._touch: Event | None = None
        self._has_checked = self._was_side_on = self._was_opening = False
        passer, marker = [], []
        for ball in range(self._sets_due + 1):
            passes_s = luck.between(2.7, 3.4)  # from the whistle, or from your set
            is_struck = self._is_later(ball, passes_s)
            passer += [keep_station(YOU, (-PASS_M, 0.0), 3.0).until(is_struck), pass_to(YOU)]
            marker += self._marks(ball, passes_s - self.by_level(2.2, 0.6))
        roles = {
            YOU: Role((x, y), [wait()]),
            PASSER: Role((x - PASS_M, y), [*passer, wait()]),
            MARKER: Role((x + BEHIND_M, y), [*marker, press()]),
        }
        return SetUp(PASSER, roles)

    def _marks(self, ball: int, decides_s: float) -> list[Step]:
        """He takes a shoulder, and only then decides how tight. A better marker leaves it later."""
        side = self.luck.either_side()

        def at(gap_m: float) -> Point:
            return SHOULDER[0] * gap_m, SHOULDER[1] * gap_m * side

        def is_round(play: Play) -> bool:
            """He changes shoulders behind your back, not through you."""
            return (play[MARKER].y - play.you.y) * side * play.side > -0.5

        shown_m = TIGHT_M if self.luck.chance(0.5) else self._stands_off_m
        gap_m = TIGHT_M if ball < self._sets_due else self._stands_off_m
        return [
            keep_station(YOU, (BEHIND_M, side)).until(is_round),
            keep_station(YOU, at(shown_m)).until(self._is_later(ball, decides_s)),
            keep_station(YOU, at(gap_m)).until(lambda _: self._sets > ball or self._has_time_on_it),
        ]

    def _is_later(self, ball: int, seconds: float) -> Test:
        def is_later(play: Play) -> bool:
            set_back = play.last(EventKind.PASS, by=YOU)
            since_s = play.seconds_since(set_back) if set_back else play.elapsed_s
            return self._sets >= ball and since_s >= seconds

        return is_later

    @property
    def _is_tight(self) -> bool:
        return self._sets < self._sets_due

    @property
    def _has_time_on_it(self) -> bool:
        return self._touch is not None and not self._is_tight

    def judge(self, play: Play) -> Verdict | None:
        if self._touch is None:
            self._await_the_ball(play)
        if self._touch is None:
            return self.judge_at_the_whistle(play) if play.they_have_it else None
        kick = play.last(*KICKS, by=YOU)
        if kick and kick.tick > self._touch.tick:
            return self._judge_the_set(play, kick)
        held_s = play.seconds_since(self._touch)
        has_turned = play.last(EventKind.TURN) is not None or play.you.vx > TURNED_MPS
        if play.you.action == Action.PASS and not has_turned:
            return None
        if self._is_tight:
            is_over = play.they_have_it or held_s > self.by_level(1.2, 0.6)
            return self._fault(INTO_HIM if has_turned else SLOW_SET) if is_over else None
        if has_turned and held_s > KEEPS_IT_S and play.you.vx > TURNED_MPS:
            return self._judge_the_turn()
        if play.they_have_it or held_s > self.by_level(2.0, 1.5):
            return self._fault(NO_LEGS if has_turned else STOOD)
        return None

    def _await_the_ball(self, play: Play) -> None:
        you = play.you
        if play.has_ball(YOU):
            self._touch = play.last(EventKind.RECEPTION, EventKind.RECOVERY, by=YOU)
            self._has_checked = self._looks.any_since(play.elapsed_s - FRESH_S)
            return
        self._looks.watch(play)
        self._was_side_on = off_rad(you.facing_rad, you, play[PASSER]) > SIDE_ON_RAD
        self._was_opening = play.match.human.means_to_turn

    def _judge_the_set(self, play: Play, kick: Event) -> Verdict | None:
        if not self._has_checked or not self._is_tight:
            return self._fault(WASTED)
        if kick.other != play[PASSER].id:
            return Verdict(False, MISSED_HIM)
        self._sets, self._touch = self._sets + 1, None
        return None

    def _judge_the_turn(self) -> Verdict:
        if self._has_checked and self._was_side_on:
            return Verdict(True, TURNED)
        if self._has_checked and not self._needs_the_back_foot:
            return Verdict(True, TURNED_SQUARE)
        return self._fault(FRONT_FOOT if self._was_opening else CLOSED)

    def _fault(self, reason: str) -> Verdict:
        """Whatever you did without looking was a guess."""
        return Verdict(False, reason if self._has_checked else NO_CHECK)

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        return Verdict(False, "Let the ball get away")
