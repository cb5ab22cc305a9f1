"""Each ride reaches each service once, whatever happens on the way."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from yarl import URL

from tests.rigs.history import MORNING, start, steady, store
from tests.rigs.processes import posix_only
from tests.rigs.training_logs import (
    API_KEY,
    CLIENT_ID,
    CLIENT_SECRET,
    FAULTS,
    RETRY_AFTER_S,
    IntervalsStandIn,
    StravaStandIn,
)
from tests.rigs.waiting import until
from trainer.history.database.ride import Part
from trainer.history.database.ride_recorder import RideRecorder
from trainer.history.records import training_requests as asks
from trainer.history.records.server import RecordsServer
from trainer.history.uploads import sender
from trainer.history.uploads.connections import Keys
from trainer.history.uploads.intervals import Intervals
from trainer.history.uploads.outbox import Outbox
from trainer.history.uploads.sealing import seal
from trainer.history.uploads.strava import Strava

SAM = start().identity
ZWO = '<workout_file><workout><SteadyState Duration="600" Power="0.8"/></workout></workout_file>'


class InThisProcess:
    async def run(self, job):
        return job()


class Rig:
    def __init__(self, folder, service):
        self.folder, self.service, self.now_s = folder, service, MORNING.timestamp()
        self.log = {Intervals: IntervalsStandIn, Strava: StravaStandIn}[service](self.clock)
        self.server, self.outbox = RecordsServer(folder, self.clock), None
        store(folder, at=MORNING - timedelta(1))  # from before they connected

    def clock(self):
        return self.now_s

    def restart(self, url=None):
        if self.outbox:
            self.outbox.close()
        self.outbox = Outbox(self.folder, self.service, url or self.log.url, InThisProcess(), self.clock, 0.4)

    def change(self, action, **fields):
        self.server.serve(
            "home", asks.ChangeService(identity=SAM, service=self.service.name, action=action, **fields)
        )

    def connect(self, is_right=True):
        keys = Keys(secret=API_KEY)
        if self.service is Strava:
            keys = Keys(client_id=CLIENT_ID, secret=CLIENT_SECRET, code=self.log.consent())
        keys.secret += "" if is_right else "x"
        self.change("connect", sealed=seal(keys, self.server.serve("home", asks.ReadPublicKey()).key, SAM))

    def ride(self, **choices):
        self.now_s += 3600
        return store(
            self.folder, **{"at": MORNING + timedelta(seconds=self.now_s - MORNING.timestamp())} | choices
        )

    @property
    def state(self):
        states = self.server.serve("home", asks.ReadServices(identity=SAM)).services
        return next(each for each in states if each.name == self.service.name)

    @property
    def arrived(self):
        return [each["external_id"] for each in self.log.activities]

    async def work(self, for_s=0, every_s=5):
        for _ in range(1 + for_s // every_s):
            while await self.outbox.send_what_is_due():
                pass
            self.now_s += every_s if for_s else 0

    async def workout(self, day=MORNING):
        agenda = asks.ReadAgenda(identity=SAM, day=day.date())
        self.server.serve("home", agenda)
        await self.work()
        return self.server.serve("home", agenda).workout


@pytest.fixture(params=[Intervals, Strava])
async def rig(request, tmp_path, monkeypatch):
    monkeypatch.setattr(sender, "BETWEEN_CALLS_S", 0)
    rig = Rig(tmp_path, request.param)
    async with rig.log.serving():
        rig.restart()
        yield rig
        rig.outbox.close()


only_intervals = pytest.mark.parametrize("rig", [Intervals], indirect=True)
only_strava = pytest.mark.parametrize("rig", [Strava], indirect=True)


async def test_only_real_rides_since_connecting_are_sent_and_only_their_riders(rig):
    rig.ride()
    await rig.work(10)
    assert (rig.log.requests, rig.state.state) == ([], "off")
    rig.connect()
    ride = rig.ride(title="4x4 & <more>")
    rig.ride(rider="Jo"), rig.ride(seconds=30)
    await rig.work(10)
    assert (rig.arrived, rig.log.activities[0]["name"]) == ([ride], "4x4 & <more>")
    assert (rig.state.state, rig.state.waiting, rig.state.problems) == ("on", 0, [])
    assert list(rig.folder.glob("services/*.fit")) == []


async def test_each_ride_arrives_once_through_every_fault_and_restart(rig):
    luck, rides, met = random.Random(1), [], []
    rig.connect()
    await rig.work()

    def fault_for(request):
        faults = FAULTS[:3] if "oauth" in request.path else FAULTS  # a lost token has a test of its own
        met.append(faults[sum(map(bool, met)) % len(faults)] if luck.random() < 0.6 else None)
        return met[-1]

    rig.log.fault_for = fault_for
    for _ in range(12):
        rides.append(rig.ride())
        await rig.work(900, 300)
        rig.restart()
    await rig.work(12 * 3600, 900)
    assert sorted(rig.arrived) == sorted(rides)
    assert (rig.state.waiting, rig.state.problems) == (0, [])
    assert set(met) == {None, *FAULTS}


async def test_a_wrong_key_stops_it_with_a_plain_message_and_the_right_one_sends_what_waited(rig):
    rig.connect(is_right=False)
    ride = rig.ride()
    await rig.work(3600, 600)
    assert (rig.state.state, rig.state.waiting, len(rig.log.requests)) == ("stopped", 1, 1)
    assert "does not accept" in rig.state.problems[0]
    rig.connect()
    await rig.work(10)
    assert rig.arrived == [ride]


async def test_it_waits_as_long_as_it_is_told_to_even_across_a_restart(rig):
    rig.connect()
    await rig.work()
    rig.ride()
    rig.log.faults.append("429")
    await rig.work()
    asked = len(rig.log.requests)
    rig.restart()
    await rig.work(RETRY_AFTER_S - 10)
    assert (len(rig.log.requests), "too many requests" in rig.state.problems[0]) == (asked, True)
    await rig.work(900, 60)
    assert len(rig.arrived) == 1


async def test_a_redirect_is_not_followed(rig):
    async with IntervalsStandIn().serving() as elsewhere:
        rig.log.fault_for = lambda request: URL(elsewhere.url)
        rig.connect()
        await rig.work(10)
    assert (elsewhere.requests, rig.state.state) == ([], "checking")


async def test_a_programme_waits_for_its_end_and_goes_as_one(rig):
    rig.connect()
    recorder, part = RideRecorder(rig.folder), Part(ride="a" * 32, ride_title="Quick programme")
    for number in range(3):
        recorder.begin(replace(start(at=MORNING + timedelta(minutes=2 * number)), part=part), 0)
        for second in steady(100):
            recorder.sample(*second)
        recorder.finish()
        await until(lambda: recorder.finished > number)  # noqa: B023
        await rig.work(10)
    assert rig.arrived == []
    recorder.end_ride()
    await until(lambda: recorder.rides_ended)
    await rig.work(10)
    recorder.close()
    (activity,) = rig.log.activities
    assert (activity["name"], activity["num_laps"], activity["total_timer_time"]) == (
        "Quick programme",
        3,
        300,
    )


async def test_two_stations_with_one_data_folder_do_not_both_send(rig):
    rig.connect()
    await rig.work()
    rig.ride()
    other = Outbox(rig.folder, rig.service, rig.log.url, InThisProcess(), rig.clock)
    assert not await other.send_what_is_due()


async def test_disconnecting_forgets_the_keys_and_sends_no_more(rig):
    rig.connect()
    await rig.work()
    rig.ride()
    rig.change("disconnect")
    await rig.work(10)
    assert (rig.arrived, rig.state.state, list(rig.folder.glob("services/*.json"))) == ([], "off", [])
    assert getattr(rig.log, "refresh_token", None) is None


@posix_only
async def test_keys_are_in_one_file_that_only_its_user_can_read(rig, caplog):
    rig.connect()
    rig.log.faults += ["503", "portal"]
    rig.ride()
    await rig.work(60)
    keys = [API_KEY, CLIENT_SECRET, *getattr(rig.log, "issued", ())]
    files = [
        each for each in rig.folder.rglob("*.*") if any(key.encode() in each.read_bytes() for key in keys)
    ]
    assert [(each.suffix, each.stat().st_mode & 0o777) for each in files] == [(".json", 0o600)]
    assert not any(key in caplog.text + rig.state.model_dump_json() for key in keys)


@only_intervals
async def test_a_simulated_ride_goes_to_no_real_log(rig):
    rig.connect()
    await rig.work()
    rig.ride(settings={"simulated": True})
    rig.restart(rig.log.url.replace("127.0.0.1", "127.0.0.2"))  # still loopback, but not known for it
    await rig.work()
    assert (rig.state.waiting, "simulated bike" in rig.state.problems[0]) == (0, True)


@only_intervals
async def test_a_ride_that_is_refused_holds_up_no_other_and_can_be_tried_again(rig):
    rig.connect()
    odd, usual = rig.ride(), rig.ride()
    rig.log.refuses = lambda query: query["external_id"] == odd
    await rig.work(10)
    (problem,) = rig.state.problems
    assert (rig.arrived, "was not taken" in problem, "<b>" in problem) == ([usual], True, False)
    rig.log.refuses = lambda query: False
    rig.change("retry")
    await rig.work()
    assert rig.arrived == [usual, odd]


@only_intervals
async def test_the_days_workout_is_the_first_ride_that_can_be_read(rig):
    today, tomorrow = MORNING.date(), MORNING + timedelta(1)
    rig.log.plan(today, "Long run", ZWO, "Run"), rig.log.plan(today, "Club ride", None)
    event = rig.log.plan(today, "Sweet\nspot", ZWO)
    rig.log.plan(tomorrow.date(), "Broken", "<workout_file>")
    rig.connect()
    assert dict(await rig.workout()) == {"event": event, "name": "Sweet spot", "zwo": ZWO}
    asked = len(rig.log.requests)
    await rig.workout()
    assert len(rig.log.requests) == asked
    assert await rig.workout(tomorrow) is None
    assert "'Broken', cannot be ridden" in rig.state.problems[0]


@only_strava
async def test_tokens_that_lapse_or_are_ended_early_are_renewed(rig):
    rig.connect()
    for hours in (7, 0, 7, 7):
        await rig.work()
        rig.now_s += 3600 * hours
        rig.log.access_token = rig.log.access_token if hours else "ended"
        rig.ride()
        await rig.work(10)
        rig.restart()
    assert (len(rig.arrived), rig.log.requests.count(("POST", "/oauth/token"))) == (4, 5)


@only_strava
async def test_a_new_token_lost_on_its_way_needs_the_rider_but_loses_no_ride(rig):
    rig.connect()
    await rig.work()
    rig.now_s += 7 * 3600
    ride = rig.ride()
    rig.log.faults.append("hang up")
    await rig.work(60)
    assert (rig.state.state, "Connect again" in rig.state.problems[0]) == ("stopped", True)
    rig.connect()
    await rig.work(10)
    assert rig.arrived == [ride]
