import pytest

from trainer.station.inputs.remote import LAPSE_S, RemoteControls


def test_controls_lapse_unless_refreshed():
    remote = RemoteControls()
    assert remote.take(0) is None
    remote.on_input(b'{"move": {"forward": 1}}', 10)
    assert remote.take(10 + LAPSE_S - 0.01).move.forward == 1
    assert remote.take(10 + LAPSE_S + 0.01) is None


def test_two_taps_within_a_tick_are_two_presses_with_the_newest_stick():
    remote = RemoteControls()
    for payload in (b'{"pass": true}', b"{}", b'{"pass": true}', b'{"move": {"left": 1}}'):
        remote.on_input(payload, 0)
    ticks = [remote.take(0) for _ in range(5)]
    assert [controls.pass_ for controls in ticks] == [True, False, True, False, False]
    assert {controls.move.left for controls in ticks} == {1}


def test_a_flick_or_a_glance_within_a_tick_gets_a_tick_and_a_pass_keeps_its_aim():
    remote = RemoteControls()
    for payload in (b'{"move": {"left": 1}}', b'{"glance": "left"}', b'{"move": {"left": -1}, "pass": true}'):
        remote.on_input(payload, 0)
        remote.on_input(b"{}", 0)
    ticks = [(each.move.left, each.glance, each.pass_) for each in (remote.take(0) for _ in range(4))]
    assert ticks == [(1, None, False), (0, "left", False), (-1, None, True), (0, None, False)]
    remote.on_input(b'{"move": {"left": 1}}', 0)
    assert remote.take(0).move.left == 1
    remote.on_input(b"{}", 0)
    assert remote.take(0).move.left == 0


def test_a_tap_that_lapsed_is_not_played_later():
    remote = RemoteControls()
    remote.on_input(b'{"shoot": true}', 0)
    remote.on_input(b"{}", 0)
    assert remote.take(5) is None
    remote.on_input(b"{}", 6)
    assert not remote.take(6).shoot


@pytest.mark.parametrize(
    "payload", [b"", b"[]", b"\xff", b'{"move": {"left": 2}}', b'{"look_deg": NaN}', b'{"jump": true}']
)
def test_unreadable_input_changes_nothing_and_is_reported_once(payload, caplog):
    remote = RemoteControls()
    remote.on_input(payload, 0)
    remote.on_input(payload, 0)
    assert remote.take(0) is None
    assert len(caplog.records) == 1
