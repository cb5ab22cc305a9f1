"""Stored sessions, made by the real recorder and read by the real queries."""

import uuid
from datetime import datetime, timedelta, timezone

from devices.bike.interface import BikeReading
from profiles.riders import RiderProfile
from trainer.bus.messages import Habit, Ratings, Report, Score
from trainer.store.database import open_database
from trainer.store.identity import read_identity
from trainer.store.recorder import Recorder
from trainer.store.ride import Start
from trainer.store.riders import find_rider
from trainer.store.schema import identity_by_name
from trainer.store.sessions import find_session, list_sessions, read_ride

MORNING = datetime(2026, 3, 14, 7, 30, tzinfo=timezone(timedelta(hours=2)))
STEADY = BikeReading(200, 90.0, 140)
SCANNING = Habit(
    id="scan_rate", value=0.33, unit="per_s", reference=0.44, basis="published", score=75, samples=9
)
RATINGS = Ratings(session="s", final=True, look_source="head", habits=[SCANNING])
REPORT = Report(session="s", focus="scan_rate", tip="Look about you.")


def start(rider="Sam", session_id=None, at=MORNING, title="outrider", station="home", identity=None):
    settings = {"mode": "outrider", "format": "8v8", "seed": 7}
    profile = RiderProfile(name=rider, weight_kg=70)
    return Start(
        session_id or uuid.uuid4().hex,
        profile,
        identity or identity_by_name(rider),
        station,
        at,
        title,
        200,
        settings,
    )


def steady(seconds, first=0, reading=STEADY, lap=0):
    """The arguments of `Recorder.sample`, for each second."""
    return [(second + 1, reading, 180, lap) for second in range(first, first + seconds)]


def record(folder, ride=None, ratings=RATINGS, report=None, **choices):
    with open_database(folder) as database:
        identity = read_identity(database, choices.get("rider", "Sam"))
    recorder, begun = Recorder(folder), start(**{"identity": identity} | choices)
    recorder.begin(begun, 0)
    for second in steady(3) if ride is None else ride:
        recorder.sample(*second)
    recorder.standing(Score(home=2, away=1), ratings)
    recorder.finish(report)
    recorder.close()
    assert recorder.trouble is None
    return begun.id


def look_up_rider(folder, name):
    with open_database(folder) as database:
        return find_rider(database, name)


def sessions(folder):
    with open_database(folder) as database:
        return list(list_sessions(database))


def stored(folder, typed="last"):
    with open_database(folder) as database:
        session = find_session(database, typed)
        return session, read_ride(database, session.id)


def every_byte(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
