"""What a workout will ask of one rider, before it is ridden."""

from dataclasses import dataclass, replace

from profiles.workouts.model import Step, StepKind, TextCue, Workout
from trainer.modes.workouts.fixed_watts import suited_to
from trainer.modes.workouts.metrics import RideMetrics, measure, zone_of
from trainer.modes.workouts.ramp_test import cap_warning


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
class WorkoutPlan:
    name: str
    description: str
    ftp_w: float
    length_s: float
    ramp_test: bool
    metrics: RideMetrics | None  # over the steps with a target; None for a ramp test, whose end is unknown
    steps: tuple[PlannedStep, ...]
    cues: tuple[TextCue, ...]
    cap_w: float | None
    notes: tuple[str, ...]  # where what is ridden is not what the file says


def plan(written: Workout, ftp_w: float, cap_w: float | None = None, *, gentle: bool = False) -> WorkoutPlan:
    """Its watts are those that a `Follower` with the same arguments asks for."""
    whole = suited_to(written, ftp_w)
    workout = _without_stairs_over_the_cap(whole, ftp_w, cap_w)
    powers_w = (
        _capped(workout.watts(second + 0.5, ftp_w), cap_w) for second in range(round(workout.seconds))
    )
    return WorkoutPlan(
        name=workout.name,
        description=workout.description,
        ftp_w=ftp_w,
        length_s=workout.seconds,
        ramp_test=whole.is_ramp_test,
        metrics=None if whole.is_ramp_test else measure(powers_w, ftp_w),
        steps=tuple(
            _planned(step, at_s, ftp_w, cap_w)
            for step, at_s in zip(workout.steps, workout.starts_s, strict=False)
        ),
        cues=workout.cues,
        cap_w=cap_w,
        notes=(*workout.notes, *_cap_notes(whole, ftp_w, cap_w, gentle)),
    )


def _without_stairs_over_the_cap(workout: Workout, ftp_w: float, cap_w: float | None) -> Workout:
    """At the first of them a ramp test ends, and goes on to its cool-down."""
    steps = workout.steps
    stairs = [index for index, step in enumerate(steps) if step.kind is StepKind.TEST]
    over = [index for index in stairs if cap_w and (steps[index].watts(0, ftp_w) or 0) > cap_w]
    if not over or not (kept := steps[: over[0]] + steps[stairs[-1] + 1 :]):
        return workout
    from_s, to_s = workout.starts_s[over[0]], workout.starts_s[stairs[-1] + 1]
    before = [cue for cue in workout.cues if cue.at_s < from_s]
    after = [replace(cue, at_s=cue.at_s - to_s + from_s) for cue in workout.cues if cue.at_s >= to_s]
    return replace(workout, steps=kept, cues=(*before, *after))


def _capped(watts: float | None, cap_w: float | None) -> float | None:
    return watts if watts is None or cap_w is None else min(watts, cap_w)


def _cap_notes(workout: Workout, ftp_w: float, cap_w: float | None, gentle: bool) -> list[str]:
    top_w = max(step.watts(into_s, ftp_w) or 0 for step in workout.steps for into_s in (0, step.seconds))
    if cap_w is None or top_w <= cap_w:
        return []
    if warning := cap_warning(workout, ftp_w, cap_w, gentle):
        return [warning]
    why = "Until you give an FTP" if gentle else "With your load cap"
    return [f"{why}, no step asks for more than {cap_w:g} W."]


def _planned(step: Step, at_s: float, ftp_w: float, cap_w: float | None) -> PlannedStep:
    start_w, end_w = (_capped(step.watts(into_s, ftp_w), cap_w) for into_s in (0, step.seconds))
    zone = None if start_w is None or end_w is None else zone_of((start_w + end_w) / 2, ftp_w)
    return PlannedStep(step.kind, at_s, step.seconds, start_w, end_w, zone, step.cadence_rpm)
