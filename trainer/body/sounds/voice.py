"""A formant synthesiser: a buzzing or breathing throat, heard through the resonances of a moving mouth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.body.sounds.signals import RATE_HZ, Samples, at_rms, noise, times

HOP, RING = 64, 1024  # samples between two shapes of the mouth, and those over which each one rings
OVERSAMPLED = 4  # the folds close too sharply for the samples' rate
OPEN_SHARE = 0.5  # of each cycle of the folds
BREATHINESS = 0.04
HIGHER_FORMANTS_HZ = range(3500, 10000, 1000)  # those of a plain tube, 17.5 cm long
NOSE_HZ, NOSE_OPEN_HZ = 270, 450  # its resonance, and the dip that cancels it until the nose opens


class Phone(NamedTuple):
    """A sound of speech, as it is while it is held."""

    formants_hz: tuple[int, int, int]
    voice: float = 1
    breath: float = 0
    hiss: float = 0  # at the teeth
    nose: float = 0  # how far it is open, 0-1
    damping: float = 1  # of the second and third formants


class Voice(NamedTuple):
    pitch_hz: float
    size: float = 1  # of the mouth and throat
    pace: float = 1


Timeline = dict[float, Phone]  # by the second; the mouth glides from each to the next


def say(timeline: Timeline, tune: Sequence[tuple[float, float]], voice: Voice, seed: int = 0) -> Samples:
    """`tune` is seconds, and the pitch then as a multiple of the voice's own."""
    keys_s = [at_s / voice.pace for at_s in timeline]
    seconds, phones = keys_s[-1], timeline.values()
    at_s = times(seconds)
    voiced, breath, hiss = (
        np.interp(at_s, keys_s, [getattr(phone, source) for phone in phones])
        for source in ("voice", "breath", "hiss")
    )
    tune_s, multiples = np.transpose(tune)
    waver = 1 + 0.008 * noise(seconds, 4, 40, seed)
    folds = _folds(voice.pitch_hz * np.interp(at_s, tune_s / voice.pace, multiples) * waver)
    throat = voiced * folds + (breath + BREATHINESS * voiced) * noise(seconds, 300, 2500, seed + 1)
    shapes = np.transpose([(*phone.formants_hz, phone.nose, phone.damping) for phone in phones])
    moving = [np.interp(at_s[::HOP], keys_s, each)[:, None] for each in shapes]
    spoken = at_rms(_filtered(throat, _mouth(moving[:3], *moving[3:], size=voice.size)), 1)
    spoken[: len(at_s)] += hiss * noise(seconds, 3600, 6500, seed + 2)
    return spoken


def _folds(pitch_hz: Samples) -> Samples:
    """How fast the air through them changes, which is what the lips pass on."""
    opened = np.cumsum(np.repeat(pitch_hz, OVERSAMPLED)) / (OVERSAMPLED * RATE_HZ) % 1 / OPEN_SHARE
    change = np.where(opened < 1, 2 * opened - 3 * opened**2, 0)
    return at_rms(change.reshape(-1, OVERSAMPLED).mean(axis=1), 1)


def _mouth(
    formants_hz: Sequence[Samples], nose: Samples, damping: Samples, *, size: float
) -> NDArray[np.complex128]:
    """Its response by frequency, with a row for each hop."""
    widths_hz = 80 + 70 * nose, 100 * damping, 140 * damping
    response = _resonance(NOSE_HZ, 100) / _resonance(NOSE_HZ + nose * (NOSE_OPEN_HZ - NOSE_HZ), 100)
    for hertz, width_hz in zip(formants_hz, widths_hz, strict=True):
        response *= _resonance(hertz / size, width_hz)
    for higher_hz in HIGHER_FORMANTS_HZ:
        response *= _resonance(higher_hz / size, higher_hz**2 / 50000)
    return response


def _resonance(hertz: float | Samples, width_hz: float | Samples) -> NDArray[np.complex128]:
    """Two poles, with a gain of 1 at 0 Hz."""
    radius, delay = np.exp(-np.pi * width_hz / RATE_HZ), np.exp(-2j * np.pi * np.fft.rfftfreq(RING))
    first, second = -2 * radius * np.cos(2 * np.pi * hertz / RATE_HZ), radius**2
    response: NDArray[np.complex128] = (1 + first + second) / (1 + first * delay + second * delay**2)
    return response


def _filtered(source: Samples, responses: NDArray[np.complex128]) -> Samples:
    """Overlapping slices, each through its own response. It is longer by the last one's ring."""
    padded, window = np.pad(source, (0, 2 * HOP)), np.hanning(2 * HOP + 1)[:-1]
    rung = np.zeros(len(source) + RING)
    for hop, response in enumerate(responses):
        at = hop * HOP
        rung[at : at + RING] += np.fft.irfft(np.fft.rfft(padded[at : at + 2 * HOP] * window, RING) * response)
    return rung
