"""Tells the recorder about each session, unless it is a guest's."""

from devices.status import DeviceState, DeviceStatus
from profiles.settings import Settings
from trainer.history.database.database import FILE_NAME
from trainer.history.database.ride import Start
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records.client import RecordsClient
from trainer.station.session.session import Session


class HistoryWriter:
    def __init__(self, recorder: RideRecorder, records: RecordsClient, station: Settings) -> None:
        self._recorder = self._own_recorder = recorder
        self._records = records
        self._station = station.station
        self._marks = {"simulated": True} if station.has_a_simulated_bike else {}
        self._has_new_ftp = False
        self._is_in_use = False

    def devices(self) -> dict[str, DeviceStatus]:
        """The store counts as one from the first session that needs it."""
        if error := self._recorder.error or self._recorder.notice:
            return {"store": DeviceStatus(DeviceState.DOWN, FILE_NAME, error.problem, error.fix)}
        return {"store": DeviceStatus(DeviceState.CONNECTED, FILE_NAME)} if self._is_in_use else {}

    def begin(self, session: Session, now_s: float) -> None:
        plan, settings, member = session.plan, session.settings, session.plan.found.member
        if not (member and session.is_recorded):
            self.end_ride()
        else:
            self._has_new_ftp, self._is_in_use = False, True
            self._recorder = self._records.backend.recorder or self._own_recorder
            start = Start(
                id=session.id,
                rider=member.profile,
                identity=member.identity,
                station=self._station,
                at=self._records.now(),
                title=plan.workout.name if plan.workout else settings.mode,
                ftp_w=settings.ftp,
                settings=settings.model_dump(mode="json", exclude={"scenario"}) | self._marks,
                private=member.private,
                locked=member.locked,
                part=plan.part,
            )
            self._recorder.begin(start, now_s)

    def after_tick(self, session: Session, now_s: float) -> None:
        if second := session.ride.second_just_ended:
            self._recorder.sample(now_s, *second)
            self._keep_current(session)

    def finish(self, session: Session) -> None:
        self._keep_current(session)
        self._recorder.finish(session.activity.report(in_full=True), is_played_out=session.is_over)
        self._records.forget_agenda()

    def end_ride(self) -> None:
        self._recorder.end_ride()

    def _keep_current(self, session: Session) -> None:
        member, verdict = session.plan.found.member, session.ride.verdict
        if member is None or not session.is_recorded:
            return
        ratings = session.ratings() if session.mode.is_coached else None
        self._recorder.update_result(session.activity.score, ratings, session.activity.results())
        if verdict and verdict.ftp_w and not self._has_new_ftp:
            self._has_new_ftp = True
            self._recorder.set_ftp(member.profile, verdict.ftp_w)
            self._records.newly_tested.add(member.identity)
