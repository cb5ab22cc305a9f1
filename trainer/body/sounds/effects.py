"""The ball, boots, the whistle and the coach's tones. Each is at its level in the mix, from close by."""

import numpy as np

from trainer.body.sounds.signals import EDGE_S, Samples, at_peak, in_turn, noise, phase, swell, times

# A size 5 ball rings at the modes of the air inside it: 2.08, 3.34 and 4.51 times c / (2 pi r).
BALL_MODES_HZ = (1040, 1670, 2255)
WHISTLE_HZ = 2750
PEA_HZ = 34


def effects() -> dict[str, Samples]:
    return {
        "touch": at_peak(_impact(170, slap=0.25, ring=0.04), 0.16),
        "control": at_peak(_impact(140, slap=0.3, ring=0.03), 0.26),
        "pass": at_peak(_impact(190, slap=0.55, ring=0.1), 0.42),
        "shot": at_peak(_impact(160, slap=0.9, ring=0.2), 0.6),
        "header": at_peak(_impact(230, slap=0.3, ring=0.16), 0.34),
        "bounce": at_peak(_impact(120, slap=0.15, ring=0.1), 0.28),
        "catch": at_peak(_impact(150, slap=1.3, ring=0.03), 0.4),
        "tackle": at_peak(_scuff(0.3, 1) + 4 * _impact(110, slap=0.4, ring=0.02, seconds=0.3), 0.4),
        "net": at_peak(noise(0.5, 1200, 5000) * swell(0.5, 0.02, 0.12), 0.3),
        **{f"stride-{foot}": at_peak(_stride(foot), 0.06) for foot in (1, 2)},
        "whistle": _whistle(0.32),
        "half-time": _whistle(0.28, 0.7),
        "full-time": _whistle(0.28, 0.28, 0.9),
        # The pitch tells the side through a single loudspeaker.
        "check-left": _tune(587, 587, note_s=0.09, peak=0.3),
        "check-right": _tune(1175, 1175, note_s=0.09, peak=0.22),
        "pip": _tune(440, note_s=0.1, peak=0.25),
        "won": _tune(523, 659, 784, note_s=0.14, peak=0.28),
        "lost": _tune(262, 196, note_s=0.25, peak=0.3),
    }


def _impact(thud_hz: float, *, slap: float, ring: float, seconds: float = 0.22) -> Samples:
    """A thud that drops in pitch, the slap of leather, and the ring of the ball."""
    at_s = times(seconds)
    thud = np.sin(phase(thud_hz * (0.7 + np.exp(-at_s / 0.012)))) * swell(seconds, EDGE_S, 0.028)
    leather = noise(seconds, 400, 3500) * swell(seconds, EDGE_S / 2, 0.009)
    modes = np.sin(2 * np.pi * np.outer(BALL_MODES_HZ, at_s)).mean(axis=0) * swell(seconds, EDGE_S, 0.045)
    impact: Samples = thud + slap * leather + 2 * ring * modes
    return impact


def _scuff(seconds: float, seed: int) -> Samples:
    """Studs through grass."""
    return noise(seconds, 700, 3500, seed) * swell(seconds, seconds / 10, seconds / 4)


def _stride(seed: int) -> Samples:
    return noise(0.14, 70, 240, seed) * swell(0.14, 0.006, 0.025) + 0.25 * _scuff(0.14, seed)


def _whistle(*blasts_s: float) -> Samples:
    def blast(seconds: float) -> Samples:
        at_s = times(seconds)
        pea = np.sin(2 * np.pi * PEA_HZ * at_s + 0.5 * noise(seconds, 2, 12))
        tone = phase(WHISTLE_HZ * (1 + 0.035 * pea - 0.08 * np.exp(-at_s / 0.02)))
        breath = 0.08 * noise(seconds, 2000, 4500)
        blown: Samples = (np.sin(tone) * (1 + 0.35 * pea) + 0.08 * np.sin(2 * tone) + breath) / 1.5
        return blown * swell(seconds, 0.015, 3)

    return at_peak(in_turn(*map(blast, blasts_s), gap_s=0.12), 0.16)  # the ear is keenest at this pitch


def _tune(*notes_hz: float, note_s: float, peak: float) -> Samples:
    def note(hertz: float) -> Samples:
        turn = 2 * np.pi * hertz * times(note_s)
        return (np.sin(turn) + 0.25 * np.sin(2 * turn) + 0.12 * np.sin(3 * turn)) * swell(
            note_s, 0.005, note_s / 2
        )

    return at_peak(in_turn(*map(note, notes_hz), gap_s=0.015), peak)
