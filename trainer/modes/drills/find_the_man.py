"""Find the Man: four team-mates, and one marker slack. Know which before the ball comes, twice running."""

from typing import ClassVar

from sim.codes import KICKS, Action, EventKind
from sim.view import Event
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.looks import Looks
from trainer.drilling.play import YOU, Play, Point
from trainer.drilling.steps import Step, Test, keep_station, pass_to, wait

PASSER, YOUR_MARKER = "passer", "your marker"
BALLS = 2
PASS_M = 15.0
# From you, with the passer at -x. The wide two are behind your shoulders, in sight of a seated check.
MATES: dict[str, Point] = {
    "left back": (-10.0, 9.3),
    "right back": (-10.0, -9.3),
    "left wing": (0.6, 11.0),
    "right wing": (0.6, -11.0),
}
BEHIND_YOU = (3.85, 1.1)  # near enough to call for a quick ball, and too far to take your touch
WINGS = ("left wing", "right wing")
BACKS = ("left back", "right back")
WING_IS_FREE = 0.7
MARKERS = {mate: f"{mate}'s marker" for mate in MATES}

FOUND = "Knew where he was, and found him twice"
TOO_FEW = "Scan rate: too few looks to find the free man"
TOO_SOON = "Scan timing: they moved after your last look"
MARKED = "Passed to a marked man: scan both sides, and more often"
NOBODY = "Passed to nobody: aim at the free man"
GAVE_IT_BACK = "Gave it back with a man free"
SLOW = "Slow release: his marker had time to get back"


class FindTheMan(Drill):
    name = "find-the-man"
    title = "Find the Man"
    brief = "Scan both shoulders as the ball comes. Pass at once to the one free man, twice."
    ours: ClassVar = {YOU: 6, PASSER: 4} | dict(zip(MATES, (3, 2, 11, 7), strict=True))
    theirs: ClassVar = {YOUR_MARKER: 10} | dict(zip(MARKERS.values(), (7, 11, 2, 3), strict=True))
    limit_s = 22.0
    effort = "receive"
    view_deg = 180.0
    has_sure_feet = True
    calls_for_a_sprint = False

    def set_up(self) -> SetUp:
        luck = self.luck
        x, y = luck.between(-22.0, -14.0), luck.between(1.0, 10.0)  # in your own half, so nobody is offside
        self._free = [self._any_mate() for _ in range(BALLS)]
        self._looks, self._ball, self._began_s, self._has_found_him = Looks(), 0, 0.0, False
        self._touch: Event | None = None
        self._moves_s: list[float] = []  # into each ball, when the markers take their last places
        steps: dict[str, list[Step]] = {name: [] for name in (PASSER, *MARKERS.values())}
        for ball, free in enumerate(self._free):
            passes_s = luck.between(2.8, 3.6)
            self._moves_s.append(passes_s - self.by_level(1.8, 0.6))
            shown, moves = self._any_mate(), self._is_later(ball, self._moves_s[-1])
            steps[PASSER] += [keep_station(YOU, (-PASS_M, 0.0), 3.0).until(self._is_later(ball, passes_s))]
            steps[PASSER] += [pass_to(YOU)]
            for mate, marker in MARKERS.items():
                steps[marker] += [
                    keep_station(mate, _marking(mate, is_slack=mate == shown)).until(moves),
                    keep_station(mate, _marking(mate, is_slack=mate == free)).until(self._is_past(ball)),
                ]
        roles = {YOU: Role((x, y), [wait()]), PASSER: Role((x - PASS_M, y), [*steps[PASSER], wait()])}
        roles[YOUR_MARKER] = Role((x + BEHIND_YOU[0], y + BEHIND_YOU[1]), [keep_station(YOU, BEHIND_YOU)])
        for mate, (dx, dy) in MATES.items():
            aside_x, aside_y = _marking(mate, is_slack=False)
            roles[mate] = Role((x + dx, y + dy), _supports(mate))
            roles[MARKERS[mate]] = Role((x + dx + aside_x, y + dy + aside_y), [*steps[MARKERS[mate]], wait()])
        return SetUp(PASSER, roles)

    def _any_mate(self) -> str:
        left, right = WINGS if self.luck.chance(WING_IS_FREE) else BACKS
        return left if self.luck.chance(0.5) else right

    def _is_later(self, ball: int, seconds: float) -> Test:
        return lambda play: self._ball >= ball and play.elapsed_s - self._began_s >= seconds

    def _is_past(self, ball: int) -> Test:
        return lambda _: self._ball > ball

    def judge(self, play: Play) -> Verdict | None:
        if self._has_found_him:
            passed = play.last(EventKind.PASS)
            if passed and passed.player == play[self._free[self._ball]].id:
                self._ball, self._began_s = self._ball + 1, play.elapsed_s
                self._touch, self._has_found_him = None, False
        elif self._touch is not None:
            return self._judge_your_ball(play, self._touch)
        elif play.has_ball(YOU):
            self._touch = play.last(EventKind.RECEPTION, EventKind.RECOVERY, by=YOU)
        else:
            self._looks.watch(play)
        return self.judge_at_the_whistle(play) if play.they_have_it else None

    def _judge_your_ball(self, play: Play, touch: Event) -> Verdict | None:
        free, kick = self._free[self._ball], play.last(*KICKS, by=YOU)
        if kick is None or kick.tick <= touch.tick:
            is_slow = play.seconds_since(touch) > self.by_level(1.8, 0.7) and play.you.action != Action.PASS
            return Verdict(False, SLOW) if is_slow or play.they_have_it else None
        if kick.other is None:
            return Verdict(False, NOBODY)
        is_right = kick.other == play[free].id
        if (free in WINGS or not is_right) and (fault := self._fault_in_looking()):
            return Verdict(False, fault)
        if not is_right:
            return Verdict(False, GAVE_IT_BACK if kick.other == play[PASSER].id else MARKED)
        self._has_found_him = True
        return Verdict(True, FOUND) if self._ball == BALLS - 1 else None

    def _fault_in_looking(self) -> str | None:
        """With one of these, even the right pass to a man behind you was a guess."""
        if not self._looks.any_since(self._began_s):
            return TOO_FEW
        return None if self._looks.any_since(self._began_s + self._moves_s[self._ball]) else TOO_SOON

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        return Verdict(False, "Let the ball get away")


def _marking(mate: str, *, is_slack: bool) -> Point:
    """From his man: in the way of your pass, or well beyond him and off its line."""
    x, y = MATES[mate]
    if not is_slack:
        return -0.12 * x, -0.12 * y
    return (3.0, 0.45 * y) if mate in WINGS else (-5.5, 0.25 * y)


def _supports(mate: str) -> list[Step]:
    """He holds his angle to you, and gives any ball back to the passer."""
    shows = keep_station(YOU, MATES[mate], 3.0).until(lambda play: play.has_ball(mate))
    return [*[shows, pass_to(PASSER)] * BALLS, wait()]
