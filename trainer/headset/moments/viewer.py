"""The report's moments one after another, and what each key does to them."""

import math

from devices.headset.interface import HeadsetState
from trainer.bus.messages import Report
from trainer.headset.menu.keys import Key, Keys
from trainer.headset.moments.showing import Showing
from trainer.headset.tabletop.tabletop import LEFT_ALONE_S
from trainer.headset.tabletop.viewer import LONGEST_STEP_S


class MomentViewer:
    """Each moment has two showings: from the rider's place, then from above."""

    def __init__(self, report: Report, now_s: float) -> None:
        self.report = report
        self.is_over = False
        self._keys = Keys()
        self._worked_s, self._worn_s = math.inf, now_s
        self._show(0)

    def update(self, state: HeadsetState | None, now_s: float) -> None:
        elapsed_s, self._worked_s = min(max(now_s - self._worked_s, 0), LONGEST_STEP_S), now_s
        if state is None:
            self._keys.wait_for_release()
            self.is_over = now_s - self._worn_s > LEFT_ALONE_S
            return
        self._worn_s = now_s
        match self._keys.read(state, now_s):
            case Key.PRESS | Key.RIGHT:
                self.showing.go_on()
            case Key.LEFT:
                self._show(self._index)
            case Key.BACK:
                self.is_over = True
        self.showing.run(elapsed_s)
        if self.showing.is_over and self._index + 1 == 2 * len(self.report.moments):
            self.is_over = True
        elif self.showing.is_over:
            self._show(self._index + 1)

    def _show(self, index: int) -> None:
        moments, pitch, (number, view) = self.report.moments, self.report.pitch, divmod(index, 2)
        assert pitch is not None
        self._index = index
        self._keys.wait_for_release()  # or a held stick would run through them all
        place = f"{number + 1} of {len(moments)}"
        self.showing = Showing(moments[number], pitch, place, is_from_above=view == 1)
