from random import Random

import numpy as np
import pytest

from tests.rigs.listening import louder_ear
from trainer.bus.messages.sound import Sound, Sounds, StartedSound
from trainer.headset.mixer import MOST_VOICES, RATE_HZ, Mixer

BLOCK = RATE_HZ // 50
CROWD = Sounds(time_s=0, background=Sound(name="crowd"))


def started(name="man-on-1", ids=(1,), **placed):
    return Sounds(time_s=0, started=[StartedSound(name=name, id=each, time_s=0, **placed) for each in ids])


def heard(sounds, yaw_deg=0, seconds=1):
    mixer = Mixer()
    mixer.yaw_deg = yaw_deg
    mixer.play(sounds)
    return mixer.mix(seconds * RATE_HZ)


@pytest.mark.parametrize(
    ("from_deg", "yaw_deg", "ear"),
    [
        (90, 0, "left"),
        (-90, 0, "right"),
        (150, 0, "left"),
        (90, 180, "right"),
        (0, 60, "right"),
        (-170, 130, "left"),
    ],
)
def test_a_call_is_louder_and_sooner_in_the_ear_on_its_side(from_deg, yaw_deg, ear):
    mixed = heard(started(from_deg=from_deg), yaw_deg)
    left, right = mixed.T
    right_is_late_by = max(range(-20, 21), key=lambda lag: np.roll(left, lag) @ right)
    assert louder_ear(mixed) == ear
    assert right_is_late_by * {"left": 1, "right": -1}[ear] > 5


def test_a_call_from_behind_is_duller_than_one_from_ahead():
    ahead, behind = (heard(started(from_deg=from_deg)) for from_deg in (0, 180))
    assert louder_ear(ahead) is louder_ear(behind) is None
    assert np.diff(behind, axis=0).std() < 0.8 * np.diff(ahead, axis=0).std()


@pytest.mark.parametrize("ear", ["left", "right"])
def test_check_stays_in_its_ear_as_the_head_turns(ear):
    assert {louder_ear(heard(started(f"check-{ear}", ear=ear), yaw_deg)) for yaw_deg in (0, 90, 180)} == {ear}


def test_a_sound_plays_once_and_the_same_however_the_device_cuts_it_up():
    mixer, luck, sounds, blocks = Mixer(), Random(1), started(from_deg=70), []
    for frames in [1, 2, 3, *(luck.randint(1, 900) for _ in range(100))]:
        mixer.play(sounds)
        blocks.append(mixer.mix(frames))
    np.testing.assert_allclose(np.concatenate(blocks)[:RATE_HZ], heard(sounds), atol=1e-6)


def test_a_fast_turn_of_the_head_does_not_click():
    mixer, blocks = Mixer(), []
    mixer.play(started("lost", from_deg=0))  # a low tone, in which a step stands out
    for mixer.yaw_deg in range(-90, 90, 15):
        blocks.append(mixer.mix(BLOCK))
    steadiest = np.abs(np.diff(heard(started("lost")), axis=0)).max()
    assert np.abs(np.diff(np.concatenate(blocks), axis=0)).max() < 1.1 * steadiest


@pytest.mark.parametrize("then", [[None], []], ids=["told", "not told"])
def test_the_crowd_fades_in_and_does_not_outlast_the_station(then):
    mixer = Mixer()
    mixer.play(CROWD)
    loudness = np.abs(mixer.mix(RATE_HZ)).max(axis=1)
    assert loudness[:20].max() < 0.001 < 0.02 < loudness.max()
    for sounds in then:
        mixer.play(sounds)
    mixer.mix(2 * RATE_HZ)
    assert not mixer.mix(BLOCK).any()


def test_an_unknown_sound_is_left_out_and_a_flood_stays_in_range():
    assert not heard(started("gong")).any()
    assert np.abs(heard(started("shot", ids=range(10 * MOST_VOICES)))).max() == 1
