"""Best, good or bad, from the worth of futures that shared their seeds."""

from collections.abc import Sequence

import numpy as np

from trainer.bus.messages import Grade
from trainer.modes.football.playouts.expected_goals import Floats

MATTERS_GOALS = 0.006  # a smaller gap is no mistake, however sure
MATTERS_SHARE = 0.2  # nor is one that is a small part of a big chance
SURE_ERRORS = 2.5


def grades(worths: Sequence[Floats]) -> list[Grade]:
    """Bad is behind the best by a gap that matters and that luck does not explain."""
    best = _best(worths)
    return [
        "best" if worth is best else "bad" if gap > max(_matters(best), doubt) else "good"
        for worth in worths
        for gap, doubt in [_behind(best, worth)]
    ]


def is_in_doubt(worths: Sequence[Floats]) -> bool:
    """Whether a choice is good only for want of more futures."""
    best = _best(worths)
    return any(_matters(best) < gap <= doubt for gap, doubt in (_behind(best, worth) for worth in worths))


def _best(worths: Sequence[Floats]) -> Floats:
    return max(worths, key=lambda worth: float(worth.mean()))


def _matters(best: Floats) -> float:
    return max(MATTERS_GOALS, MATTERS_SHARE * abs(float(best.mean())))


def _behind(best: Floats, worth: Floats) -> tuple[float, float]:
    gaps = best - worth
    return float(gaps.mean()), SURE_ERRORS * float(gaps.std(ddof=1) / np.sqrt(len(gaps)))
