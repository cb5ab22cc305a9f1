"""A head over bad Wi-Fi, beside the same head through OpenXR. The study webxr_link plays for longer."""

import pytest

from tests.rigs.scripted_heads import ThroughOpenXr, ThroughWebXr, bots_head, rated

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SEED, SECONDS = 11, 120


def test_jitter_and_stalls_change_no_rating_by_a_twentieth_and_the_game_replays():
    head = bots_head(SEED, SECONDS, skill=0.7)
    native, browser = (rated(route, head, SEED, SECONDS) for route in (ThroughOpenXr, ThroughWebXr))
    assert native.habits.keys() == browser.habits.keys() >= {"scan_rate", "scan_timing"}
    for name, habit in native.habits.items():
        assert browser.habits[name].value == pytest.approx(habit.value, rel=0.05)
    assert (browser.look_source, browser.pauses, browser.replays) == ("head", 0, True)
