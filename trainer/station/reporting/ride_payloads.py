"""A ride in the words of the MQTT contract."""

import math

from trainer.bus import messages
from trainer.station.session.ride import Ride


def figures(ride: Ride) -> messages.Ride | None:
    measured = ride.meter.metrics()
    if not measured.measured_s:
        return None
    return messages.Ride(
        time_s=ride.time_s,
        work_kj=round(measured.work_kj, 1),
        average_power_w=whole(measured.average_power_w),
        normalised_power_w=whole(measured.normalised_power_w),
        intensity=measured.intensity and round(measured.intensity, 2),
        stress=measured.training_stress and round(measured.training_stress, 1),
        w_prime_balance_kj=round(measured.w_prime_balance_kj, 1),
        w_prime_kj=round(measured.w_prime_kj, 1),
        zones_s=list(measured.zones_s),
    )


def workout(ride: Ride) -> messages.WorkoutProgress | None:
    if ride.runner is None:
        return None
    progress = ride.runner.progress()
    return messages.WorkoutProgress(
        name=progress.name,
        step=progress.step,
        steps=progress.steps,
        step_kind=progress.kind,
        step_left_s=math.ceil(progress.step_left_s),
        left_s=math.ceil(progress.left_s),
        next_target_w=progress.next_target_w,
        cadence_rpm=progress.cadence_rpm and list(progress.cadence_rpm),
        text=progress.text,
    )


def ramp_test(ride: Ride) -> messages.RampTest | None:
    verdict = ride.verdict
    return messages.RampTest(ftp_w=verdict.ftp_w, message=verdict.message) if verdict else None


def whole(watts: float | None) -> int | None:
    return None if watts is None else round(watts)
