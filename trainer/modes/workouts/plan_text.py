"""A plan in words and in JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from trainer.modes.workouts.metrics import ZONE_NAMES, RideMetrics
from trainer.modes.workouts.plan import PlannedStep, WorkoutPlan


def as_json(plan: WorkoutPlan) -> str:
    return json.dumps(_rounded(asdict(plan)))


def headline(plan: WorkoutPlan) -> str:
    if plan.metrics is None:
        return "to your limit; sets FTP"
    if plan.metrics.intensity is None:
        return f"{_length(plan.length_s):>7}"
    return (
        f"{_length(plan.length_s):>7}  intensity {plan.metrics.intensity:.2f}"
        f"  stress {plan.metrics.training_stress:3.0f}"
    )


def describe(plan: WorkoutPlan) -> Iterator[str]:
    yield f"{plan.name}, at an FTP of {plan.ftp_w:g} W"
    if plan.description:
        yield plan.description
    yield from plan.notes
    yield f"\n{'At':>7}  {'Step':<14} {'Length':>7}  {'Watts':<9} {'% FTP':<9} Zone  Cadence"
    index = 0
    while index < len(plan.steps):
        repeats = _repeats(plan.steps, index)
        step = plan.steps[index]
        yield _row(_length(step.at_s), f"{repeats} x " if repeats > 1 else "", step, plan.ftp_w)
        if repeats > 1:
            yield _row("", " " * len(f"{repeats} x "), plan.steps[index + 1], plan.ftp_w)
        index += 2 * repeats if repeats > 1 else 1
    yield ""
    if plan.metrics is None:
        yield "The test steps end when you can no longer hold one."
    else:
        yield from _totals(plan.length_s, plan.metrics)


def _repeats(steps: tuple[PlannedStep, ...], first: int) -> int:
    """How many times the pair of steps at `first` comes in a row."""
    end = first + 2
    while end < len(steps) and replace(steps[end], at_s=steps[end - 2].at_s) == steps[end - 2]:
        end += 1
    return (end - first) // 2


def _row(at: str, lead: str, step: PlannedStep, ftp_w: float) -> str:
    watts = percent = ""
    if step.start_w is not None and step.end_w is not None:
        watts = _span(step.start_w, step.end_w)
        percent = _span(100 * step.start_w / ftp_w, 100 * step.end_w / ftp_w)
    cadence = _span(*step.cadence_rpm) if step.cadence_rpm else ""
    return (
        f"{at:>7}  {lead + step.kind:<14} {_length(step.length_s):>7}  "
        f"{watts:<9} {percent:<9} {step.zone or '':<5} {cadence}"
    ).rstrip()


def _totals(length_s: float, metrics: RideMetrics) -> Iterator[str]:
    free = f", of which {_length(metrics.missing_s)} has no target and is left out below"
    yield f"Length {_length(length_s)}{free if metrics.missing_s else ''}"
    if metrics.intensity is not None:
        yield (
            f"Normalised power {metrics.normalised_power_w:.0f} W, intensity {metrics.intensity:.2f}, "
            f"stress {metrics.training_stress:.0f}, work {metrics.work_kj:.0f} kJ"
        )
        yield f"Lowest W' balance {metrics.lowest_w_prime_balance_kj:.1f} of {metrics.w_prime_kj:.1f} kJ"
    for zone, (name, seconds) in enumerate(zip(ZONE_NAMES, metrics.zones_s, strict=True), 1):
        if seconds:
            yield f"Zone {zone} {name:<14}{_length(seconds):>7}"


def _span(start: float, end: float) -> str:
    return f"{start:.0f}" if round(start) == round(end) else f"{start:.0f}-{end:.0f}"


def _length(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_rounded(item) for item in value]
    return round(value, 3) if isinstance(value, float) else value
