"""Writes each sound as NAME.wav, and their names as index.json: python -m trainer.body.sounds FOLDER"""

import json
import sys
import wave
from pathlib import Path

import numpy as np

from trainer.body.sounds.crowd import crowd
from trainer.body.sounds.effects import effects
from trainer.body.sounds.signals import RATE_HZ
from trainer.body.sounds.speech import calls


def write_sounds(folder: Path) -> None:
    sounds = effects() | calls() | crowd()
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(samples.ndim)
            file.setsampwidth(2)
            file.setframerate(RATE_HZ)
            file.writeframes(np.round(32767 * samples).astype(np.int16).tobytes())
    (folder / "index.json").write_text(json.dumps(list(sounds)), encoding="utf-8")


if __name__ == "__main__":
    write_sounds(Path(sys.argv[1]))
