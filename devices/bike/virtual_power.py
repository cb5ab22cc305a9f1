"""Watts from wheel speed, for a trainer that measures no power."""

import math
from dataclasses import dataclass
from typing import Self

DEFAULT_WHEEL_MM = 2105  # The circumference of a 700x25c tyre.
MIN_WHEEL_MM, MAX_WHEEL_MM = 500, 3500
KMH_PER_MPS = 3.6
KMH_PER_MPH = 1.609344
MAX_COEFFICIENTS = 5
CHECKED_AT_KMH = 30
BELIEVABLE_W = (20, 1500)


def _from_mph(*coefficients: float) -> tuple[float, ...]:
    return tuple(coefficient / KMH_PER_MPH**order for order, coefficient in enumerate(coefficients))


NAMED_CURVES = {
    "kinetic-road-machine": _from_mph(0, 5.244820, 0, 0.019168),
    "kinetic-cyclone": _from_mph(0, 6.481090, 0, 0.020106),
    "cycleops-fluid2": _from_mph(0, 8.9788, -0.0137, 0.0115),
    "road": (0, 0.91, 0, 0.0042),  # No trainer: 83 kg on the flat, with Crr 0.004 and CdA 0.32 m².
}


@dataclass(frozen=True, slots=True)
class PowerCurve:
    """watts = c0 + c1 v + c2 v² + ..., with v in km/h."""

    coefficients: tuple[float, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """From a name or "c0,c1,c2,c3". Raises ValueError, with a sentence for the rider."""
        if named := NAMED_CURVES.get("-".join(text.lower().replace("_", " ").split())):
            return cls(named)
        try:
            coefficients = tuple(float(part) for part in text.replace(",", " ").split())
        except ValueError:
            coefficients = ()
        if not 2 <= len(coefficients) <= MAX_COEFFICIENTS or not all(map(math.isfinite, coefficients)):
            raise ValueError(
                f"Give {', '.join(NAMED_CURVES)}, or 2 to {MAX_COEFFICIENTS} coefficients for km/h "
                "with decimal points, constant first, such as 0,3.26,0,0.0046."
            )
        curve = cls(coefficients)
        watts = curve.watts(CHECKED_AT_KMH / KMH_PER_MPS)
        if not BELIEVABLE_W[0] <= watts <= BELIEVABLE_W[1]:
            raise ValueError(
                f"That curve gives {watts:.4g} W at {CHECKED_AT_KMH} km/h. "
                "Put the constant first, and use km/h."
            )
        return curve

    def watts(self, speed_mps: float) -> float:
        if speed_mps <= 0:
            return 0.0  # Whatever the constant of a fitted curve says.
        speed_kmh = speed_mps * KMH_PER_MPS
        return max(0.0, sum(factor * speed_kmh**order for order, factor in enumerate(self.coefficients)))
