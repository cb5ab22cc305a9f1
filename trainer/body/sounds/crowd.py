"""A small ground's crowd, in stereo: its murmur, which loops, and what it makes of a shot or a goal."""

from collections.abc import Callable

import numpy as np

from trainer.body.sounds.signals import Samples, at_rms, band, noise, phase, swell, times
from trainer.body.sounds.speech import chatter

LOOP_S = 14
TALKERS = 90  # to an ear
SINGERS = 40
VOICES = 24
AH, OH, OO = (750, 1250), (520, 900), (360, 780)  # the first two formants


def crowd() -> dict[str, Samples]:
    talk = [chatter(seed) for seed in range(VOICES)]
    return {
        "crowd": _stereo(lambda seed: _murmur(talk, seed), 0.016),
        "cheer": _stereo(lambda seed: _vowel(AH, (300, 360, 310), 4.0, seed) * swell(4.0, 0.35, 2.2), 0.06),
        "gasp": _stereo(lambda seed: _vowel(OO, (230, 310, 190), 1.7, seed) * swell(1.7, 0.25, 0.8), 0.04),
        "groan": _stereo(lambda seed: _vowel(OH, (230, 180, 130), 2.2, seed) * swell(2.2, 0.25, 1.0), 0.035),
    }


def _stereo(ear: Callable[[int], Samples], rms: float) -> Samples:
    """Each ear has its own people, so the crowd is all round and hides no direction."""
    return np.stack([at_rms(ear(seed), rms) for seed in (1, 2)], axis=1)


def _murmur(talk: list[Samples], seed: int) -> Samples:
    luck, at_s = np.random.default_rng(seed), times(LOOP_S)
    babble = 0 * at_s
    for index in range(TALKERS):
        words = talk[index % len(talk)]
        faster = np.interp(np.arange(0, len(words), luck.uniform(0.85, 1.2)), np.arange(len(words)), words)
        start = round((index + luck.random()) * len(at_s) / TALKERS)
        babble[(start + np.arange(len(faster))) % len(at_s)] += faster * luck.uniform(0.4, 1)
    # The echo of the stands leaves no word to be taken for a call.
    echo = luck.normal(size=len(at_s)) * np.exp(-at_s / 0.25)
    return band(np.fft.irfft(np.fft.rfft(babble) * np.fft.rfft(echo), len(at_s)), 220, 1500)


def _vowel(formants_hz: tuple[int, int], tune_hz: tuple[int, int, int], seconds: float, seed: int) -> Samples:
    """Many throats, each at its own pitch."""
    luck, at_s = np.random.default_rng(seed), times(seconds)
    throats = 0.8 * noise(seconds, 300, 4000, seed)
    for _ in range(SINGERS):
        tune = np.interp(at_s, (0, luck.uniform(0.15, 0.4) * seconds, seconds), tune_hz)
        waver = 1 + 0.02 * np.sin(2 * np.pi * luck.uniform(3, 7) * at_s + luck.uniform(0, 6))
        throats += phase(tune * waver * luck.lognormal(0, 0.22)) / np.pi % 2 - 1
    first, second = (band(band(throats, 0.85 * hz, 1.15 * hz), 0.5 * hz, 3 * hz) for hz in formants_hz)
    return first + 0.8 * second + 0.1 * band(throats, 2200, 3200)
