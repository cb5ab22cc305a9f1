"""What a rider with the fullest plan asks for, in its last week, beside a plain read of the same rides."""

import math
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from profiles.riders import RiderProfile
from profiles.training import DAY_MINUTES, PLAN_WEEKS
from trainer.app.bench.figures import Baseline, Figure, at_most
from trainer.app.bench.rigs.growth import cpu_ms
from trainer.app.bench.rigs.processes import scratch
from trainer.bus.messages import Score
from trainer.history.database.database import open_database
from trainer.history.database.ride import Part, Sample, Start
from trainer.history.database.riders import add_rider
from trainer.history.database.save_session import SessionProgress, save_session
from trainer.history.database.summary import summarise
from trainer.history.plans.plan import Availability
from trainer.history.records import training_requests as asks
from trainer.history.records.rpc import TIMEOUT_S
from trainer.history.records.server import RecordsServer
from trainer.history.records.training_handlers import change_league, change_plan, read_agenda

RIDER, IDENTITY = RiderProfile(name="Rider", ftp_w=200), "0" * 32
FIRST_DAY = datetime(2020, 1, 6, 7, tzinfo=UTC)
FULLEST = Availability.model_validate({"weeks": PLAN_WEEKS[1], "minutes": [DAY_MINUTES[1]] * 6 + [0]})
DAYS = 7 * FULLEST.weeks - 3
# A kiosk answers one request at a time, and each station at which a member sits asks for today's ride.
ASKED = {
    "Today's ride": (asks.ReadAgenda, 20),
    "The plan's calendar and the table": (asks.ReadTraining, 100),
    "Progress": (asks.ReadProgress, 1000 * TIMEOUT_S / 3),
}


def measure() -> list[Figure]:
    with scratch() as folder:
        _ride_the_plan(folder)
        server, day = RecordsServer(folder), FIRST_DAY.date() + timedelta(DAYS)
        baseline = Baseline("to read its samples", cpu_ms(partial(_read_samples, folder)))
        figures = []
        for name, (request, most_ms) in ASKED.items():
            took_ms = cpu_ms(partial(server.serve, "bench", request(identity=IDENTITY, day=day)))
            figures.append(Figure(name, took_ms, "ms", baseline, at_most(most_ms)))
        return figures


def _ride_the_plan(folder: Path) -> None:
    with open_database(folder, create=True) as database:
        add_rider(database, RIDER, IDENTITY)
        change_plan(database, RIDER.name, FULLEST, FIRST_DAY.date(), is_new=True)
        change_league(database, RIDER.name, asks.Division())
        for at in (FIRST_DAY + timedelta(days) for days in range(DAYS)):
            today = read_agenda(database, RIDER.name, at.date()).plan
            for planned in today.ride.parts if today and today.ride else ():
                watts = planned.intensity * RIDER.ftp_w
                ride = [
                    Sample(s, round(watts + 9 * math.sin(s)), 88, 140, None, 0)
                    for s in range(planned.usual_s)
                ]
                part = Part(ride=f"{at}", ride_title="", is_played_out=True, day=at.date(), planned=planned)
                start = Start(
                    f"{at} {planned.name}", RIDER, IDENTITY, "bench", at, "", RIDER.ftp_w, {}, part=part
                )
                with database.writing():
                    save_session(
                        database,
                        start,
                        SessionProgress(ride, summarise(ride, RIDER.ftp_w), Score(), None, True),
                    )


def _read_samples(folder: Path) -> None:
    with open_database(folder) as database:
        database.execute("SELECT second, power_w FROM samples").fetchall()
