"""Steps up in front of the ball, gives ground slowly, and never tackles."""

from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.bot.pupils.shadowing import meet
from trainer.modes.drills.defend_the_break import CARRIER

GAP_M = 4.0
STEPS_UP_M = 4.0


class Delays(Pupil):
    def decide(self) -> Intent:
        return meet(self.you, self.player(CARRIER), GAP_M, STEPS_UP_M)
