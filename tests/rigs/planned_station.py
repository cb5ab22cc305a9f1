"""A real station on a calendar of the test's own, with a rider who pedals what the bike asks."""

from datetime import UTC, datetime, timedelta

from profiles.riders import RiderProfile
from sim.codes import DT
from tests.rigs.station import HeldBike, StationRig
from trainer.history.database.database import open_database
from trainer.history.database.riders import add_rider
from trainer.history.database.training import read_league
from trainer.history.plans.plan import Availability
from trainer.history.records.training_handlers import change_league, change_plan, read_training
from trainer.history.records.training_requests import Division

MONDAY = datetime(2027, 1, 4, 18, tzinfo=UTC)
DAYS = (45, 0, 45, 0, 45, 60, 0)
SPINNING_W = 70


def enrol(folder, minutes=DAYS, weeks=6, league=True, since=MONDAY, name="Sam", **profile):
    with open_database(folder, create=True) as database:
        add_rider(database, RiderProfile(name=name, **{"ftp_w": 200} | profile))
        if minutes:
            change_plan(database, name, Availability(weeks=weeks, minutes=minutes), since.date(), is_new=True)
        if league:
            change_league(database, name, Division())


def training_of(folder, day=MONDAY, name="Sam"):
    with open_database(folder) as database:
        return read_training(database, name, day.date())


def league_of(folder, name="Sam"):
    with open_database(folder) as database:
        return read_league(database, name)


def set_calendar(rig, at):
    began_s = rig.now_s
    rig.records.now = lambda: at + timedelta(seconds=rig.now_s - began_s)


def station_on(folder, day=0, headset=None, **settings):
    """Sam's own, that many days after `MONDAY`, with the pedals still."""
    bike = HeldBike()
    bike.connect(0)
    rig = StationRig(bike, headset, **{"data_dir": folder, "rider": "Sam"} | settings)
    rig.bike = bike
    set_calendar(rig, MONDAY + timedelta(day))
    rig.play(3 * DT)
    return rig


def pedal(rig, seconds, most_w=float("inf")):
    """Gives the most that was asked. Past `most_w` the legs are gone, which ends a ramp test."""
    asked_w = 0
    for _ in range(2 * seconds):
        load = rig.bike.load
        watts = load.watts if load else SPINNING_W
        asked_w = max(asked_w, load.watts if load else 0)
        rig.bike.power_w = round(watts if watts <= most_w else 0.3 * watts)
        rig.play(0.5)
    return asked_w
