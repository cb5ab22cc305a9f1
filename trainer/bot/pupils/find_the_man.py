"""Scans both sides until the ball is nearly with him, and plays it first time to the man with most room."""

from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.scanning import Scanning
from trainer.drilling.play import apart_m
from trainer.modes.drills.find_the_man import MARKERS

DECIDES_S = 0.4  # before it arrives, as he last saw it


class KnowsThePicture(Scanning):
    def decide(self) -> Intent:
        return Intent() if self.arrives_in_s > DECIDES_S else self.pass_to(self.player(self.free_man()))

    def free_man(self) -> str:
        return max(MARKERS, key=lambda mate: apart_m(self.player(mate), self.player(MARKERS[mate])))
