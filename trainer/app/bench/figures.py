"""What a benchmark gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import quantiles
from typing import Literal, NamedTuple


class CannotRunError(Exception):
    """This computer lacks something that the benchmark needs."""


class FailedError(Exception):
    """What was being measured did not work."""


class Baseline(NamedTuple):
    name: str
    value: float  # in the figure's unit


class Target(NamedTuple):
    bound: Literal["at most", "at least"]
    value: float


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str
    baseline: Baseline | None = None
    target: Target | None = None

    @property
    def is_met(self) -> bool | None:
        if self.target is None:
            return None
        bound, limit = self.target
        return bool(self.value <= limit if bound == "at most" else self.value >= limit)


class Result(NamedTuple):
    benchmark: str
    figures: Sequence[Figure] = ()
    skipped: str | None = None
    failed: str | None = None

    @property
    def has_passed(self) -> bool:
        return self.failed is None and all(figure.is_met is not False for figure in self.figures)


def at_most(value: float) -> Target:
    return Target("at most", value)


def at_least(value: float) -> Target:
    return Target("at least", value)


def p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[98]
