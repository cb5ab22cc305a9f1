"""The words that team-mates shout, and the syllables of a crowd."""

import numpy as np

from trainer.body.sounds.signals import Samples, at_peak, band
from trainer.body.sounds.voice import Phone, Timeline, Voice, say

TEAM_MATES = (Voice(150, size=1.02), Voice(175, size=0.96, pace=1.06), Voice(130, size=1.06, pace=0.96))

# The vowels of heed, hid, head, had, hide, hot and her.
EE = Phone((310, 2250, 2950))
IH = Phone((420, 1980, 2600))
EH = Phone((580, 1850, 2550))
AE = Phone((720, 1720, 2450))
AH = Phone((760, 1250, 2500))
AW = Phone((700, 1050, 2550))
ER = Phone((490, 1330, 1620))
M = Phone((400, 1000, 2200), voice=0.8, nose=1, damping=3)
N = Phone((400, 1500, 2550), voice=0.8, nose=1, damping=3)
T = Phone((450, 1700, 2650), voice=0, breath=0.05, hiss=0.6, damping=2)
VOWELS = (EE, IH, EH, AE, AH, AW, ER)


def _silent(phone: Phone) -> Phone:
    return phone._replace(voice=0, breath=0, hiss=0)


def _breathed(phone: Phone, breath: float = 0.22) -> Phone:
    return phone._replace(voice=0, breath=breath, nose=0.6, damping=1.5)


def _nasal(phone: Phone) -> Phone:
    return phone._replace(nose=0.4)


def _t_before(vowel: Phone) -> Timeline:
    """The tongue lets go, and the breath runs on before the voice starts."""
    burst = {0: _silent(T), 0.004: T, 0.03: T._replace(hiss=0.3)}
    return burst | {0.05: _breathed(vowel), 0.09: _breathed(vowel), 0.105: vowel}


MAN_ON: Timeline = {
    0: _silent(M),
    0.02: M,
    0.075: M,
    0.09: _nasal(Phone((620, 1450, 2300))),
    0.12: _nasal(AE),
    0.22: _nasal(AE),
    0.245: _nasal(Phone((560, 1650, 2550))),
    0.255: N,
    0.295: N,
    0.305: _nasal(Phone((600, 1400, 2550))),
    0.35: AW,
    0.47: _nasal(AW),
    0.52: _nasal(Phone((600, 1400, 2600))),
    0.535: N,
    0.6: N,
    0.66: _silent(N),
}
TIME = _t_before(AH) | {
    0.22: AH,
    0.34: _nasal(Phone((520, 1850, 2500))),
    0.37: _nasal(Phone((460, 1900, 2500))),
    0.395: _nasal(Phone((420, 1450, 2250))),
    0.405: M,
    0.49: M,
    0.56: _silent(M),
}
TURN = _t_before(Phone((500, 1450, 1850))) | {
    0.16: ER,
    0.31: ER,
    0.36: _nasal(Phone((450, 1550, 2000))),
    0.375: N,
    0.46: N,
    0.53: _silent(N),
}
HERE: Timeline = {
    0: _silent(EE),
    0.04: _breathed(EE, 0.3),
    0.09: _breathed(EE, 0.3),
    0.11: EE,
    0.22: Phone((370, 2130, 2750)),
    0.36: ER,
    0.42: ER,
    0.5: _silent(ER),
}
# Up into the stressed vowel, and down from it.
ONE_BEAT = ((0.1, 1.15), (0.19, 1.3), (0.4, 0.85), (0.56, 0.75))
TWO_BEATS = ((0, 0.95), (0.15, 1.12), (0.28, 1.08), (0.38, 1.3), (0.54, 0.85), (0.66, 0.75))
WORDS = {
    "man-on": (MAN_ON, TWO_BEATS),
    "time": (TIME, ONE_BEAT),
    "turn": (TURN, ONE_BEAT),
    "here": (HERE, ONE_BEAT),
}


def calls() -> dict[str, Samples]:
    return {
        f"{name}-{number}": _shouted(say(word, tune, voice, number))
        for name, (word, tune) in WORDS.items()
        for number, voice in enumerate(TEAM_MATES, 1)
    }


def chatter(seed: int, syllables: int = 12) -> Samples:
    """One voice, saying nothing in any language."""
    luck = np.random.default_rng(seed)
    timeline, tune, at_s = {0.0: _silent(M)}, [], 0.0
    for _ in range(syllables):
        vowel, seconds = VOWELS[luck.integers(len(VOWELS))], luck.uniform(0.15, 0.3)
        timeline |= {at_s + 0.06: vowel, at_s + seconds - 0.04: vowel, at_s + seconds: _silent(vowel)}
        tune.append((at_s, luck.uniform(0.85, 1.25)))
        at_s += seconds
    return at_peak(say(timeline, tune, Voice(luck.uniform(110, 230), luck.uniform(0.9, 1.05)), seed), 1)


def _shouted(spoken: Samples) -> Samples:
    """A raised voice is thinner and more even, which also carries it over a fan and a flywheel."""
    return at_peak(np.tanh(1.2 * at_peak(band(np.pad(spoken, (200, 0)), 200, 8000), 1)), 0.5)
