"""The sessions that are not stored to their end yet. The tick adds to it and the writer takes from it."""

from dataclasses import dataclass, field

from devices.bike.interface import BikeReading
from trainer.bus.messages import ModeResults, Ratings, Report, Score
from trainer.history.database.ride import Sample, Start
from trainer.history.database.save_session import SessionProgress
from trainer.history.database.summary import Summariser

MAX_WAITING_SAMPLES = 6 * 3600
MAX_WAITING_SESSIONS = 100
SHORTEST_GAP_S = 2  # anything less is the tick running late


@dataclass(eq=False)
class OpenSession:
    start: Start
    began_s: float
    summariser: Summariser
    samples: list[Sample] = field(default_factory=list)  # all of them, in case the file is lost
    stored_s: int | None = None  # how many of them are on the disk; None until the session is
    measured_ftp_w: float | None = None
    next_second: int = 0
    score: Score = field(default_factory=Score)
    ratings: Ratings | None = None
    report: Report | None = None
    tally: ModeResults | None = None
    finished: bool = False
    changed: bool = True


class WriteBuffer:
    """Not safe between threads by itself. When it is full, what is newest is left out."""

    def __init__(self) -> None:
        self.sessions: list[OpenSession] = []
        self.new_ftps_w: dict[str, float] = {}  # by the id of the session that measured it
        self.overflowed = False

    @property
    def has_news(self) -> bool:
        return bool(self.new_ftps_w) or any(session.changed for session in self.sessions)

    def open(self, start: Start, now_s: float) -> OpenSession | None:
        if len(self.sessions) >= MAX_WAITING_SESSIONS:
            self.overflowed = True
            return None
        self.sessions.append(OpenSession(start, now_s, Summariser(start.ftp_w)))
        return self.sessions[-1]

    def add_second(
        self, session: OpenSession, now_s: float, reading: BikeReading, target_w: float | None, lap: int
    ) -> None:
        if sum(len(each.samples) - (each.stored_s or 0) for each in self.sessions) >= MAX_WAITING_SAMPLES:
            self.overflowed = True
            return
        second = round(now_s - session.began_s) - 1
        if second - session.next_second < SHORTEST_GAP_S:
            second = session.next_second
        target = None if target_w is None else round(target_w)
        sample = Sample(second, reading.power_w, reading.cadence_rpm, reading.heart_rate_bpm, target, lap)
        session.samples.append(sample)
        session.summariser.add(sample)
        session.next_second, session.changed = second + 1, True

    def take(self) -> dict[OpenSession, SessionProgress]:
        taken = {}
        for session in self.sessions:
            if session.changed:
                summary = session.summariser.summary()
                taken[session] = SessionProgress(
                    session.samples[session.stored_s :],
                    summary,
                    session.score,
                    session.ratings,
                    session.finished,
                    session.report,
                    session.tally,
                )
                session.changed = False
        return taken

    def put_back(self, taken: dict[OpenSession, SessionProgress]) -> None:
        for session in taken:
            session.changed = True

    def store_again(self, session: OpenSession) -> None:
        session.stored_s, session.changed = None, True
        if session.measured_ftp_w is not None:
            self.new_ftps_w.setdefault(session.start.id, session.measured_ftp_w)

    def stored(self, taken: dict[OpenSession, SessionProgress], ftps_w: dict[str, float]) -> None:
        for session in self.sessions:
            session.measured_ftp_w = ftps_w.get(session.start.id, session.measured_ftp_w)
        for session, progress in taken.items():
            session.stored_s = (session.stored_s or 0) + len(progress.samples)
            if progress.finished:
                self.sessions.remove(session)
        self.new_ftps_w = dict(self.new_ftps_w.items() - ftps_w.items())
        self.overflowed = False
