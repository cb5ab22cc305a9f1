"""A name that its rider has given up or hidden is not shown, and is not ridden under."""

import pytest

from tests.rigs.gym import gym_station
from tests.rigs.history import sessions
from tests.rigs.riders import change_profile, join, rider_command, wait
from tests.rigs.station import pedalled
from trainer.station.planning.offer import OFFER_EVERY_S
from trainer.station.rider_check import CHECK_EVERY_S

pytestmark = pytest.mark.engine


@pytest.fixture
def rig(tmp_path):
    for name in ("Sam", "Kim"):
        join(tmp_path, name=name, ftp_w=250)
    rig = pedalled(data_dir=tmp_path)[0]
    yield rig
    rig.close()


def test_a_part_begun_just_after_a_rename_does_not_bring_the_old_name_back(rig, tmp_path):
    assert rig.command("start", rider="Sam", programme="quick").ok
    rider_command(tmp_path, "set", "Sam", "--name", "Samira")
    for _ in range(2):
        assert rig.command("skip").ok
        assert rig.command("skip").ok
        wait(rig, CHECK_EVERY_S)
    rig.close()
    assert [each.rider for each in sessions(tmp_path)] == ["Samira"] * 3


def test_the_next_session_follows_a_rename_in_the_middle_of_this_one(rig, tmp_path):
    assert rig.command("sign_in", rider="Sam").ok
    assert rig.command("start").ok
    rider_command(tmp_path, "set", "Sam", "--name", "Samira")
    wait(rig, CHECK_EVERY_S)
    assert rig.newest("next").settings.rider == "Samira"


def test_a_rider_deleted_during_somebody_elses_ride_leaves_the_status(rig, tmp_path):
    assert rig.command("start", rider="Kim").ok
    assert rig.newest("status").offer.riders == ["Kim", "Sam"]
    rider_command(tmp_path, "delete", "Sam", "--yes")
    wait(rig, OFFER_EVERY_S)
    assert (rig.station.phase, rig.newest("status").offer.riders) == ("playing", ["Kim"])


@pytest.mark.parametrize(("is_private", "shown"), [(True, None), (False, "Sam")])
def test_a_station_that_was_cut_off_names_its_rider_only_once_it_has_asked(tmp_path, is_private, shown):
    join(tmp_path / "kiosk", name="Sam")
    here, there = (gym_station(tmp_path / each, tmp_path / "kiosk", each) for each in ("bike-1", "bike-2"))
    assert here.command("start", rider="Sam").ok
    here.records.on_cut_off()
    here.records.on_kiosk(False)
    assert there.command("sign_in", rider="Sam").ok
    change_profile(there, private=is_private)
    wait(here, CHECK_EVERY_S)
    assert here.newest("session").settings.rider is None  # which it says again as soon as it is back
    here.records.on_kiosk(True)
    wait(here, CHECK_EVERY_S)
    assert here.newest("session").settings.rider == shown
    here.close()
