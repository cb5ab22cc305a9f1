"""How much load a ride may still ask for, if its normalised power is to come out at an intensity factor."""

from collections import deque

from sim.codes import TICKS_PER_S
from trainer.modes.workouts.metrics import SMOOTHING_S


class LoadBudget:
    """Normalised power is the fourth root of the mean fourth power of the rolling average.

    So each second earns 1, and costs the fourth power of that average over the intensity factor. A ride that
    ends with nothing left has exactly that factor.
    """

    def __init__(self, intensity_factor: float) -> None:
        self.left_s = 0.0  # of riding at the factor; negative when overspent
        self._factor = intensity_factor
        self._recent: deque[float] = deque([intensity_factor] * SMOOTHING_S, maxlen=SMOOTHING_S)
        self._ticks = 0

    def spend(self, share: float, ticks: int) -> None:
        """That share of FTP was asked for that long."""
        seconds, self._ticks = divmod(self._ticks + ticks, TICKS_PER_S)
        for _ in range(seconds):
            self._recent.append(share)
            self.left_s += 1 - (sum(self._recent) / SMOOTHING_S / self._factor) ** 4
