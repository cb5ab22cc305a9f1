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
MASS_KG = 85
WEIGHT_N = MASS_KG * 9.81
SPEED_MPS = 25 / 3.6
CRR = 0.004
CW_KG_PER_M = 0.51
TOP_LEVEL_W = 600  # Levels have no unit. This is taken as the highest one's load at an ordinary cadence.

# A trainer that refuses less should at least take these: a flat road, an easy spin, the first level.
USUAL_LOWEST = {SLOPE: 0.0, ERG: 50.0, RESISTANCE: 1.0}
UNITS = {SLOPE: "a slope of {:g}%", ERG: "{:g} W", RESISTANCE: "level {:g}"}
FIRST_RETRY_S = 1.6  # Long enough for a trainer that only wants its commands spaced out.
LONGEST_RETRY_S = 60.0
RETRY_STEPS = 2.5  # Past the very next one, in case only that is refused, and clear of rounding.
RETRY_RISE_W = 40
FLOOR_RETRIES = 5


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


SLOPES = Span(-8.0, 20.0, 0.1)  # That descent takes nothing below 55 km/h.


def grade_percent(watts: float) -> float:
    """A flat road takes about 110 W, so a small rider's load, and light, lie a little downhill."""
    air_n = CW_KG_PER_M / 2 * SPEED_MPS**2
    return 100 * ((watts / SPEED_MPS - air_n) / WEIGHT_N - CRR)


@dataclass(frozen=True, slots=True)
class _Retry:
    """When a refusal is put to the test again: soon at first, and ever more rarely."""

    refusals: int = 0
    due_s: float = -math.inf

    def again(self, now_s: float) -> "_Retry":
        return _Retry(
            self.refusals + 1, now_s + min(FIRST_RETRY_S * 2 ** min(self.refusals, 9), LONGEST_RETRY_S)
        )


