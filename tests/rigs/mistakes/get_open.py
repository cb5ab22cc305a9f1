"""Ways of not getting open."""

from trainer.bot.pupils.get_open import ChecksAway
from trainer.bot.pupils.pupil import Intent, Pupil


class DriftsToTheBall(Pupil):
    """Runs towards the passer, edging to one side to be seen, and takes any pass as well as anyone."""

    def decide(self):
        ball = self.seen.ball
        return self.go_to(ball.x - 6.0, ball.y + (5.0 if self.you.y > ball.y else -5.0))


class SprintsAtTheBall(Pupil):
    def decide(self):
        return self.go_to(self.seen.ball.x, self.seen.ball.y, sprint=True)


class SprintsOneWay(Pupil):
    def decide(self):
        return Intent(0.3, 0.95, sprint=True)


class ChecksTheWrongWay(ChecksAway):
    """A good double movement, which ends behind their midfielder."""

    def first_run(self, to_x, to_y):
        return -super().first_run(to_x, to_y)
