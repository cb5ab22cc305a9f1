"""What one trainer can be set to, and which of its settings stands for a load in watts. Pure."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum


class ControlMode(StrEnum):
    AUTO = "auto"
    SLOPE = "slope"
    ERG = "erg"
    RESISTANCE = "resistance"
    OFF = "off"


SLOPE, ERG, RESISTANCE = ControlMode.SLOPE, ControlMode.ERG, ControlMode.RESISTANCE

# The ride that turns watts into a slope: 85 kg at 25 km/h, on the road that FTMS apps usually describe.
WEIGHT_N = 85 * 9.81
SPEED_MPS = 25 / 3.6
CRR = 0.004
CW_KG_PER_M = 0.51
TOP_LEVEL_W = 600  # Levels have no unit. This is taken as the highest one's load at an ordinary cadence.

# A trainer that refuses less should at least take these: a flat road, an easy spin, the first level.
USUAL_LOWEST = {SLOPE: 0.0, ERG: 50.0, RESISTANCE: 1.0}


@dataclass(frozen=True, slots=True)
class Setting:
    """Percent of slope, watts of ERG, or a level of resistance."""

    kind: ControlMode
    value: float


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float
    step: float

    def at_most(self, value: float) -> float:
        """The nearest step that is not above `value`, so that rounding never passes the rider's cap."""
        steps = math.floor((min(value, self.high) - self.low) / self.step + 1e-9)
        return round(self.low + max(steps, 0) * self.step, 2)


SLOPES = Span(-2.0, 20.0, 0.1)


def grade_percent(watts: float) -> float:
    """A flat road takes about 110 W, so a small rider's load, and light, lie a little downhill."""
    air_n = CW_KG_PER_M / 2 * SPEED_MPS**2
    return 100 * ((watts / SPEED_MPS - air_n) / WEIGHT_N - CRR)


class Abilities:
    """Starts from what the trainer claims, and learns from what it accepts and refuses."""

    def __init__(self, mode: ControlMode, spans: dict[ControlMode, Span]) -> None:
        self._mode = mode
        self._claimed = spans
        self._spans = dict(spans)
        self._accepted: dict[ControlMode, tuple[float, float]] = {}  # The lowest and the highest.

    def kind(self, hold: bool) -> ControlMode | None:
        """The best way to set a load, or None if the trainer has none."""
        if self._mode in self._spans:
            return self._mode
        erg = ERG if ERG in self._spans else None
        return (erg or self._free_kind()) if hold else (self._free_kind() or erg)

    def setting(self, watts: float, hold: bool) -> Setting | None:
        kind = self.kind(hold)
        if kind is ERG and watts < self._spans[ERG].low:
            kind = self._free_kind() or ERG  # Its lowest target would be more than was asked.
        return None if kind is None else self._setting(kind, watts)

    def light(self, loaded: Collection[ControlMode]) -> list[Setting]:
        """What to send, in order, to make the trainer light.

        First the lowest of each kind that a load was sent in, since those are the ones that act. ERG is
        then left, because even a low target clamps the brake when the pedals turn slowly.
        """
        kinds = [kind for kind in (ERG, SLOPE, RESISTANCE) if kind in loaded]
        last = self._free_kind() or ERG
        return [self._setting(kind, 0.0) for kind in dict.fromkeys([*kinds, last]) if kind in self._spans]

    def accepted(self, setting: Setting) -> None:
        values = (*self._accepted.get(setting.kind, ()), setting.value)
        self._accepted[setting.kind] = min(values), max(values)

    def refused(self, setting: Setting, as_out_of_range: bool) -> bool:
        """Whether the refusal taught us something else to send. If not, it is a fault."""
        kind, span = setting.kind, self._spans[setting.kind]
        lowest, highest = self._accepted.get(kind, (math.inf, None))
        if as_out_of_range and highest is not None and setting.value > highest:
            self._spans[kind] = replace(span, high=highest)
        elif setting.value >= lowest:
            return False  # It has taken this before, and light must not become anything heavier.
        elif as_out_of_range and setting.value < USUAL_LOWEST[kind] <= span.high:
            self._spans[kind] = replace(span, low=USUAL_LOWEST[kind])
        elif highest is None:
            del self._spans[kind]
        else:
            return False
        return True

    def _free_kind(self) -> ControlMode | None:
        """A kind in which the rider's own effort decides the power."""
        goes_downhill = SLOPE in self._spans and self._spans[SLOPE].low < 0
        best_first = (self._mode, SLOPE, RESISTANCE) if goes_downhill else (self._mode, RESISTANCE, SLOPE)
        return next((kind for kind in best_first if kind is not ERG and kind in self._spans), None)

    def _setting(self, kind: ControlMode, watts: float) -> Setting:
        if kind is RESISTANCE:
            claimed = self._claimed[kind]
            value = claimed.low + (claimed.high - claimed.low) * watts / TOP_LEVEL_W
        else:
            value = grade_percent(watts) if kind is SLOPE else watts
        return Setting(kind, self._spans[kind].at_most(value))
