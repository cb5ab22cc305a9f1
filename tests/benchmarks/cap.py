"""How long the power stays over the cap, and how steady it is afterwards, on the simulated brake.

Run: python -m tests.benchmarks.cap [WOBBLE [LAG_S]]
"""

import asyncio
import sys
import time
from itertools import product

from devices.bike.interface import Load
from tests.rigs.controlled_ride import ride_on
from tests.rigs.ridden_trainer import ridden
from tests.rigs.skipping_clock import on_a_skipping_clock

CASES = [
    *(("ftms", mode) for mode in ("slope", "resistance", "erg")),
    *((model, "auto") for model in ("fe-c", "wahoo", "no erg", "slope only", "16 levels")),
]
SPEEDS_KMH, CAPS_W = (28, 35, 45), (80, 150, 300)
DELAYS_S = (None, 0.1, 0.6)  # None is at speed from the start. Otherwise it follows a report by so long.


@on_a_skipping_clock
async def ride(model, mode, kmh, cap_w, delay_s, wobble, lag_s):
    machine, load = ridden(model), Load(cap_w, cap_w=cap_w)
    machine.wobble, machine.lag_s = wobble, lag_s
    machine.ride_at(kmh if delay_s is None else 22)
    async with ride_on(machine, mode) as riding:
        if delay_s:
            await riding.at(load, 6 + delay_s)
            machine.ride_at(kmh)
        await riding.at(load, 15)
        settled_s = time.monotonic()
        await asyncio.sleep(25)
        shares = [watts / cap_w for _, watts, _ in machine.since(settled_s)]
        returns = machine.excesses(cap_w, settled_s) + machine.mode_changes(settled_s)
        await riding.at(None, 3)
        return machine.longest_excess_s(cap_w), min(shares), max(shares), returns, machine.true_w


def main(wobble=0.0, lag_s=0.0):
    print("trainer, mode: longest excess; settled share of the cap; later excesses or changes of mode; light")
    for model, mode in CASES:
        runs = [ride(model, mode, *case, wobble, lag_s) for case in product(SPEEDS_KMH, CAPS_W, DELAYS_S)]
        excess_s, lowest, highest, returns, light_w = zip(*runs, strict=True)
        print(
            f"{model}, {mode}: {max(excess_s):.1f} s; {min(lowest):.0%} to {max(highest):.0%}; "
            f"{sum(returns)}; {max(light_w):.0f} W"
        )


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
