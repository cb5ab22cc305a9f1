"""A trainer whose rider holds a cadence whatever it takes, so that its power is its brake's."""

import asyncio
import random
import time
from itertools import pairwise

from devices.bike.codecs.features import LevelRange, Target
from tests.rigs.controlled_ride import FE_C, FTMS, WAHOO, WatchedMachine, trainer

LOOK_EVERY_S = 0.05
MODELS = {
    "ftms": (FTMS, {}),
    "fe-c": (FE_C, {}),
    "wahoo": (WAHOO, {}),
    "no erg": (FTMS, {"targets": (Target.RESISTANCE, Target.SIMULATION)}),
    "slope only": (FTMS, {"targets": (Target.SIMULATION,)}),
    "16 levels": (
        FTMS,
        {"targets": (Target.RESISTANCE,), "levels": LevelRange(min_level=1, max_level=16, step_level=1)},
    ),
}


class RiddenTrainer(WatchedMachine):
    """`trace` has the time, the true watts and the brake's mode, twenty times a second."""

    def __post_init__(self):
        super().__post_init__()
        self.rpm, self.trace = 85, []
        self.wobble, self.lag_s, self.true_over_set, self.reads = 0, 0, 1, 1
        self._luck = random.Random(1)

    @property
    def true_w(self):
        return self.true_over_set * self.brake.load_w(self.rpm)

    def ride_at(self, kmh, rpm=85):
        """On a level, the brake is that much stronger than the model's instead."""
        self.rpm, self.brake.metres_a_turn = rpm, kmh / 3.6 * 60 / rpm
        self.brake.full_w = 600 * kmh / 25 * 85 / rpm

    def since(self, start_s):
        return [look for look in self.trace if look[0] >= start_s]

    def longest_excess_s(self, cap_w, start_s=0):
        longest_s, began_s = 0, None
        for now_s, watts, _ in self.since(start_s):
            began_s = (began_s or now_s) if watts > 1.05 * cap_w else None
            longest_s = max(longest_s, now_s - (began_s or now_s))
        return longest_s

    def excesses(self, cap_w, start_s=0):
        return sum(a[1] <= 1.05 * cap_w < b[1] for a, b in pairwise(self.since(start_s)))

    def mode_changes(self, start_s):
        return sum(a[2] != b[2] for a, b in pairwise(self.since(start_s)))

    def _measurements(self):
        back = min(round(self.lag_s / LOOK_EVERY_S) + 1, len(self.trace))
        watts = self.trace[-back][1] * self.reads * (1 + self._luck.uniform(-self.wobble, self.wobble))
        self.pedal(round(watts), self.rpm)
        mode, self.brake.mode = self.brake.mode, None  # Or ERG would report its target.
        try:
            return super()._measurements()
        finally:
            self.brake.mode = mode

    async def run(self):
        async def look():
            while True:
                self.trace.append((time.monotonic(), self.true_w, self.brake.mode))
                await asyncio.sleep(LOOK_EVERY_S)

        await asyncio.gather(look(), super().run())


def ridden(model="ftms"):
    services, firmware = MODELS[model]
    return trainer(services, RiddenTrainer, **firmware)
