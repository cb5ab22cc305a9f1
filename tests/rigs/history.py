"""Stored sessions, made by the real recorder and read by the real queries."""

import random
import uuid
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import get_args

from devices.bike.interface import BikeReading
from profiles.riders import RiderProfile, identity_by_name
from trainer.bus.messages import (
    Habit,
    HabitId,
    Mark,
    Measure,
    Moment,
    MomentFrame,
    MomentPlayer,
    Pitch,
    Ratings,
    Reading,
    Reception,
    Report,
    ReportPoint,
    Scan,
    Score,
)
from trainer.history.database.database import open_database
from trainer.history.database.identity import read_identity
from trainer.history.database.ride import Sample, Start
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.database.riders import find_rider
from trainer.history.database.save_session import SessionProgress, save_session
from trainer.history.database.sessions import find_session, list_sessions, read_ride
from trainer.history.database.summary import summarise

MORNING = datetime(2026, 3, 14, 7, 30, tzinfo=timezone(timedelta(hours=2)))
STEADY = BikeReading(200, 90.0, 140)
SCANNING = Habit(
    id="scan_rate", value=0.33, unit="per_s", reference=0.44, basis="published", score=75, samples=9
)
RATINGS = Ratings(session="s", final=True, look_source="head", habits=[SCANNING])
REPORT = Report(session="s", focus="scan_rate", tip="Look about you.")


def measure(right, of):
    """As the coach rates that many right answers: too few give no score."""
    mean = 100 * (2 * right / of - 1)
    score = max(0, round(mean)) if of >= 3 else None
    ends = {} if score is None else {"low": max(0, score - 20), "high": min(100, score + 20)}
    return Measure(score=score, samples=of, mean=mean, sd=(100**2 - mean**2) ** 0.5, **ends)


def ratings_of(picture=None, choice=None, look_source="head", habits=(SCANNING,)):
    """Picture and Choice are each (right, of)."""
    given = {"picture": picture, "choice": choice}
    reading = Reading(**{name: measure(*counts) for name, counts in given.items() if counts})
    return Ratings(session="s", final=True, look_source=look_source, habits=list(habits), reading=reading)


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
    recorder, begun = RideRecorder(folder), start(**{"identity": identity} | choices)
    recorder.begin(begun, 0)
    for second in steady(3) if ride is None else ride:
        recorder.sample(*second)
    recorder.update_result(Score(home=2, away=1), ratings)
    recorder.finish(report)
    recorder.close()
    assert recorder.error is None, recorder.error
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


def report_of(receptions):
    """Of a match with that many."""
    scans = [Scan(before_s=2.5 - n, gaze_deg=120, further_deg=0, well_timed=n > 0) for n in range(3)]
    first = Reception(
        at=ReportPoint(x_m=5, y_m=3),
        passed_from=ReportPoint(x_m=-8, y_m=9),
        ended_at=ReportPoint(x_m=9, y_m=1),
        clock_s=12,
        attack_deg=0,
        torso_deg=100,
        gaze_deg=150,
        foot="right",
        opponent_m=4,
        behind=ReportPoint(x_m=8, y_m=0),
        behind_seen=True,
        held_s=1,
        allowed_s=2,
        ending="played",
        scans=scans,
        marks={"scan_rate": Mark(credit=3, out_of=6, good=True)},
    )
    made = [first.model_copy(update={"clock_s": 12.0 * (n + 1)}) for n in range(receptions)]
    return REPORT.model_copy(update={"pitch": Pitch(length_m=68, width_m=48), "receptions": made})


def store(folder, seconds=90, ratings=RATINGS, report=None, tally=None, settings=None, **choices):
    """As `record`, but at once, and of any mode."""
    ride = [Sample(second, 150 + second % 90, 88.5, 140, 180, 0) for second in range(seconds)]
    with open_database(folder, create=True) as database, database.writing():
        begun = start(**{"identity": read_identity(database, choices.get("rider", "Sam"))} | choices)
        begun = replace(begun, settings={**begun.settings, **(settings or {})})
        save_session(
            database,
            begun,
            SessionProgress(ride, summarise(ride, 200), Score(), ratings, True, report, tally),
        )
    return begun.id


def store_a_year(folder, every_days):
    """Of a rider who improves, ending on `MORNING`. Five habits get a new formula two thirds of the way."""
    dice, ride = random.Random(1), [Sample(second, 180, 88.5, 140, 180, 0) for second in range(60)]
    summary = summarise(ride, 200)
    with open_database(folder, create=True) as database, database.writing():
        for day in range(0, 365, every_days):
            skill, habits = 0.6 + 0.3 * day / 365, []
            for place, habit in enumerate(get_args(HabitId)):
                formula = 2 if place > 1 and day > 240 else 1
                value = round(skill / formula + dice.uniform(-0.1, 0.1), 3)
                unit = "share" if place else "per_s"
                habits.append(
                    SCANNING.model_copy(
                        update={"id": habit, "value": value, "unit": unit, "formula": formula}
                    )
                )
            picture, choice = ((sum(dice.random() < skill for _ in range(of)), of) for of in (8, 20))
            begun = start(at=MORNING - timedelta(days=364 - day))
            begun = replace(begun, settings={**begun.settings, "level": "amateur"})
            ratings = ratings_of(picture, choice, habits=habits)
            save_session(database, begun, SessionProgress(ride, summary, Score(), ratings, True))


def moment(seconds=6):
    """Of an 11v11 match, at full size."""
    frame = MomentFrame(ball=(-10.25, 20.25, 0.11), players=[(-30.25, -20.25, -170, 10, 50)] * 22)
    return Moment(
        kind="choice",
        clock_s=72,
        title="You turned into your marker",
        lesson="He was tight on your left.",
        you=5,
        marked=15,
        at_s=4,
        players=[
            MomentPlayer(team=team, number=n + 1, keeper=not n)
            for team in ("home", "away")
            for n in range(11)
        ],
        moves=["stand"] * 11,
        frames=[frame] * 5 * seconds,
        gaze_deg=[-170] * 20 * seconds,
    )
