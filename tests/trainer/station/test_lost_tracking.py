from math import inf, nan

import pytest

from devices.headset.interface import Controller, HeadsetState, Ray
from tests.rigs.station import HeldHeadset, pedalled
from trainer.station.session.auto_pause import HEADSET_AWAY, STEADY_S

pytestmark = pytest.mark.engine

SPOILT = [
    HeadsetState(nan),
    HeadsetState(0, inf),
    HeadsetState(left=Controller(stick_x=nan)),
    HeadsetState(right=Controller(aim=Ray((0, 0, 0), (nan, 0, 0)))),
]


@pytest.mark.parametrize("state", SPOILT)
def test_a_pose_that_is_not_a_number_pauses_play_until_a_sound_one_comes(state):
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset)
    assert rig.command("start").ok
    rig.play(0.1)
    headset.worn = state
    rig.play(0.1)
    assert (rig.newest("session").pause_reason, bike.load) == (HEADSET_AWAY, None)
    headset.worn = HeadsetState()
    rig.play(0.1)
    assert rig.newest("session").phase == "playing"


def test_a_headset_that_keeps_dropping_out_must_hold_steady_before_play_goes_on():
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset)
    assert rig.command("start").ok
    rig.play(0.1)

    def plays_after_a_dropout():
        headset.worn = None
        rig.play(0.2)
        headset.worn = HeadsetState()
        rig.play(0.8)
        return rig.newest("session").phase == "playing"

    assert [plays_after_a_dropout() for _ in range(6)] == [True] + [False] * 5
    assert bike.load is None
    rig.play(2 * STEADY_S)
    assert rig.newest("session").phase == "playing"
    assert plays_after_a_dropout()


def test_a_headset_that_is_shut_out_by_the_start_itself_pauses_it():
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(headset=headset)
    rig.send("start")
    rig.play_until(lambda: rig.station.session, limit_s=1)
    headset.worn = None
    rig.play(1)
    assert (rig.newest("session").pause_reason, bike.load) == (HEADSET_AWAY, None)
