"""Each has one habit wrong in Find the Man, and does the rest as taught."""

from sim.codes import TICKS_PER_S
from trainer.bot.pupils.find_the_man import KnowsThePicture
from trainer.bot.pupils.pupil import Intent
from trainer.drilling.play import YOU


class WatchesTheBall(KnowsThePicture):
    def has_time_to_look(self):
        return False


class LooksTooSoon(KnowsThePicture):
    """Has one look at the whistle, and then watches the ball."""

    _first_tick = None

    def has_time_to_look(self):
        self._first_tick = self._first_tick or self.seen.tick
        return self.seen.tick - self._first_tick < 0.5 * TICKS_PER_S


class ScansOneSide(KnowsThePicture):
    def side_to_check(self):
        return 1


class TakesHisTime(KnowsThePicture):
    _got_it_tick = None

    def decide(self):
        self._got_it_tick = (self._got_it_tick or self.seen.tick) if self.has_ball(YOU) else None
        is_ready = self._got_it_tick and self.seen.tick - self._got_it_tick > 2 * TICKS_PER_S
        return super().decide() if is_ready else Intent()
