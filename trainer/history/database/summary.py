"""A ride or a lap in a few figures, as they are stored and printed."""

from collections.abc import Iterable
from itertools import groupby

from pydantic import BaseModel, ConfigDict

from trainer.history.database.ride import Sample
from trainer.modes.workouts.metrics import RideMeter


class Summary(BaseModel):
    """None is unknown. It is stored as JSON, so a new field needs a default."""

    model_config = ConfigDict(frozen=True)

    ride_s: int
    elapsed_s: int  # with the pauses
    work_kj: float | None
    average_power_w: int | None
    max_power_w: int | None
    normalised_power_w: int | None
    intensity: float | None
    stress: float | None
    lowest_w_prime_balance_kj: float | None
    zones_s: tuple[int, ...]
    average_cadence_rpm: int | None
    max_cadence_rpm: int | None
    average_heart_rate_bpm: int | None
    max_heart_rate_bpm: int | None


class _Average:
    """Zeros are left out, as a bike computer leaves freewheeling out of cadence."""

    def __init__(self) -> None:
        self._total, self._count = 0.0, 0
        self.highest: float | None = None

    def add(self, value: float | None) -> None:
        if value:
            self._total, self._count = self._total + value, self._count + 1
            self.highest = max(self.highest or 0, value)

    @property
    def mean(self) -> float | None:
        return self._total / self._count if self._count else None


class Summariser:
    def __init__(self, ftp_w: float) -> None:
        self._power = RideMeter(ftp_w)
        self._cadence, self._heart_rate = _Average(), _Average()
        self._first_second: int | None = None
        self._elapsed_s = 0

    def add(self, sample: Sample) -> None:
        self._power.add(sample.power_w)
        self._cadence.add(sample.cadence_rpm)
        self._heart_rate.add(sample.heart_rate_bpm)
        if self._first_second is None:
            self._first_second = sample.second
        self._elapsed_s = sample.second + 1 - self._first_second

    def summary(self) -> Summary:
        power = self._power.metrics()
        return Summary(
            ride_s=power.measured_s + power.missing_s,
            elapsed_s=self._elapsed_s,
            work_kj=round(power.work_kj, 3) if power.measured_s else None,
            average_power_w=_whole(power.average_power_w),
            max_power_w=_whole(power.max_power_w),
            normalised_power_w=_whole(power.normalised_power_w),
            intensity=power.intensity and round(power.intensity, 3),
            stress=power.training_stress and round(power.training_stress, 1),
            lowest_w_prime_balance_kj=round(power.lowest_w_prime_balance_kj, 1) if power.measured_s else None,
            zones_s=power.zones_s,
            average_cadence_rpm=_whole(self._cadence.mean),
            max_cadence_rpm=_whole(self._cadence.highest),
            average_heart_rate_bpm=_whole(self._heart_rate.mean),
            max_heart_rate_bpm=_whole(self._heart_rate.highest),
        )


def summarise(samples: Iterable[Sample], ftp_w: float) -> Summary:
    summariser = Summariser(ftp_w)
    for sample in samples:
        summariser.add(sample)
    return summariser.summary()


def split_laps(ride: Iterable[Sample]) -> list[list[Sample]]:
    return [list(lap) for _, lap in groupby(ride, lambda sample: sample.lap)]


def _whole(value: float | None) -> int | None:
    return None if value is None else round(value)
