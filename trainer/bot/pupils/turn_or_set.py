"""Finds his marker before each ball: sets it if he is tight, and opens up to turn if not."""

from sim.codes import Request
from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.scanning import Scanning
from trainer.modes.drills.turn_or_set import MARKER

TIGHT_M = 3.9
DECIDES_S = 0.4  # before it arrives, as he last saw it


class ChecksThenTurns(Scanning):
    _turns_with_it: bool | None = None

    def decide(self) -> Intent:
        if self.arrives_in_s > DECIDES_S:
            self._turns_with_it = None
            return Intent()
        if self._turns_with_it is None:
            self._turns_with_it = self.has_time()
        return self.turn() if self._turns_with_it else Intent(request=Request.PASS)

    def has_time(self) -> bool:
        return abs(self._marker_left_m) > TIGHT_M

    def turn(self) -> Intent:
        return Intent(open_body=True)

    def side_to_check(self) -> int:
        """With the ball on its way there is time for one look, so it is where he last saw his man."""
        if self.seen.ball.receiver != self.you.id:
            return super().side_to_check()
        return 1 if self._marker_left_m > 0 else -1

    @property
    def _marker_left_m(self) -> float:
        return self.you.y - self.player(MARKER).y
