"""The moments after your team loses the ball: how they break, and whether you stopped it."""

from trainer.drilling.defending import from_goal_m
from trainer.drilling.drill import Verdict
from trainer.drilling.lanes import ahead_of
from trainer.drilling.play import YOU, Play
from trainer.drilling.steps import Step, roll, run

BREAK_S = 4.5
LEAD_M = 15.0
HOLDS_UP_M = 7.0
RUNNING_BACK_MPS = 1.0
WATCHING_M = 4.0  # anyone who has come back less than this has not really set off
_WATCHED = Verdict(False, "stood and watched the break")


def breaks_out(name: str, y: float, runner: str) -> list[Step]:
    """If he has the ball he carries it out and plays the runner in. If not, he runs in support."""
    away = run((0.0, y), 5.5)
    through = roll(lambda play: (play[runner].x - LEAD_M, ahead_of(play[runner], 2.0).y), runner, 2.2)
    return [away.lasting(1.8), away.until(lambda play: play.has_ball(name)), through, away]


class Turnover:
    """Made as the ball is lost. Its verdicts say how the attack went, and then the defending."""

    def __init__(self, play: Play, runner: str, attack: Verdict) -> None:
        self._runner, self._attack = runner, attack
        self._lost_s, self._lost_x = play.elapsed_s, play.you.x

    def judge(self, play: Play) -> Verdict | None:
        defence = self._defence(play)
        return defence and self._after_the_attack(defence)

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if play.you_fouled:
            return self._after_the_attack(Verdict(False, "fouled to stop the break"))
        return self._after_the_attack(self._if_on_the_way(play, "their break broke down"))

    def _after_the_attack(self, defence: Verdict) -> Verdict:
        attack = self._attack
        said = "Made the chance" if attack.success else attack.reason
        joint = "and" if attack.success == defence.success else "but"
        return Verdict(attack.success and defence.success, f"{said}, {joint} {defence.reason}")

    def _defence(self, play: Play) -> Verdict | None:
        you, runner, carrier = play.you, play[self._runner], play.carrier
        if play.has_ball(YOU):
            return Verdict(True, "won it back")
        if carrier is not None and carrier.team == you.team:
            return self._if_on_the_way(play, "we won it back")
        if play.elapsed_s - self._lost_s < BREAK_S:
            return None
        if from_goal_m(you) > from_goal_m(runner):
            has_watched = self._lost_x - you.x < WATCHING_M
            return _WATCHED if has_watched else Verdict(False, "their runner beat you back")
        if play.gap_m(self._runner) > HOLDS_UP_M:
            return Verdict(False, "left their runner free")
        return Verdict(True, "got goal-side of the break")

    def _if_on_the_way(self, play: Play, how: str) -> Verdict:
        """A break that ends without you counts if you were running back."""
        is_on_the_way = play.you.vx < -RUNNING_BACK_MPS or self._lost_x - play.you.x > WATCHING_M
        return Verdict(True, how) if is_on_the_way else _WATCHED
