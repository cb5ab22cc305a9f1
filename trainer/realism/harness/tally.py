"""What games leave behind to be measured: totals, spreads of values, and moments worth a look."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

BIN = 0.01
BINS = 5000
MOMENTS_KEPT = 5


class Highlight(NamedTuple):
    game: str  # the options that play it again
    at_s: float


@dataclass
class Measurements:
    """Adds up across games in any number, in constant memory."""

    game: str = ""
    totals: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    spreads: dict[str, NDArray[np.int64]] = field(default_factory=dict)
    moments: defaultdict[str, list[Highlight]] = field(default_factory=lambda: defaultdict(list))

    def count(self, name: str, amount: float = 1) -> None:
        self.totals[name] += float(amount)

    def average(self, name: str, values: ArrayLike) -> None:
        self.count(name, np.sum(values, dtype=float))
        self.count(f"{name} samples", np.size(values))

    def spread(self, name: str, values: ArrayLike) -> None:
        bins = np.minimum(np.ravel(values) / BIN, BINS - 1).astype(np.int64)
        self.spreads[name] = self.spreads.get(name, 0) + np.bincount(bins, minlength=BINS)

    def note(self, name: str, at_s: float) -> None:
        """Counts an incident, and remembers when the first few happened."""
        self.count(name)
        self.point_at(name, at_s)

    def point_at(self, name: str, at_s: float) -> None:
        if len(self.moments[name]) < MOMENTS_KEPT:
            self.moments[name].append(Highlight(self.game, round(float(at_s), 1)))

    def absorb(self, other: "Measurements") -> None:
        for name, amount in other.totals.items():
            self.totals[name] += amount
        for name, counts in other.spreads.items():
            self.spreads[name] = self.spreads.get(name, 0) + counts
        for name, moments in other.moments.items():
            self.moments[name] = (self.moments[name] + moments[:1])[:MOMENTS_KEPT]

    def ratio(self, name: str, per: str) -> float:
        return self.totals[name] / self.totals[per] if self.totals[per] else nan

    def mean(self, name: str) -> float:
        return self.ratio(name, f"{name} samples")

    def percentile(self, name: str, percent: float) -> float:
        if name not in self.spreads or not self.spreads[name].any():
            return nan
        below = np.cumsum(self.spreads[name])
        return float(np.searchsorted(below, below[-1] * percent / 100) + 0.5) * BIN

    def percent_between(self, name: str, low: float, high: float = BINS * BIN) -> float:
        if name not in self.spreads:
            return nan
        counts = self.spreads[name]
        return float(100 * counts[round(low / BIN) : round(high / BIN)].sum() / counts.sum())
