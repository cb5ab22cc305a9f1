"""A station's messages cut down to what a wall shows, and to sizes that a hostile station cannot swell."""

from itertools import islice

from profiles.names import FormatName, TeamName
from profiles.settings import GUEST, NO_WORKOUT
from trainer.bus.messages import (
    AvailableChoices,
    Device,
    Frame,
    Measure,
    Ratings,
    Reading,
    Score,
    SessionMessage,
    Status,
    Telemetry,
)
from trainer.web.kiosk.messages import Presence, WallMeters, WallPitch, WallRatings, WallStation

MAX_DEVICES = 8
MAX_HABITS = 16
MAX_PLAYERS = 22
MAX_OFFERED = 100
MAX_NAME = 60
MAX_SENTENCE = 300
MAX_FIGURE = 99_999


def station_card(name: str, presence: Presence, status: Status, session: SessionMessage) -> WallStation:
    devices = {role[:MAX_NAME]: _device(each) for role, each in islice(status.devices.items(), MAX_DEVICES)}
    absent = WallStation(name=name, presence=presence, loading=status.loading, devices=devices)
    if presence != "live":  # it could not tell us that its rider has left, or gone private
        return absent
    programme = session.programme
    in_break = session.phase == "finished" and programme is not None and programme.part < len(programme.parts)
    bare = absent.model_copy(
        update={
            "phase": session.phase,
            "occupied": session.occupied or in_break or session.phase in ("playing", "paused"),
            "in_break": in_break,
            "pause_reason": _cut(session.pause_reason, MAX_SENTENCE),
            "private": session.private,
        }
    )
    if session.private or session.settings is None:
        return bare
    workout = session.workout.name if session.workout else None
    shown = {
        "rider": _rider(session),
        "mode": _cut(session.mode, MAX_NAME),
        "level": session.settings.level,
        "workout": None if workout == NO_WORKOUT else _cut(workout, MAX_NAME),
        "team": session.settings.team or TeamName.HOME,
        "clock_s": _figure(session.clock_s // 1),
        "score": Score(home=_figure(session.score.home), away=_figure(session.score.away)),
    }
    return bare.model_copy(update=shown)


def meters(telemetry: Telemetry) -> WallMeters:
    return WallMeters(
        power_w=_reading(telemetry.power_w),
        cadence_rpm=_reading(telemetry.cadence_rpm),
        zone=_reading(telemetry.zone),
        target_w=_reading(telemetry.target_w),
        tank=round(telemetry.tank, 2),
    )


def small_pitch(frame: Frame) -> WallPitch:
    players = frame.players[:MAX_PLAYERS]
    you = next((player for player in players if player.id == frame.you), None)
    if frame.others_hidden:  # or the rider could read the answer off the wall
        players = [you] if you else []

    def team(name: TeamName) -> list[list[float]]:
        return [_rounded(player.x_m, player.y_m) for player in players if player.team is name]

    return WallPitch(
        pitch=frame.pitch,
        ball=_rounded(frame.ball.x_m, frame.ball.y_m, frame.ball.z_m),
        home=team(TeamName.HOME),
        away=team(TeamName.AWAY),
        you=None if you is None else _rounded(you.x_m, you.y_m, you.gaze_deg),
    )


def ratings_card(name: str, session: SessionMessage, ratings: Ratings) -> WallRatings:
    reading = Reading(picture=_measure(ratings.reading.picture), choice=_measure(ratings.reading.choice))
    shown = ratings.model_copy(
        update={
            "session": ratings.session[:MAX_NAME],
            "habits": ratings.habits[:MAX_HABITS],
            "reading": reading,
        }
    )
    return WallRatings(station=name, rider=_rider(session), mode=_cut(session.mode, MAX_NAME), ratings=shown)


def staff_offer(offer: AvailableChoices) -> AvailableChoices:
    """Without the riders: each signs in from their own phone."""

    def few(names: list[str]) -> list[str]:
        return [name for name in names[:MAX_OFFERED] if len(name) <= MAX_SENTENCE]

    return AvailableChoices(
        modes=few(offer.modes),
        workouts=few(offer.workouts),
        programmes=few(offer.programmes),
        formations={name: few(offer.formations[name]) for name in FormatName if name in offer.formations},
        drills=offer.drills[:MAX_OFFERED],
    )


def _rider(session: SessionMessage) -> str | None:
    rider = session.settings.rider if session.settings else None
    return None if rider is None or rider.casefold() == GUEST else rider


def _measure(measure: Measure) -> Measure:
    score, low, high = map(_reading, (measure.score, measure.low, measure.high))
    return Measure(score=score, low=low, high=high, samples=_figure(measure.samples))


def _device(device: Device) -> Device:
    return Device(
        state=device.state,
        name=_cut(device.name, MAX_NAME),
        problem=_cut(device.problem, MAX_SENTENCE),
        fix=_cut(device.fix, MAX_SENTENCE),
    )


def _cut(text: str | None, length: int) -> str | None:
    return text if text is None or len(text) <= length else f"{text[: length - 1]}…"


def _figure(value: float) -> int:
    return round(max(0, min(value, MAX_FIGURE)))


def _reading(value: float | None) -> int | None:
    return None if value is None else _figure(value)


def _rounded(*values: float) -> list[float]:
    return [round(value, 1) for value in values]
