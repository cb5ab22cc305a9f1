"""A plan, a league and a planned workout, as a station plays them."""

import time
from datetime import timedelta

import pytest

from devices.bike.interface import BikeReading
from tests.rigs.gym import gym_station
from tests.rigs.history import look_up_rider, sessions
from tests.rigs.menu import REST, MenuDriver
from tests.rigs.planned_station import MONDAY, enrol, league_of, pedal, set_calendar, station_on, training_of
from tests.rigs.station import HeldHeadset
from trainer.bus.messages import Score
from trainer.history.database.database import open_database
from trainer.history.database.identity import read_identity
from trainer.history.database.whole_rides import list_rides_since
from trainer.history.uploads.connections import Connections, Keys, PlannedWorkout, WorkoutOfTheDay

pytestmark = pytest.mark.engine

SHORT_DAYS = (25, 0, 25, 0, 25, 0, 0)  # too short for a ramp test, so the first ride has a match
ZWO = '<workout_file><workout><SteadyState Duration="600" Power="1.5"/></workout></workout_file>'


def identity_in(folder):
    with open_database(folder) as database:
        return read_identity(database, "Sam")


def skip_to_the_match(rig):
    while rig.station.phase != "playing" or rig.station.session.plan.part.fixture is None:
        assert rig.command("skip").ok
        rig.play(0.1)


def play_out(rig, score=(2, 0)):
    """As though its time had run out at that score."""
    session = rig.station.session
    session.activity.score, session._limit_s = Score(home=score[0], away=score[1]), 0
    rig.play(0.1)


def test_the_pedals_start_todays_ride_and_its_match_is_the_leagues(tmp_path):
    enrol(tmp_path, SHORT_DAYS, load_cap_w=180)
    rig, fixture = station_on(tmp_path, level="pro", format="11v11"), league_of(tmp_path).next_fixture
    offered = rig.newest("next")
    assert (offered.today.programme, offered.on_pedals, offered.today.minutes) == ("today", True, 19)
    pedal(rig, 4)
    assert rig.newest("session").programme.parts == ["Reading test", "League match"]
    skip_to_the_match(rig)
    assert pedal(rig, 2) <= 180
    settings, away = rig.newest("session").settings, rig.newest("hud").scoreboard.away
    assert (settings.level, settings.format, settings.intensity) == ("amateur", "8v8", "endurance")
    assert (away.short, rig.newest("frame").away_kit) == (fixture.club.upper(), f"away_{fixture.club}")
    play_out(rig)
    rig.close()

    assert league_of(tmp_path).season.results == ((2, 0),)
    assert [each.club for each in sessions(tmp_path)] == [away.name, None]
    rig = station_on(tmp_path)
    done = rig.newest("next")
    assert (done.today.title, done.on_pedals, done.settings.mode) == ("Today's ride is done", False, "match")
    assert rig.command("start", programme="today").code == "nothing_to_ride"
    assert station_on(tmp_path, day=1).newest("next").today.why.endswith("tomorrow.")


@pytest.mark.parametrize(
    ("station", "command"),
    [({}, {"mode": "match"}), ({}, {"minutes": 2}), ({"intensity": "recovery"}, {}), ({"mode": "test"}, {})],
)
def test_whoever_asks_for_something_else_gets_it(tmp_path, station, command):
    enrol(tmp_path)
    rig = station_on(tmp_path, **station)
    assert rig.command("start", **command).ok
    assert (rig.newest("session").programme, rig.newest("next").today.programme) == (None, "today")
    rig.close()


def test_another_rider_and_a_guest_get_nothing_of_it(tmp_path):
    enrol(tmp_path), enrol(tmp_path, None, league=False, name="Jo")
    rig = station_on(tmp_path)
    for rider in ("Jo", "guest"):
        assert rig.command("sign_in", rider=rider).ok
        rig.play(0.1)
        assert (rig.newest("next").today, rig.station.pedalling_starts_it) == (None, False)
        assert rig.command("start", programme="league-match").code == "nothing_to_ride"


def test_a_plan_made_under_turning_pedals_starts_nothing_until_they_have_rested(tmp_path):
    enrol(tmp_path, None, league=False)
    rig = station_on(tmp_path)
    pedal(rig, 3)
    enrol(tmp_path)
    pedal(rig, 15)
    assert (rig.newest("next").on_pedals, rig.station.phase) == (True, "idle")
    rig.bike.power_w = 0
    rig.play(6)
    pedal(rig, 3)
    assert rig.station.phase == "playing"
    rig.close()


def test_the_bot_does_not_ride_it_and_a_stations_cap_counts(tmp_path):
    enrol(tmp_path)
    assert station_on(tmp_path, simulate=True, opened=False).newest("next").settings.programme == "none"
    assert station_on(tmp_path, load_cap=150).newest("next").today.title == "Reading test and endurance"


