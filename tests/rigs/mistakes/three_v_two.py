"""Each gets one thing wrong in 3v2 / 2v3, and does the rest as taught."""

from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.three_v_two import CommitsAndReleases


class PassesEarly(CommitsAndReleases):
    releases_at_m = 11.0


class HoldsIt(CommitsAndReleases):
    releases_at_m = 2.0


class StandsAndWatches(CommitsAndReleases):
    def defend(self):
        return Intent()


class PicksTheMarkedMan(CommitsAndReleases):
    def release(self):
        return self.pass_to(self.player("marked"))


class GoesAlone(CommitsAndReleases):
    releases_at_m = 9.0

    def decide(self):
        side = 1 if self.player("free").y > self.player("marked").y else -1
        return self.go_to(
            50.0, self.player("first").y + 12.0 * side * (self.you.x < self.player("first").x), sprint=True
        )
