import pytest

from profiles.riders import RiderProfile
from profiles.settings import GENTLE_CAP_W, Settings
from trainer.bus.messages import SessionChoices
from trainer.errors import UserError
from trainer.history.database.database import FILE_NAME, open_database
from trainer.history.database.riders import add_rider
from trainer.station.planning.session_plan import make_plan

SAM = RiderProfile(name="Sam", ftp_w=260, foot="left", position="striker", load_cap_w=300)
ALEX = RiderProfile(name="Alex", ftp_w=120, load_cap_w=150)


@pytest.fixture
def plan(tmp_path):
    with open_database(tmp_path, create=True) as database:
        add_rider(database, SAM)
        add_rider(database, ALEX)
        add_rider(database, RiderProfile(name="Novice", load_cap_w=400))

    def plan(flags, has_bike=True, **start):
        return make_plan(Settings(data_dir=tmp_path, **flags), SessionChoices(**start), has_bike=has_bike)

    return plan


def test_a_start_beats_a_flag_which_beats_the_profile(plan):
    made = plan({"rider": "SAM", "ftp": 240, "position": "left-back"}, position="left-wing")
    chosen = made.settings
    assert (chosen.rider, chosen.foot, chosen.ftp, chosen.position) == ("Sam", "left", 240, "left-wing")
    assert (made.rider, made.is_new_rider) == (SAM, False)


@pytest.mark.parametrize(
    ("flags", "start", "cap_w"),
    [
        ({"rider": "Sam"}, {}, 300),
        ({"rider": "Sam"}, {"load_cap": 900}, 300),
        ({"rider": "Sam"}, {"load_cap": 200}, 200),
        ({"rider": "Sam", "load_cap": 400}, {"rider": "sam", "load_cap": 900}, 400),
        ({"rider": "Sam", "load_cap": 400}, {"rider": "Alex"}, 150),
        ({"load_cap": 400}, {"rider": "Alex", "load_cap": 400}, 150),
        ({"rider": "Sam", "load_cap": 100}, {"rider": "guest"}, 100),
        ({"ftp": 200}, {}, None),
    ],
)
def test_a_start_never_raises_a_cap(plan, flags, start, cap_w):
    assert plan(flags, **start).settings.load_cap == cap_w


def test_one_riders_flags_are_not_anothers(plan):
    assert plan({"rider": "Sam", "ftp": 350}, rider="Alex").settings.ftp == 120
    assert plan({"ftp": 350}, rider="Alex").settings.ftp == 120


def test_an_unknown_name_is_a_new_rider_and_a_guest_is_nobody(plan):
    made = plan({"rider": "Kim", "ftp": 180, "load_cap": 250})
    assert (made.rider, made.is_new_rider) == (RiderProfile(name="Kim", ftp_w=180, load_cap_w=250), True)
    assert plan({}).rider is plan({"rider": "Sam"}, rider=" Guest ").rider is None


@pytest.mark.parametrize(
    ("flags", "start", "cap_w"),
    [
        ({}, {}, GENTLE_CAP_W),
        ({"load_cap": 400}, {"load_cap": 900}, GENTLE_CAP_W),
        ({}, {"load_cap": 90}, 90),
        ({"rider": "Sma"}, {}, GENTLE_CAP_W),
        ({"rider": "Novice"}, {}, GENTLE_CAP_W),
        ({"ftp": 350}, {"rider": "Novice"}, GENTLE_CAP_W),
        ({"rider": "Sam", "ftp": 350}, {"rider": "guest"}, GENTLE_CAP_W),
    ],
)
def test_with_no_ftp_given_the_cap_is_gentle(plan, flags, start, cap_w):
    made = plan(flags, **start)
    assert (made.is_gentle, made.settings.load_cap) == (True, cap_w)


@pytest.mark.parametrize(
    ("flags", "start", "cap_w"),
    [({"ftp": 200}, {}, None), ({}, {"ftp": 200}, None), ({"rider": "Novice", "ftp": 200}, {}, 400)],
)
def test_any_ftp_that_is_given_lifts_the_gentle_cap(plan, flags, start, cap_w):
    made = plan(flags, **start)
    assert (made.is_gentle, made.settings.load_cap) == (False, cap_w)


def test_a_slip_in_the_name_is_pointed_out_and_is_stored_with_no_ftp(plan):
    made = plan({}, rider="Sma")
    assert (made.is_new_rider, made.did_you_mean, made.rider) == (True, "Sam", RiderProfile(name="Sma"))
    assert not made.rider.ftp_given


@pytest.mark.parametrize("name", ["a\x1b[2J", "Sam\u202e", "\u200d", "a\0"])
def test_a_start_takes_no_new_name_that_joining_would_refuse(plan, name):
    with pytest.raises(UserError, match="control or invisible"):
        plan({}, rider=name)


def test_nobody_rides_without_their_cap_because_the_store_is_damaged(plan, tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database " * 100)
    with pytest.raises(UserError, match="ride as guest"):
        plan({"rider": "Sam"})
    assert plan({}).rider is None


def test_a_workout_sets_the_length_and_only_the_stations_own_may_be_a_file(plan, tmp_path):
    file = tmp_path / "mine.zwo"
    text = '<workout_file><workout><SteadyState Duration="{}" Power="0.6"/></workout></workout_file>'
    file.write_text(text.format(90))
    chosen = plan({"workout": str(file), "minutes": 30}).settings
    assert (chosen.minutes, chosen.workout) == (1.5, "mine.zwo")
    assert plan({"workout": str(file)}, workout="None").workout is None
    assert plan({}, workout="Ramp Test").workout.is_ramp_test
    with pytest.raises(UserError, match="no workout"):
        plan({}, workout=str(file))
    file.write_text(text.format(4 * 3600))
    with pytest.raises(UserError, match="at most 180"):
        plan({"workout": str(file)})


@pytest.mark.parametrize("start", [{"mode": "outrider"}, {"workout": "recovery"}])
def test_what_needs_a_bike_is_refused_without_one(plan, start):
    with pytest.raises(UserError, match="needs a bike"):
        plan({}, has_bike=False, **start)
