from trainer.bot.pupils.track_and_press import TRACKS_FROM_M, TracksThenPresses
from trainer.modes.drills.track_and_press import PASSER, RUNNER


class WatchesTheBall(TracksThenPresses):
    """Stays goal-side, but is drawn halfway across to the ball until it is played."""

    def decide(self):
        if not self.has_ball(PASSER):
            return self.press()
        runner = self.player(RUNNER)
        return self.go_to(runner.x - TRACKS_FROM_M, (runner.y + self.seen.ball.y) / 2)


class GoesEarly(TracksThenPresses):
    """Is touch-tight from the start."""

    def decide(self):
        return self.track(1.0) if self.has_ball(PASSER) else self.press()


class WaitsForTheTouch(TracksThenPresses):
    """Tracks well, but only goes once his man has the ball."""

    def decide(self):
        return self.press() if self.has_ball(RUNNER) else self.track(TRACKS_FROM_M)
