"""What the sounds are made of. All noise is seeded, so each build gives the same samples."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE_HZ = 22050
EDGE_S = 0.002  # a sound that starts or stops any quicker clicks


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def phase(hertz: Samples) -> Samples:
    """Of a tone whose pitch moves."""
    return 2 * np.pi * np.cumsum(hertz) / RATE_HZ


def band(samples: Samples, low_hz: float, high_hz: float) -> Samples:
    """It falls 12 dB an octave outside the band. The ends wrap round, so a loop stays a loop."""
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE_HZ) + 1e-6
    response = ((1 + (low_hz / hertz) ** 4) * (1 + (hertz / high_hz) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(samples) * response, len(samples))


def noise(seconds: float, low_hz: float, high_hz: float, seed: int = 0) -> Samples:
    """With an RMS of 1."""
    return at_rms(band(np.random.default_rng(seed).normal(size=len(times(seconds))), low_hz, high_hz), 1)


def swell(seconds: float, rise_s: float, decay_s: float) -> Samples:
    """An envelope that rises, dies away, and ends at 0."""
    at_s = times(seconds)
    rise, end = np.minimum(at_s / rise_s, 1), np.minimum((seconds - at_s) / (seconds / 5), 1)
    envelope: Samples = rise * np.exp(-np.maximum(at_s - rise_s, 0) / decay_s) * end
    return envelope


def in_turn(*parts: Samples, gap_s: float) -> Samples:
    gap = 0 * times(gap_s)
    return np.concatenate([each for part in parts for each in (gap, part)][1:])


def at_peak(samples: Samples, peak: float) -> Samples:
    return samples * (peak / float(np.abs(samples).max()))


def at_rms(samples: Samples, rms: float) -> Samples:
    return samples * (rms / float(np.sqrt(np.mean(samples**2))))
