"""What a workout will ask of one rider, before it is ridden."""

from dataclasses import dataclass

from profiles.workouts.model import Step, StepKind, TextCue, Workout
from trainer.training.metrics import RideMetrics, measure, zone_of


@dataclass(frozen=True, slots=True)
class PlannedStep:
    kind: StepKind
    at_s: float
    length_s: float
    start_w: float | None
    end_w: float | None
    zone: int | None
    cadence_rpm: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    description: str
    ftp_w: float
    length_s: float
    ramp_test: bool
    metrics: RideMetrics | None  # over the steps with a target; None for a ramp test, whose end is unknown
    steps: tuple[PlannedStep, ...]
    cues: tuple[TextCue, ...]


def plan(workout: Workout, ftp_w: float) -> Plan:
    powers_w = (workout.watts(second + 0.5, ftp_w) for second in range(round(workout.seconds)))
    return Plan(
        name=workout.name,
        description=workout.description,
        ftp_w=ftp_w,
        length_s=workout.seconds,
        ramp_test=workout.is_ramp_test,
        metrics=None if workout.is_ramp_test else measure(powers_w, ftp_w),
        steps=tuple(
            _planned(step, at_s, ftp_w) for step, at_s in zip(workout.steps, workout.starts_s, strict=False)
        ),
        cues=workout.cues,
    )


def _planned(step: Step, at_s: float, ftp_w: float) -> PlannedStep:
    start_w, end_w = step.watts(0, ftp_w), step.watts(step.seconds, ftp_w)
    zone = None if start_w is None or end_w is None else zone_of((start_w + end_w) / 2, ftp_w)
    return PlannedStep(step.kind, at_s, step.seconds, start_w, end_w, zone, step.cadence_rpm)
