"""Each has one habit wrong in Turn or Set, and does the rest as taught."""

from sim.codes import Request
from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.turn_or_set import ChecksThenTurns


class WatchesTheBall(ChecksThenTurns):
    def has_time_to_look(self):
        return False


class AlwaysTurns(ChecksThenTurns):
    def has_time(self):
        return True


class AlwaysSets(ChecksThenTurns):
    def has_time(self):
        return False


class StaysSquare(ChecksThenTurns):
    """Takes it facing the passer, and then turns with the stick."""

    def turn(self):
        return Intent(1.0, 0.0) if self.arrives_in_s == 0 else Intent()


class DwellsOnIt(ChecksThenTurns):
    def decide(self):
        return super().decide()._replace(request=Request.NONE)
