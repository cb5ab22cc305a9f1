"""Picture or Choice over several sessions, as if they had been one."""

import math
from collections.abc import Iterable

from trainer.bus.messages import Measure, Reading

FULL_MARKS = 100
FEWEST_SAMPLES = 5
Z_95 = 1.96


def has_samples(reading: Reading) -> bool:
    return reading.picture.samples > 0 or reading.choice.samples > 0


def pool(measures: Iterable[Measure]) -> Measure:
    """By their unclamped means: scores stop at 0, so many short guesses would add up to a fair one."""
    samples, total, squares = 0, 0.0, 0.0
    for each in measures:
        mean = each.score if each.mean is None else each.mean
        if mean is not None and each.samples > 0:
            variance = max(0, FULL_MARKS**2 - mean**2) if each.sd is None else each.sd**2
            samples += each.samples
            total += each.samples * mean
            squares += each.samples * (variance + mean**2)
    if samples < FEWEST_SAMPLES:
        return Measure(samples=samples)
    # Agresti and Coull's interval: a few guesses are mixed in, so that a short perfect run proves little.
    padded = samples + Z_95**2
    centre = total / padded
    variance = (squares + (Z_95 * FULL_MARKS) ** 2) / padded - centre**2
    margin, mean = Z_95 * math.sqrt(max(0, variance) / padded), total / samples
    return Measure(
        score=_as_score(mean),
        low=_as_score(min(mean, centre - margin)),
        high=_as_score(max(mean, centre + margin)),
        samples=samples,
    )


def _as_score(mean: float) -> int:
    return round(min(max(mean, 0), FULL_MARKS))