class Abilities:
    """Starts from what the trainer claims, and learns from what it accepts and refuses on this link."""

    def __init__(self, mode: ControlMode, spans: dict[ControlMode, Span]) -> None:
        self._mode = mode
        self._claimed = spans
        self._accepted: dict[ControlMode, tuple[float, float]] = {}  # The lowest and the highest.
        self.forget_refusals()

    def forget_refusals(self) -> None:
        self._spans = dict(self._claimed)
        self._ceilings: dict[ControlMode, _Retry] = {}
        self._floors: dict[ControlMode, _Retry] = {}
        self._refused_once: set[ControlMode] = set()
        self._unsupported: set[ControlMode] = set()
        self._last_resort = _Retry()

    def retry_refusals(self, now_s: float) -> None:
        """Those that are due."""
        for kind, retry in self._ceilings.items():
            if now_s >= retry.due_s:
                self._spans[kind] = replace(self._spans[kind], high=self._claimed[kind].high)
        if not self._spans and now_s >= self._last_resort.due_s:
            self._spans = {
                kind: span for kind, span in self._claimed.items() if kind not in self._unsupported
            }

    def retry_floors(self, now_s: float) -> bool:
        """Whether light is worth sending again: a refusal that made it heavier may have passed."""
        due = [
            kind
            for kind, retry in self._floors.items()
            if now_s >= retry.due_s and retry.refusals <= FLOOR_RETRIES and kind in self._spans
        ]
        for kind in due:
            self._spans[kind] = replace(self._spans[kind], low=self._claimed[kind].low)
            self._floors[kind] = replace(self._floors[kind], due_s=math.inf)
        return bool(due)

    def kind(self, hold: bool, avoid_slope: bool = False) -> ControlMode | None:
        """The best way to set a load, or None if the trainer has none."""
        erg = ERG if ERG in self._spans else None
        if self._mode in self._spans:
            kind: ControlMode | None = self._mode
        else:
            kind = (erg or self._free_kind()) if hold else (self._free_kind() or erg)
        return (erg or self._free_kind(avoid_slope)) if kind is SLOPE and avoid_slope else kind

    def kind_for(self, watts: float, hold: bool, avoid_slope: bool) -> ControlMode | None:
        kind = self.kind(hold, avoid_slope)
        if kind is ERG and watts < self._spans[ERG].low:
            return self._free_kind(avoid_slope) or ERG  # Its lowest target would be more than was asked.
        return kind

    def setting(self, kind: ControlMode, watts: float) -> Setting:
        if kind is RESISTANCE:
            claimed = self._claimed[kind]
            value = claimed.low + (claimed.high - claimed.low) * watts / TOP_LEVEL_W
        else:
            value = grade_percent(watts) if kind is SLOPE else watts
        return Setting(kind, self._spans[kind].at_most(value))

    def watts(self, setting: Setting) -> float:
        """The load that a setting stands for."""
        if setting.kind is RESISTANCE:
            claimed = self._claimed[RESISTANCE]
            return TOP_LEVEL_W * (setting.value - claimed.low) / (claimed.high - claimed.low)
        if setting.kind is SLOPE:
            return (setting.value - grade_percent(0)) / 100 * WEIGHT_N * SPEED_MPS
        return setting.value

    def next_try_w(self, kind: ControlMode) -> float:
        """Where a ramp is to wait while more is refused, so that the next try is no jump."""
        if kind not in self._ceilings:
            return math.inf
        highest = self._accepted[kind][1]
        past_next = Setting(kind, highest + RETRY_STEPS * self._claimed[kind].step)
        return max(self.watts(past_next), self.watts(Setting(kind, highest)) + RETRY_RISE_W)

    def refusal(self, sent: Setting | None) -> str | None:
        """What holds the load back, in words, once a second try has borne it out."""
        if not self._spans and self._last_resort.refusals > 1:
            return "refuses every setting, so it is only read"
        if sent and self._ceilings.get(sent.kind, _Retry()).refusals > 1:
            highest = self._accepted[sent.kind][1]
            if sent.value == highest:
                return f"refuses more than {UNITS[sent.kind].format(highest)}, so the load stops there"
        return None

    def light(self, loaded: Collection[ControlMode], is_repeat: bool) -> list[Setting]:
        """What to send, in order, to make the trainer light.

        First the lowest of each kind that a load was sent in, since those are the ones that act. ERG is
        then left, because even a low target clamps the brake when the pedals turn slowly.
        """
        kinds = [kind for kind in (ERG, SLOPE, RESISTANCE) if kind in loaded]
        last = self._free_kind() or ERG
        return [
            # A repeat must not undo `light_at_speed`, even for a moment.
            Setting(kind, self._spans[kind].low) if is_repeat else self.setting(kind, 0.0)
            for kind in dict.fromkeys([*kinds, last])
            if kind in self._spans
        ]

    def light_at_speed(self) -> Setting | None:
        """What follows a light slope, which at 35 km/h takes 113 W. A level is best: it tilts no bike."""
        if RESISTANCE in self._spans and self._spans[RESISTANCE].low == 0:  # That is 0 in any unit.
            return Setting(RESISTANCE, 0.0)
        return Setting(SLOPE, self._spans[SLOPE].low) if SLOPE in self._spans else None

    def light_off_slope(self) -> Setting | None:
        """For a trainer that takes a descent for a flat road."""
        return next((self.setting(kind, 0.0) for kind in (RESISTANCE, ERG) if kind in self._spans), None)

    def accepted(self, setting: Setting) -> None:
        before = self._accepted.get(setting.kind, (math.inf, -math.inf))
        if setting.value > before[1]:
            self._ceilings.pop(setting.kind, None)
        self._accepted[setting.kind] = min(before[0], setting.value), max(before[1], setting.value)
        self._refused_once.discard(setting.kind)

    def refused(self, setting: Setting, as_out_of_range: bool, now_s: float) -> bool:
        """Whether there is something to send next, if only the same once more. If not, it is a fault."""
        kind, span = setting.kind, self._spans[setting.kind]
        lowest, highest = self._accepted.get(kind, (math.inf, None))
        if as_out_of_range and highest is not None and setting.value > highest:
            self._spans[kind] = replace(span, high=highest)
            self._ceilings[kind] = self._ceilings.get(kind, _Retry()).again(now_s)
        elif setting.value >= lowest or (highest is not None and not as_out_of_range):
            return False  # It has taken this before, and light must not become anything heavier.
        elif as_out_of_range and kind not in self._refused_once:
            self._refused_once.add(kind)
        elif as_out_of_range and setting.value < USUAL_LOWEST[kind] <= min(span.high, lowest):
            self._raise_floor(kind, USUAL_LOWEST[kind], now_s)
        elif highest is not None:
            self._raise_floor(kind, lowest, now_s)
        else:
            self._drop(kind, as_out_of_range, now_s)
        return True

    def _raise_floor(self, kind: ControlMode, low: float, now_s: float) -> None:
        self._spans[kind] = replace(self._spans[kind], low=low)
        self._floors[kind] = self._floors.get(kind, _Retry()).again(now_s)

    def _drop(self, kind: ControlMode, may_recover: bool, now_s: float) -> None:
        del self._spans[kind]
        if not may_recover:
            self._unsupported.add(kind)
        if not self._spans:
            self._last_resort = self._last_resort.again(now_s)

    def _free_kind(self, avoid_slope: bool = False) -> ControlMode | None:
        """A kind in which the rider's own effort decides the power."""
        if avoid_slope and RESISTANCE in self._spans:
            return RESISTANCE
        goes_downhill = SLOPE in self._spans and self._spans[SLOPE].low < 0
        best_first = (self._mode, SLOPE, RESISTANCE) if goes_downhill else (self._mode, RESISTANCE, SLOPE)
        return next((kind for kind in best_first if kind is not ERG and kind in self._spans), None)
