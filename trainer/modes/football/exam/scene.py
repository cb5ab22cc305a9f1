"""One scene of the test. Each answer is a fresh lot, and shows only as the players make a late move."""

from typing import ClassVar

from sim.codes import EventKind
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.play import YOU, Play, Point, apart_m
from trainer.drilling.steps import attack_ball, pass_to, run, wait

MOVE_MPS = 4.5
OVER_WITHIN_M = 1.5  # of the ball


class Scene(Drill):
    """It keeps to arithmetic, so it replays anywhere."""

    name = "test"
    title = "The test"
    brief = "Watch the ball, and look to both sides. You will be asked what was there."
    ours: ClassVar = {YOU: 8, "passer": 9, "left mate": 11, "right mate": 7}
    theirs: ClassVar = {"left lurker": 6, "right lurker": 8, "left back": 2, "right back": 3}
    limit_s = 6.0
    effort = "receive"

    def set_up(self) -> SetUp:
        luck = self.luck
        self._you = luck.between(-15, 5), luck.between(-6, 6)
        self._holds_s = luck.between(1.7, 2.5)
        tight_side, free_side = luck.either_side() * luck.chance(0.5), luck.either_side()
        passer = self._from_you(luck.between(13, 16), luck.between(-1, 1))
        roles = {
            YOU: Role(self._you, [attack_ball()]),  # so that he stands still
            "passer": Role(passer, [wait().lasting(self._holds_s), pass_to(YOU), wait()]),
        }
        for name, side in (("left", 1), ("right", -1)):
            roles[f"{name} lurker"] = self._lurker(side, is_tight=side == tight_side)
            ahead_m, wide_m = luck.between(-2, 7), side * luck.between(15, 19)
            roles[f"{name} mate"] = Role(self._from_you(ahead_m, wide_m), [wait()])
            roles[f"{name} back"] = self._back(ahead_m, wide_m, is_tight=side != free_side)
        return SetUp(ball_with="passer", roles=roles)

    def judge(self, play: Play) -> Verdict | None:
        has_come = play.last(EventKind.PASS) and apart_m(play.you, play.ball) < OVER_WITHIN_M
        return self.judge_at_the_whistle(play) if has_come else None

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        return Verdict(True, "Only the answers are judged")

    def _lurker(self, side: int, *, is_tight: bool) -> Role:
        """Just behind the line of a shoulder, where a head on a saddle can find him. A nudge would tell."""
        behind = self.luck.between(0.3, 0.55)
        ends_m = 2.0 if is_tight else 7.8
        return self._moving(
            self._from_you(-4 * behind, 4 * side), self._from_you(-ends_m * behind, ends_m * side)
        )

    def _back(self, ahead_m: float, wide_m: float, *, is_tight: bool) -> Role:
        ends_m = 0.8 if is_tight else 9.5
        return self._moving(self._from_you(ahead_m + 5, wide_m), self._from_you(ahead_m + ends_m, wide_m))

    def _moving(self, start: Point, end: Point) -> Role:
        """The later he goes, the fresher a look must be."""
        waits_s = self._holds_s - self.luck.between(0.3, 1.5)
        return Role(start, [wait().lasting(waits_s), run(end, MOVE_MPS), wait()])

    def _from_you(self, ahead_m: float, left_m: float) -> Point:
        return self._you[0] + ahead_m, self._you[1] + left_m
