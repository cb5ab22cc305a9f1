"""What the headset shows of a session, besides the menu."""

from devices.bike.interface import BikeReading
from trainer.headset.scene import Figures
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.reporting.ride_payloads import whole
from trainer.station.session.session import Session
from trainer.text import minutes_and_seconds

ANNOUNCE_S = 4


def figures(session: Session | None, reading: BikeReading) -> Figures:
    return Figures(
        tank=round(session.activity.tank, 3) if session else 1.0,
        power_w=reading.power_w,
        target_w=whole(session.ride.target_w if session else None),
        heart_rate_bpm=reading.heart_rate_bpm,
        workout=_workout_line(session) if session and session.phase != "finished" else None,
    )


def notice(session: Session, bike_trouble: str | None, programme: ProgrammeRun | None) -> str | None:
    """Under the menu, which says the rest, only a ramp test's result and when a break ends."""
    verdict = session.ride.verdict
    new_ftp = f"Your FTP is {verdict.ftp_w} W" if verdict and verdict.ftp_w else None
    if session.phase != "playing":
        return new_ftp or (session.pause_reason if session.phase == "finished" else None)
    if programme and session.ride.time_s < ANNOUNCE_S:
        return programme.announcement()
    restart = None if session.activity.results().drill else session.hud().notice
    return (restart and restart.text) or bike_trouble or new_ftp


def _workout_line(session: Session) -> str | None:
    if session.ride.runner is None:
        return None
    progress = session.ride.runner.progress()
    left = minutes_and_seconds(progress.step_left_s)
    return f"{progress.kind.capitalize()} {progress.step}/{progress.steps}  {left}"
