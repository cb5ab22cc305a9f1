from devices.headset.interface import Buzz, Controller, Hand, HeadsetState
from devices.headset.simulated import MAX_KEPT_BUZZES, SimulatedHeadset


def test_it_holds_what_it_was_told_to_play():
    headset = SimulatedHeadset()
    glance = HeadsetState(head_yaw_deg=80, left=Controller(stick_y=1))
    headset.play(glance)
    assert headset.state(0) == headset.state(60) == glance


def test_buzzes_are_taken_once_and_only_the_newest_are_kept():
    headset = SimulatedHeadset()
    buzzes = [Buzz(Hand.LEFT, 1, seconds) for seconds in range(MAX_KEPT_BUZZES + 5)]
    for buzz in buzzes:
        headset.buzz(buzz)
    assert headset.take_buzzes() == buzzes[5:]
    assert headset.take_buzzes() == []


def test_recentring_takes_forward_from_where_the_head_is():
    headset = SimulatedHeadset()
    headset.play(HeadsetState(head_yaw_deg=120))
    headset.recentre()
    assert headset.state(0).head_yaw_deg == 0
    headset.play(HeadsetState(head_yaw_deg=-150))
    assert headset.state(0).head_yaw_deg == 90
