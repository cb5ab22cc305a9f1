from trainer.bot.pupils.high_ball import WAITS_AT, ReadsTheFlight

LEADS_S = 0.6


class ChasesTheShadow(ReadsTheFlight):
    """Makes the same run, then goes flat out for just ahead of where the ball is now."""

    def decide(self):
        ball = self.seen.ball
        if ball.owner is not None:
            return self.go_to(*WAITS_AT)
        return self.go_to(ball.x + ball.vx * LEADS_S, ball.y + ball.vy * LEADS_S, sprint=True)


class ComesToMeetIt(ReadsTheFlight):
    """Reads its line well, but takes it to be dropping shorter than it is until it is nearly on him."""

    def decide(self):
        ball = self.seen.ball
        if ball.owner is not None or ball.vz < -3.0:
            return super().decide()
        return self.go_to(ball.x + ball.vx * 1.2, ball.y + ball.vy * 1.2)
