"""Runs at the first defender, releases the free man as he commits, and races back when it is lost."""

from sim.codes import AWAY
from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.drilling.play import YOU, apart_m

GOAL_SIDE_M = 6.0


class CommitsAndReleases(Pupil):
    releases_at_m = 5.5

    def decide(self) -> Intent:
        if self.seen.possession == AWAY:
            return self.defend()
        if not self.has_ball(YOU):
            return Intent(0.5, 0.0)
        first = self.player("first")
        if apart_m(self.you, first) > self.releases_at_m:
            return self.go_to(first.x, first.y)
        return self.release()

    def release(self) -> Intent:
        cover = self.player("cover")
        mate = max(self.player("free"), self.player("marked"), key=lambda wing: apart_m(wing, cover))
        return self.pass_to(mate)

    def defend(self) -> Intent:
        runner = self.player("runner")
        x, y = runner.x + min(runner.vx, 0.0) * 0.5 - GOAL_SIDE_M, runner.y + runner.vy * 0.5
        return self.go_to(x, y, sprint=True)
