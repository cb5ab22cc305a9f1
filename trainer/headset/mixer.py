"""Mixes the station's sounds for two ears, as the page's `SoundPlayer` does with WebAudio."""

import math
import wave
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trainer.body.samples import SAMPLES
from trainer.bus.messages.sound import Sound, Sounds

Floats = NDArray[np.float32]

RATE_HZ = 22050  # the samples'
MOST_VOICES = 24
LEFTWARDS = {"left": 1, "right": -1}
HEAD_S = 0.00066  # how much later the far ear hears a sound from the side
SHADOW_S = 0.0005  # a head dulls a sound about as an average over this long does
FAR_EAR, OTHER_EAR = 0.4, 0.15  # the share that gets round a head, and that of a sound meant for one ear
BEHIND = 0.6  # how much of the full dulling tells behind from ahead
BACKGROUND_EASE_S = 0.25
BACKGROUND_LASTS_S = 1.0
EARS = np.array([1, -1])  # how far left each is


@dataclass(eq=False)
class _Voice:
    sound: Sound
    played: int = 0  # frames
    shares: NDArray[np.float64] | None = None  # as the last block ended


class Mixer:
    """`mix` may run on a thread of its own. Nothing here waits for it."""

    def __init__(self, folder: Path = SAMPLES) -> None:
        self.yaw_deg = 0.0  # of the nose on the pitch, from +x
        self._samples = {path.stem: _read(path) for path in folder.glob("*.wav")}
        self._known: set[int] = set()
        self._starting: deque[Sound] = deque(maxlen=MOST_VOICES)
        self._voices: deque[_Voice] = deque(maxlen=MOST_VOICES)
        self._background: tuple[Sound | None, int] = None, 0  # and the frame at which it lapses
        self._loop_gains: dict[str, float] = {}
        self._frame = 0

    def play(self, sounds: Sounds | None) -> None:
        """Call with every scene's."""
        started = sounds.started if sounds else []
        self._starting += (each for each in started if each.id not in self._known)
        self._known = {each.id for each in started}
        lapses = self._frame + round(BACKGROUND_LASTS_S * RATE_HZ)
        self._background = sounds.background if sounds else None, lapses

    def mix(self, frames: int) -> Floats:
        """With a column for each ear, the left first."""
        while self._starting:
            if (sound := self._starting.popleft()).name in self._samples:
                self._voices.append(_Voice(sound))
        mixed = self._loops(frames)
        for voice in list(self._voices):
            mixed += self._next_of(voice, frames)
        self._frame += frames
        return np.clip(mixed, -1, 1)

    def _next_of(self, voice: _Voice, frames: int) -> NDArray[np.float64]:
        sound, samples = voice.sound, self._samples[voice.sound.name]
        at = voice.played + np.arange(frames)
        voice.played += frames
        if voice.played >= len(samples):
            self._voices.remove(voice)
        shares = _at_the_ears(sound, self.yaw_deg)
        before, voice.shares = shares if voice.shares is None else voice.shares, shares
        # A head may turn 10 degrees in a block, and a step in any of these would click.
        gain, late, dull = before[:, None] + (shares - before)[:, None] * np.linspace(0, 1, frames)[:, None]
        heard = np.empty((frames, 2))
        for ear in (0, 1):
            clear, dulled = (_between(samples[:, ear, kind], at - late[:, ear]) for kind in (0, 1))
            heard[:, ear] = gain[:, ear] * (clear + dull[:, ear] * (dulled - clear))
        return heard

    def _loops(self, frames: int) -> Floats:
        mixed, (wanted, lapses) = np.zeros((frames, 2), np.float32), self._background
        goals = {wanted.name: wanted.gain} if wanted and self._frame < lapses else {}
        easing = np.exp(-np.arange(1, frames + 1) / (BACKGROUND_EASE_S * RATE_HZ))
        for name in (self._loop_gains.keys() | goals.keys()) & self._samples.keys():
            goal = goals.get(name, 0)
            gains = goal + (self._loop_gains.pop(name, 0) - goal) * easing
            loop = self._samples[name][:, :, 0]
            mixed += gains[:, None] * loop[(self._frame + np.arange(frames)) % len(loop)]
            if goal or gains[-1] > 0.001:
                self._loop_gains[name] = gains[-1]
        return mixed


def _at_the_ears(sound: Sound, yaw_deg: float) -> NDArray[np.float64]:
    """For each ear: its gain, how many frames late it hears, and how dulled, 0-1."""
    if sound.from_deg is None:
        gains = np.where(LEFTWARDS[sound.ear] == EARS, 1, OTHER_EAR) if sound.ear else np.ones(2)
        return np.array([sound.gain * gains, np.zeros(2), np.zeros(2)])
    left_rad = math.radians(sound.from_deg - yaw_deg)
    away = np.maximum(-EARS * math.sin(left_rad), 0)
    dull = np.maximum(away, -BEHIND * math.cos(left_rad))
    return np.array([sound.gain * (1 - (1 - FAR_EAR) * away), HEAD_S * RATE_HZ * away, dull])


def _between(samples: Floats, at: NDArray[np.float64]) -> NDArray[np.float64]:
    first, last = max(int(at.min()), 0), min(max(int(at.max()), 0) + 2, len(samples))
    return np.interp(at, np.arange(first, last), samples[first:last], left=0, right=0)


def _read(path: Path) -> Floats:
    """By frame and ear, as it is and then dulled."""
    with wave.open(str(path)) as file:
        channels = np.frombuffer(file.readframes(-1), np.int16).reshape(-1, file.getnchannels()) / 32768
    window = np.full(size := round(SHADOW_S * RATE_HZ), 1 / size)
    ears = [(ear, np.convolve(ear, window, "same")) for ear in (channels[:, 0], channels[:, -1])]
    return np.array(ears, np.float32).transpose(2, 0, 1)
