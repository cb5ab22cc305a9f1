"""What the headset shows of a session, besides the menu."""

from devices.bike.interface import BikeReading
from profiles.names import TeamName
from sim.codes import HOME, Phase
from trainer.headset.scene import Figures
from trainer.modes.football.drill_mode import DrillMode
from trainer.modes.result_text import commonest_reason, tally_lines
from trainer.station.planning.programme import ProgrammeRun
from trainer.station.reporting.ride_payloads import whole
from trainer.station.session.session import Session
from trainer.text import minutes_and_seconds

ANNOUNCE_S = 4

_RESTARTS = {
    Phase.KICK_OFF: "Kick-off",
    Phase.THROW_IN: "Throw-in",
    Phase.GOAL_KICK: "Goal kick",
    Phase.CORNER: "Corner",
    Phase.FREE_KICK: "Free kick",
    Phase.PENALTY: "Penalty",
}


def figures(session: Session | None, reading: BikeReading) -> Figures:
    return Figures(
        tank=round(session.tank, 3) if session else 1.0,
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
    return _restart(session) or bike_trouble or new_ftp


def closing(session: Session) -> str | None:
    """What a drill came to, besides its score."""
    mode = session.mode
    if not (isinstance(mode, DrillMode) and (drill := mode.tally().drill)):
        return None
    _, *best = tally_lines(mode.tally())
    return " ".join([f"Level: {drill.difficulty}.", *best, *commonest_reason(mode.verdicts)])


def _restart(session: Session) -> str | None:
    snapshot = session.snapshot
    if snapshot.phase not in _RESTARTS or isinstance(session.mode, DrillMode):  # it only ends a rep
        return None
    is_ours = (snapshot.possession == HOME) == (session.settings.team is TeamName.HOME)
    return f"{'Our' if is_ours else 'Their'} {_RESTARTS[snapshot.phase].lower()}"


def _workout_line(session: Session) -> str | None:
    if session.ride.runner is None:
        return None
    progress = session.ride.runner.progress()
    left = minutes_and_seconds(progress.step_left_s)
    return f"{progress.kind.capitalize()} {progress.step}/{progress.steps}  {left}"
