"""Decides when each topic is sent."""

from dataclasses import asdict
from typing import Any, NamedTuple, Protocol

from devices.status import DeviceStatus
from sim.codes import TICKS_PER_S
from trainer.bus import messages
from trainer.bus.topics import FRAME, HEART_RATE, RATINGS, REPORT, SESSION, STATUS, TELEMETRY, M, Topic
from trainer.modes.workouts.metrics import zone_of
from trainer.station.inputs.devices import RiderDevices
from trainer.station.reporting import payloads
from trainer.station.reporting.ride_payloads import whole
from trainer.station.session.session import Session


class Publish(Protocol):
    def __call__(self, topic: Topic[M], message: M) -> None: ...


class StationStatus(NamedTuple):
    devices: dict[str, DeviceStatus]
    loading: bool
    pedal_to_start: bool
    offer: messages.AvailableChoices


class Publisher:
    def __init__(self, rider: RiderDevices, publish: Publish) -> None:
        self.hides_heart_rate = True
        self._rider = rider
        self._publish = publish
        self._ticks = 0
        self._periods: dict[str, int] = {}
        self._status: StationStatus | None = None
        self._session_state: object = None
        self._ratings_state: object = None
        self._report: messages.Report | None = None

    def status(self, status: StationStatus) -> None:
        if status != self._status:
            self._status = status
            devices = {name: messages.Device(**asdict(device)) for name, device in status.devices.items()}
            self._publish(STATUS, messages.Status(state="online", **status._asdict() | {"devices": devices}))

    def after_ticks(self, ticks: int, session: Session | None, now_s: float) -> None:
        """Send what has changed or fallen due. Ticks played to catch up are reported as one."""
        self._ticks += ticks
        self.changes(session)
        if self._is_due(SESSION):
            self.report_session(session)
        if self._is_due(TELEMETRY):
            self.telemetry(session, now_s)
        if self.hides_heart_rate and self._is_due(HEART_RATE):
            self._publish(HEART_RATE, messages.HeartRate(bpm=self._rider.reading.heart_rate_bpm))
        if session is not None and self._is_due(FRAME) and (frame := session.frame()):
            self._publish(FRAME, frame)

    def changes(self, session: Session | None) -> None:
        """The session goes last, so that whoever sees it start or finish has its report and ratings."""
        if session is None:
            return
        if session.report is not self._report:  # a blank one replaces the last rider's, which is retained
            self._report = session.report
            self._publish(REPORT, session.report)
        rated = (session.id, session.activity.ratings_version, session.phase == "finished")
        if rated != self._ratings_state:
            self._ratings_state = rated
            self._publish(RATINGS, session.ratings())
        runner = session.ride.runner
        workout_state = runner and (runner.step_index, runner.verdict)
        state = (
            session.id,
            session.phase,
            session.pause_reason,
            session.activity.score,
            workout_state,
            session.saved_as,
            session.activity.results(),
        )
        if state != self._session_state:
            self._session_state = state
            self.report_session(session)

    def telemetry(self, session: Session | None, now_s: float) -> None:
        reading = self._rider.pedalling(now_s)
        look_deg, load = self._rider.controls.look_deg, self._rider.load
        telemetry = messages.Telemetry(
            power_w=reading.power_w,
            cadence_rpm=reading.cadence_rpm,
            heart_rate_bpm=None if self.hides_heart_rate else reading.heart_rate_bpm,
            head_yaw_deg=None if look_deg is None else round(look_deg, 1),
            tank=round(session.activity.tank, 3) if session else 1.0,
            load_w=whole(load.watts if load else None),
            target_w=whole(session.ride.target_w if session else None),
            zone=zone_of(reading.power_w, session.settings.ftp) if session and reading.power_w else None,
        )
        self._publish(TELEMETRY, telemetry)

    def blanks(self) -> None:
        self._publish(REPORT, messages.Report(session=""))
        self._publish(RATINGS, messages.Ratings(session="", final=False, look_source="head", habits=[]))
        self._report = None
        self.report_session(None)

    def news(self, session: Session) -> None:
        for topic, message in session.news:
            # Every stride of a dribble would drown the rest.
            if not (isinstance(message, messages.Event) and message.kind == "touch"):
                self._publish(topic, message)

    def report_session(self, session: Session | None) -> None:
        self._publish(SESSION, payloads.progress(session) if session else payloads.IDLE)

    def _is_due(self, topic: Topic[Any]) -> bool:
        assert topic.rate_hz is not None
        period = self._ticks * topic.rate_hz // TICKS_PER_S
        is_new = period != self._periods.get(topic.name)
        self._periods[topic.name] = period
        return is_new
