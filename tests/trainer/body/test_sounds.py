"""The samples that the build made. Nobody can listen here, so these are what a meter shows."""

import json
import wave

import numpy as np
import pytest

from trainer.body.samples import SAMPLES
from trainer.body.sounds.signals import RATE_HZ, band
from trainer.body.sounds.speech import WORDS
from trainer.modes.football.sounds import FAINTEST_SHARE, QUIETEST_CALL

NAMES = json.loads((SAMPLES / "index.json").read_text(encoding="utf-8"))
CALLS = [name for name in NAMES if name.rpartition("-")[0] in WORDS]


def left_of(name):
    with wave.open(str(SAMPLES / f"{name}.wav")) as file:
        assert file.getframerate() == RATE_HZ
        return np.frombuffer(file.readframes(-1), np.int16)[:: file.getnchannels()] / 32768


def speech_db(samples):
    return 10 * np.log10(np.mean(band(samples, 300, 4000) ** 2))


def test_each_sound_leaves_headroom_and_starts_and_ends_without_a_click():
    for name in set(NAMES) - {"crowd"}:
        samples = left_of(name)
        assert 0.05 < np.abs(samples).max() <= 0.6, name
        assert max(abs(samples[0]), abs(samples[-1]), abs(samples.mean())) < 0.005, name


def test_the_crowd_loops_without_a_seam_or_a_lull():
    crowd = left_of("crowd")
    assert abs(crowd[0] - crowd[-1]) < 3 * np.diff(crowd).std()
    assert np.ptp([speech_db(second) for second in crowd.reshape(-1, RATE_HZ)]) < 4


@pytest.mark.parametrize(("gain", "above_db"), [(QUIETEST_CALL, 10), (QUIETEST_CALL * FAINTEST_SHARE, 3)])
def test_the_furthest_call_stands_above_the_loudest_murmur(gain, above_db):
    assert len(CALLS) == 12
    assert min(speech_db(gain * left_of(name)) for name in CALLS) > speech_db(left_of("crowd")) + above_db
