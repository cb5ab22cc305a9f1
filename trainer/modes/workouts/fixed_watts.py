"""Watts that a file fixes may have been written for anybody, so they are lowered to suit the rider."""

from dataclasses import replace

import numpy as np

from profiles.workouts.model import Step, StepKind, Target, Workout

PEAK_SHARE = 2.5
# About the most that a rider can hold for so many seconds, in shares of FTP.
HELD_SHARES = {60: 1.6, 120: 1.4, 300: 1.2, 1200: 1.05}
FAR_ABOVE = 1.25  # times those, the workout is a stronger rider's
# A ramp test ends at the first stair that is not held, so each stair that was held vouches for the next.
STAIR_RISE = 1.5
VOUCHING_S = 30


def suited_to(workout: Workout, ftp_w: float) -> Workout:
    """A stronger rider's workout is scaled as a whole, so that its recoveries are still recoveries."""
    if not any(step.target and step.target.in_watts for step in workout.steps):
        return workout
    peak_w, held_w, steps = PEAK_SHARE * ftp_w, ftp_w, []
    needed_w = _ftp_needed_w(workout, peak_w)
    scale = ftp_w / needed_w if needed_w > FAR_ABOVE * ftp_w else 1.0
    for step in workout.steps:
        if step.kind is not StepKind.TEST:
            steps.append(_lowered(step, peak_w, scale))
            continue
        steps.append(stair := _lowered(step, STAIR_RISE * held_w, 1.0))
        if stair.seconds >= VOUCHING_S:
            held_w = max(held_w, stair.watts(0, ftp_w) or 0)
    if tuple(steps) == workout.steps:
        return workout
    how = "those far above your FTP are lowered"
    if scale < 1:
        how = f"they are a stronger rider's, and are lowered to suit an FTP of {ftp_w:.0f} W"
    return replace(workout, steps=tuple(steps), notes=(f"The file gives fixed watts: {how}.", *workout.notes))


def _lowered(step: Step, most_w: float, scale: float) -> Step:
    target = step.target
    if target is None or not target.in_watts or (scale == 1 and max(target.start, target.end) <= most_w):
        return step
    start_w, end_w = (scale * min(watts, most_w) for watts in (target.start, target.end))
    return Step(step.kind, step.seconds, Target(start_w, end_w, in_watts=True), step.cadence_rpm)


def _ftp_needed_w(workout: Workout, peak_w: float) -> float:
    """By its hardest spells of fixed watts, however finely the file cuts them into steps."""
    ends_w = np.minimum([_fixed_ends_w(step) for step in workout.steps], peak_w)
    starts_s = np.array(workout.starts_s)
    lengths_s = np.diff(starts_s)
    work_by_step_j = np.concatenate([[0], np.cumsum(ends_w.mean(axis=1) * lengths_s)])
    at_s = np.arange(int(workout.seconds) + 1)
    index = np.minimum(np.searchsorted(starts_s, at_s, side="right"), len(lengths_s)) - 1
    into_s, (from_w, to_w) = at_s - starts_s[index], ends_w[index].T
    work_j = work_by_step_j[index] + into_s * (from_w + (to_w - from_w) * into_s / lengths_s[index] / 2)
    return max(
        round(float(np.max(work_j[spell_s:] - work_j[:-spell_s], initial=0)) / spell_s / share, 3)
        for spell_s, share in HELD_SHARES.items()
    )


def _fixed_ends_w(step: Step) -> tuple[float, float]:
    target = step.target
    if target is None or not target.in_watts or step.kind is StepKind.TEST:
        return 0, 0
    return target.start, target.end
