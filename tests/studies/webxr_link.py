"""What a bad link does to the ratings of one scripted head.

python -m tests.studies.webxr_link GAMES SEED MINUTES
"""

import sys
from collections import defaultdict

import numpy as np

from tests.rigs.scripted_heads import JudgedOnArrival, ThroughOpenXr, ThroughWebXr, bots_head, rated

SKILLS = (0.2, 0.5, 0.8)


def main(count, first_seed, minutes):
    gaps, seconds = defaultdict(list), 60 * float(minutes)
    for seed in range(int(first_seed), int(first_seed) + int(count)):
        head = bots_head(seed, seconds, skill := SKILLS[seed % len(SKILLS)])
        native, *others = (
            rated(route, head, seed, seconds) for route in (ThroughOpenXr, ThroughWebXr, JudgedOnArrival)
        )
        print(f"Seed {seed}, skill {skill}: {others[0].pauses} pauses, replays: {others[0].replays}")
        for name, habit in native.habits.items():
            values = [each.habits[name].value for each in (native, *others)]
            print(
                f"  {name} of {habit.samples}: OpenXR, WebXR, on arrival", *(f"{each:.3f}" for each in values)
            )
            for route, value in zip(("WebXR", "on arrival"), values[1:], strict=True):
                gaps[name, route].append(100 * abs(value - habit.value) / (habit.value or 1))
    for (name, route), each in gaps.items():
        print(f"{name}, {route}: a mean of {np.mean(each):.1f}% from OpenXR, and at most {max(each):.1f}%")


if __name__ == "__main__":
    main(*sys.argv[1:])
