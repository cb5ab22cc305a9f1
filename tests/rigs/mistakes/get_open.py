"""Ways of not getting open."""

from trainer.bot.pupils.get_open import ChecksAway
from trainer.bot.pupils.pupil import Intent


class DriftsToTheBall(ChecksAway):
    """Runs towards the passer, edging to one side to be seen, and takes any pass as well as anyone."""

    def decide(self):
        passer = self.player("passer")
        if not self.is_time_to_go():
            return Intent()
        return self.go_to(passer.x - 6.0, passer.y + (5.0 if self.you.y > passer.y else -5.0))


class SprintsAtTheBall(ChecksAway):
    def decide(self):
        passer = self.player("passer")
        return self.go_to(passer.x, passer.y, sprint=True) if self.is_time_to_go() else Intent()


class SprintsOneWay(ChecksAway):
    def decide(self):
        return Intent(0.3, 0.95, sprint=True) if self.is_time_to_go() else Intent()


class ChecksTheWrongWay(ChecksAway):
    """A good double movement, which ends behind their midfielder."""

    def first_run(self, to_x, to_y):
        return -super().first_run(to_x, to_y)
