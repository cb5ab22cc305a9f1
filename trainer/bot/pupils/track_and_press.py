"""Goes with the runner from a few steps goal-side, and closes while the pass travels."""

from math import hypot

from sim.codes import Action, Request
from trainer.bot.pupils.pupil import REACTION_S, Intent, Pupil
from trainer.modes.drills.track_and_press import PASSER, RUNNER

TRACKS_FROM_M = 3.2
LEADS_S = REACTION_S + 0.3
BRAKES_S = 0.25
SPRINTS_FROM_M = 3.0
TACKLES_FROM_M = 2.1
BALL_IS_THERE_M = 4.0


class TracksThenPresses(Pupil):
    def decide(self) -> Intent:
        if self.has_ball(PASSER) and self.player(PASSER).action != Action.PASS:
            return self.track(TRACKS_FROM_M)
        return self.press()

    def track(self, gap_m: float) -> Intent:
        runner, you = self.player(RUNNER), self.you
        x, y = runner.x + runner.vx * LEADS_S - gap_m, runner.y + runner.vy * LEADS_S
        x, y = x + (runner.vx - you.vx) * BRAKES_S, y + (runner.vy - you.vy) * BRAKES_S
        return self.go_to(x, y, sprint=hypot(x - you.x, y - you.y) > SPRINTS_FROM_M)

    def press(self) -> Intent:
        runner, ball = self.player(RUNNER), self.seen.ball
        x, y = runner.x + runner.vx * REACTION_S, runner.y + runner.vy * REACTION_S
        is_on = hypot(ball.x - x, ball.y - y) < BALL_IS_THERE_M
        in_reach = hypot(x - self.you.x, y - self.you.y) < TACKLES_FROM_M
        return self.track(0.0)._replace(request=Request.TACKLE if is_on and in_reach else Request.NONE)
