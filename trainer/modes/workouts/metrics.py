"""The numbers riders judge a ride by, kept up one second at a time."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

ZONE_NAMES = ("recovery", "endurance", "tempo", "threshold", "VO2 max", "anaerobic", "neuromuscular")
ZONE_TOPS_PCT = (55, 75, 90, 105, 120, 150)  # Coggan's; a zone includes its top
SMOOTHING_S = 30
# Nobody's W' is measured here. This is 20 kJ at an FTP of 250 W, and in proportion for others.
W_PRIME_J_PER_W = 80


def zone_of(power_w: float, ftp_w: float) -> int:
    """From 1 to 7."""
    return bisect_left(ZONE_TOPS_PCT, round(100 * power_w / ftp_w, 6)) + 1


@dataclass(frozen=True, slots=True)
class RideMetrics:
    """Over the seconds whose power is known. None where there are too few of them to say."""

    measured_s: int
    missing_s: int
    zones_s: tuple[int, ...]
    average_power_w: float | None
    max_power_w: float | None
    normalised_power_w: float | None
    intensity: float | None
    training_stress: float | None
    work_kj: float
    w_prime_kj: float
    w_prime_balance_kj: float  # below 0, the rider has more than their FTP suggests
    lowest_w_prime_balance_kj: float


class RideMeter:
    def __init__(self, ftp_w: float) -> None:
        self._ftp_w = ftp_w
        self._zones_s = [0] * len(ZONE_NAMES)
        self._missing_s = 0
        self._work_j = 0.0
        self._max_w = 0.0
        self._recent_w: deque[float] = deque(maxlen=SMOOTHING_S)
        self._fourth_powers = 0.0
        self._w_prime_j = self._balance_j = self._lowest_balance_j = W_PRIME_J_PER_W * float(ftp_w)

    def add(self, power_w: float | None) -> None:
        """One second. None is a silent bike, which is neither work nor rest: it is only counted."""
        if power_w is None:
            self._missing_s += 1
            return
        self._zones_s[zone_of(power_w, self._ftp_w) - 1] += 1
        self._work_j += power_w
        self._max_w = max(self._max_w, power_w)
        self._recent_w.append(power_w)
        if len(self._recent_w) == SMOOTHING_S:
            self._fourth_powers += (sum(self._recent_w) / SMOOTHING_S) ** 4
        self._spend_or_recover(power_w)

    def metrics(self) -> RideMetrics:
        measured_s = sum(self._zones_s)
        windows = measured_s - SMOOTHING_S + 1
        normalised_w = (self._fourth_powers / windows) ** 0.25 if windows > 0 else None
        intensity = None if normalised_w is None else normalised_w / self._ftp_w
        return RideMetrics(
            measured_s=measured_s,
            missing_s=self._missing_s,
            zones_s=tuple(self._zones_s),
            average_power_w=self._work_j / measured_s if measured_s else None,
            max_power_w=self._max_w if measured_s else None,
            normalised_power_w=normalised_w,
            intensity=intensity,
            training_stress=None if intensity is None else 100 * intensity**2 * measured_s / 3600,
            work_kj=self._work_j / 1000,
            w_prime_kj=self._w_prime_j / 1000,
            w_prime_balance_kj=self._balance_j / 1000,
            lowest_w_prime_balance_kj=self._lowest_balance_j / 1000,
        )

    def _spend_or_recover(self, power_w: float) -> None:
        """Skiba's differential model with FTP for critical power, solved exactly over the second."""
        spare_w = self._ftp_w - power_w
        if spare_w <= 0:
            self._balance_j += spare_w
            self._lowest_balance_j = min(self._lowest_balance_j, self._balance_j)
        else:
            spent_j = self._w_prime_j - self._balance_j
            self._balance_j = self._w_prime_j - spent_j * math.exp(-spare_w / self._w_prime_j)


def measure(powers_w: Iterable[float | None], ftp_w: float) -> RideMetrics:
    """A whole ride, one power a second."""
    meter = RideMeter(ftp_w)
    for power_w in powers_w:
        meter.add(power_w)
    return meter.metrics()