def test_a_ramp_test_that_runs_out_of_time_still_raises_a_low_guess(tmp_path):
    enrol(tmp_path, ftp_w=100)
    rig = station_on(tmp_path)
    for action in ("start", "skip", "skip"):
        assert rig.command(action).ok
    ride = rig.station.session.ride
    for second in range(1799):  # the stairs alone, with no match played
        ride.runner.advance(second, BikeReading(round(ride.runner.load.watts)))
    ride._ticks, rig.bike.power_w = 1799 * 60, 190
    rig.play(2)
    rig.close()
    assert look_up_rider(tmp_path, "Sam").ftp_w == pytest.approx(0.75 * 190, abs=2)


def test_what_was_shown_is_what_starts_though_the_kiosk_has_gone(tmp_path):
    enrol(kiosk := tmp_path / "kiosk")
    rig = gym_station(tmp_path / "bike", kiosk)
    set_calendar(rig, MONDAY)
    assert rig.command("sign_in", rider="Sam").ok
    rig.play(0.1)
    rig.records.on_kiosk(False)
    assert (rig.command("start").ok, rig.newest("session").programme.name) == (True, "today")
    rig.close()


def test_the_result_shows_at_once_and_days_later_the_headset_opens_on_the_next_ride(tmp_path):
    enrol(tmp_path, SHORT_DAYS)
    headset = HeldHeadset(REST)
    rig = station_on(tmp_path, headset=headset)
    menu = MenuDriver(rig, headset)
    menu.press("Start")
    skip_to_the_match(rig)
    play_out(rig)
    while not rig.recorder.rides_ended:
        time.sleep(0.01)
    rig.play(1.1)
    assert rig.newest("next").today.title == "Today's ride is done"
    rig.now_s += timedelta(2).total_seconds()
    rig.play(0.2)
    assert menu.panel.title.startswith("Today: ")
    rig.close()


def test_a_ride_given_up_at_once_is_still_to_come(tmp_path):
    enrol(tmp_path, SHORT_DAYS)
    rig = station_on(tmp_path)
    assert rig.command("start").ok
    skip_to_the_match(rig)
    assert rig.command("stop").ok
    rig.close()
    assert (training_of(tmp_path).today.ride is not None, league_of(tmp_path).season.results) == (True, ())


def test_the_headset_opens_on_todays_ride_and_says_why(tmp_path):
    enrol(tmp_path)
    headset = HeldHeadset(REST)
    menu = MenuDriver(station_on(tmp_path, headset=headset), headset)
    assert (menu.panel.title, menu.value("Mode")) == (
        "Today: 41 minutes",
        "Today's ride",
    )
    assert menu.panel.text.startswith("Reading test and ramp test. Week 1 of 6.")
    menu.set("Mode", "League match")
    menu.press("Start")
    assert menu.rig.newest("session").programme.parts == ["Warm-up", "League match"]
    menu.rig.close()
    resting = MenuDriver(station_on(tmp_path, day=1, headset=headset), headset).panel
    assert (resting.title, resting.text.startswith("Next is ")) == ("Rest day", True)


def test_the_days_workout_from_intervals_is_ridden_in_a_match_within_the_cap(tmp_path):
    enrol(tmp_path, None, load_cap_w=220)
    connections, identity = Connections(tmp_path), identity_in(tmp_path)
    connections.connect(identity, "intervals", Keys(secret="key"), 0)
    with connections.changing(identity, "intervals") as connection:
        workout = PlannedWorkout(event=7, name="Over and over", zwo=ZWO)
        connection.today = WorkoutOfTheDay(day=f"{MONDAY.date()}", read_unix_s=time.time(), workout=workout)
    rig = station_on(tmp_path)
    assert (rig.newest("next").today.title, rig.newest("next").today.minutes) == ("Over and over", 10)
    assert pedal(rig, 6) == 220
    assert (rig.newest("session").workout.name, rig.newest("hud").scoreboard.home.name) == (
        "Over and over",
        "Outriders",
    )
    rig.close()
    with open_database(tmp_path) as database:
        assert [(ride.title, ride.event) for ride in list_rides_since(database, identity, 0)] == [
            ("Over and over", 7)
        ]


def test_in_a_gym_the_plan_and_the_table_follow_the_member_and_a_ride_goes_over_whole(tmp_path):
    def signed_in(station, days):
        rig = gym_station(tmp_path / station, kiosk, station)
        set_calendar(rig, MONDAY + timedelta(days))
        assert rig.command("sign_in", rider="Sam").ok
        rig.play(0.1)
        return rig

    enrol(kiosk := tmp_path / "kiosk", SHORT_DAYS)
    first = signed_in("bike-1", 0)
    assert first.command("start").ok
    skip_to_the_match(first)
    while not first.records.upload_queue.recorder.finished:
        time.sleep(0.01)
    first.records.upload()
    assert sessions(kiosk) == []
    first.records.on_kiosk(False)
    play_out(first, (0, 1))
    first.close()
    first.records.on_kiosk(True)
    first.link.fate = lambda message: 2
    first.records.upload()

    with open_database(kiosk) as database:
        (ride,) = list_rides_since(database, identity_in(kiosk), 0)
    assert (len(ride.sessions), ride.more_to_come, league_of(kiosk).season.results) == (2, False, ((0, 1),))
    assert signed_in("bike-2", 0).newest("next").today.title == "Today's ride is done"
    assert "Match 2 of 10" in signed_in("bike-3", 2).newest("next").today.fixture
