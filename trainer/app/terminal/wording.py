"""A session in words, shared by the panel and the plain lines."""

import shlex
from pathlib import Path

from profiles.formations import default_formation
from profiles.formats import FORMATS
from profiles.settings import GENTLE_CAP_W
from trainer.bus.messages import (
    Device,
    ProgrammeProgress,
    RampTest,
    Ratings,
    Ride,
    SessionChoices,
    SessionMessage,
    Situation,
    Telemetry,
    WorkoutProgress,
)
from trainer.history.database.sessions import SHORT_ID_LETTERS
from trainer.modes.result_text import rep_count
from trainer.text import clock, one_line

CHANGING_A_RIDER = "`trainer rider` changes their FTP and cap, or deletes them."
GENTLE = (
    f"No FTP has been given, so the bike asks for at most {GENTLE_CAP_W} W. "
    "Give one on the page, with --ftp, or with `trainer rider set`."
)


def ready(pedal_to_start: bool) -> str:
    if pedal_to_start:
        return "Ready. Pedal to start."
    return "Ready. Start from the page, the headset's menu or MQTT."


def scoreline(session: SessionMessage) -> str:
    if drill := session.drill:
        return f"{clock(session.clock_s)}  Rep {rep_count(drill)}, {drill.won} won"
    return f"{clock(session.clock_s)}  Home {session.score.home} - {session.score.away} Away"


def line_up(session: SessionMessage) -> str:
    chosen = session.settings
    if chosen is None:
        return ""
    rider = chosen.rider or "a private rider"
    if drill := session.drill:
        level = f"{chosen.level}{', adapting' if chosen.adapt else ''}"
        return one_line(f"{rider}; {drill.title}, {level}, {chosen.legs} legs")
    # A workout sets the load in the intensity's place.
    has_intensity = session.mode == "outrider" and chosen.intensity and session.workout is None
    return one_line(
        f"{rider}, {chosen.team} {chosen.position}; {chosen.format} {chosen.level} {session.mode} "
        f"against {chosen.opponent}{_own_set_up(chosen)}"
        f"{f', intensity {chosen.intensity}' if has_intensity else ''}"
    )


def _own_set_up(chosen: SessionChoices) -> str:
    """Only what differs from the format's own."""
    if chosen.format is None:
        return ""
    formations, usual = (chosen.formation, chosen.opponent_formation), default_formation(chosen.format)
    said = "" if set(formations) <= {None, usual} else f", {' v '.join(each or usual for each in formations)}"
    if chosen.offside not in (None, FORMATS[chosen.format].laws.offside):
        said += ", offside" if chosen.offside else ", no offside"
    return said


def pedalling(telemetry: Telemetry) -> str:
    figures = (telemetry.power_w, "W"), (telemetry.cadence_rpm, "rpm"), (telemetry.heart_rate_bpm, "bpm")
    return "  ".join(f"{'--' if value is None else round(value):>3} {unit}" for value, unit in figures)


def limits(chosen: SessionChoices) -> str:
    cap = f"load cap {chosen.load_cap:.0f} W" if chosen.load_cap else "no load cap"
    return "" if chosen.ftp is None else f"FTP {chosen.ftp:.0f} W, {cap}"


def start_line(session: SessionMessage) -> str:
    chosen = session.settings or SessionChoices()
    return f"Started: {line_up(session)}; seed {chosen.seed}; {limits(chosen)}"


def load(telemetry: Telemetry) -> str:
    parts = [
        "load light" if telemetry.load_w is None else f"load {telemetry.load_w} W",
        None if telemetry.target_w is None else f"target {telemetry.target_w} W",
        None if telemetry.zone is None else f"zone {telemetry.zone}",
    ]
    return "  ".join(filter(None, parts))


def workout_step(workout: WorkoutProgress) -> str:
    cadence = f" at {'-'.join(map(str, sorted(set(workout.cadence_rpm))))} rpm" if workout.cadence_rpm else ""
    then = "" if workout.next_target_w is None else f", then {workout.next_target_w} W"
    return one_line(
        f"Step {workout.step}/{workout.steps} {workout.step_kind}{cadence}, "
        f"{clock(workout.step_left_s)} left{then}; {clock(workout.left_s)} to go in {workout.name}"
    )


def ride_figures(ride: Ride) -> str:
    figures = (
        ("{:.0f} kJ", ride.work_kj),
        ("avg {} W", ride.average_power_w),
        ("NP {} W", ride.normalised_power_w),
        ("intensity {:.2f}", ride.intensity),
        ("stress {:.0f}", ride.stress),
        ("W' {:.1f} kJ", ride.w_prime_balance_kj),
    )
    return "  ".join(form.format(value) for form, value in figures if value is not None)


def ramp_test(result: RampTest, is_recorded: bool) -> str:
    if result.ftp_w is None:
        return result.message
    if is_recorded:
        return f"{result.message} It is in your profile, and applies from the next session."
    return f"{result.message} A guest's is not stored, so next time give --ftp {result.ftp_w}."


def new_rider(name: str, cap_w: float | None, did_you_mean: str | None) -> str:
    cap = f"a load cap of {cap_w:.0f} W" if cap_w else "no load cap"
    question = f" Did you mean {did_you_mean}?" if did_you_mean else ""
    return one_line(f"{name} is a new rider, with {cap}.{question}")


def ride_summary(session: SessionMessage, data_dir: Path | None, *, in_gym: bool) -> list[str]:
    lines = []
    if ride := session.ride:
        zones = (f"Z{zone} {clock(time_s)}" for zone, time_s in enumerate(ride.zones_s, 1))
        lines += [f"Ride {clock(ride.time_s)}  {ride_figures(ride)}", f"Zones  {'  '.join(zones)}"]
    if session.ramp_test:
        lines.append(ramp_test(session.ramp_test, session.recorded))
    if session.recorded and in_gym:
        lines.append("The ride goes to the gym's kiosk. For the FIT file, open your history on the page.")
    elif session.recorded and session.id:
        where = f" --data-dir {shlex.quote(str(data_dir))}" if data_dir else ""
        lines.append(f"For the FIT file: trainer history export {session.id[:SHORT_ID_LETTERS]}{where}")
    elif session.ride:
        lines.append("A guest's ride is not stored. Give --rider NAME to keep the next, with its FIT file.")
    return lines


def situation_line(situation: Situation) -> str:
    answer = situation.answer
    if answer is None:
        return f"{' / '.join(choice.word for choice in situation.choices)}?"
    grades = ", ".join(f"{word} {grade}" for word, grade in answer.grades.items())
    took = "missed" if answer.word is None else f"{answer.word} in {answer.took_s:.2f} s, {answer.grade}"
    return f"Situation {situation.number}: {took} ({grades}). {answer.reason}"


def programme_line(programme: ProgrammeProgress) -> str:
    parts = (
        f"[{title}]" if part == programme.part else title for part, title in enumerate(programme.parts, 1)
    )
    return f"Programme {programme.name}, part {programme.part} of {len(programme.parts)}: {' > '.join(parts)}"


def problem_and_fix(device: Device) -> str:
    return " ".join(f"{part.rstrip('.')}." for part in (device.problem, device.fix) if part)


def is_worth_a_table(ratings: Ratings, session: SessionMessage | None) -> bool:
    """In most drills nobody passes to you, so nothing is measured."""
    is_drill = session is not None and session.drill is not None
    return any(habit.value is not None or not is_drill for habit in ratings.habits)
