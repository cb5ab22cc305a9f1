"""How often each sound plays, how loud the mix is, and how true the calls are.

python -m tests.studies.sounds GAMES SEED [MODE]
"""

import sys
from collections import Counter

import numpy as np

from tests.rigs.listening import heard_in
from tests.rigs.sighted_riders import Watcher
from trainer.coach.picture import MAN_ON_M, TIME_M
from trainer.headset.mixer import RATE_HZ, Mixer

MIDWAY_M = (MAN_ON_M + TIME_M) / 2


def mixed(messages):
    """Through the headset's mixer, a second to a row."""
    mixer, blocks, frames = Mixer(), [], 0
    for sounds in messages:
        if (due := round((sounds.time_s - messages[0].time_s) * RATE_HZ) - frames) > 0:
            blocks.append(mixer.mix(due))
            frames += due
        mixer.play(sounds)
    return np.concatenate(blocks)[: frames - frames % RATE_HZ].reshape(-1, 2 * RATE_HZ)


def main(count, first_seed, mode="match"):
    names, rooms_m, seconds = Counter(), {}, []
    for seed in range(int(first_seed), int(first_seed) + int(count)):
        heard = heard_in(Watcher(seed, steers=mode == "match"), seed, mode=mode)
        names.update(sound.name.rstrip("-123") for sound in heard.sounds)
        names["questions"] += len(heard.game.questions)
        seconds.append(mixed(heard.messages))
        for call in heard.calls:
            rooms_m.setdefault(call.text, []).append((call.room_m, call.ahead_s))
    seconds = np.concatenate(seconds)
    levels = 10 * np.log10(np.mean(seconds**2, axis=1))
    print("A game:", ", ".join(f"{name} {times / int(count):.1f}" for name, times in names.most_common()))
    print(f"Peak {np.abs(seconds).max():.2f}. Seconds: median {np.median(levels):.0f} dBFS", end=", ")
    print(f"95th percentile {np.percentile(levels, 95):.0f}, loudest {levels.max():.0f}")
    for text, calls in rooms_m.items():
        if met := [call for call in calls if call[0] is not None]:
            room_m, ahead_s = np.transpose(met)
            print(text, f"{len(met)} received, with {room_m.min():.1f} to {room_m.max():.1f} m", end=", ")
            print(f"{np.sum((room_m < MIDWAY_M) == (text == 'Man on!'))} true", end=", ")
            print(f"a median of {np.median(ahead_s):.1f} s after the call")


if __name__ == "__main__":
    main(*sys.argv[1:])
