"""The tick's CPU time early and late in a stored ride: python -m tests.benchmarks.long_ride [MINUTES]

On a virtual clock, in 11v11 Outrider with no headset. The default 180 minutes take about two.
"""

import gc
import sys
import tempfile
import time

from sim.codes import DT, TICKS_PER_S
from tests.rigs.station import pedalled
from trainer.app.bench.figures import Baseline, Figure, Result, at_most, p99
from trainer.app.bench.table import as_table

SPELL_MINUTES = 5


def minute_ms(rig):
    ticks_ms = []
    for _ in range(60 * TICKS_PER_S):
        began_s = time.thread_time()
        rig.play(DT)
        ticks_ms.append(1000 * (time.thread_time() - began_s))
        rig.sent.clear()
        rig.order.clear()
    return ticks_ms


def measure(folder, minutes):
    rig, _ = pedalled(
        190, data_dir=folder, mode="outrider", format="11v11", minutes=180, rider="Sam", ftp=200
    )
    rig.command("start")
    gc.freeze()  # as the daemon does once the engine has loaded
    played = [minute_ms(rig) for _ in range(minutes)]
    rig.close()
    early, late = (
        [tick_ms for minute in spell for tick_ms in minute]
        for spell in (played[:SPELL_MINUTES], played[-SPELL_MINUTES:])
    )
    first = f"in the first {SPELL_MINUTES}"
    return [
        Figure(
            f"p99, to minute {minutes}",
            p99(late),
            "ms",
            Baseline(first, p99(early)),
            at_most(1.5 * p99(early)),
        ),
        Figure("Worst", max(late), "ms", Baseline(first, max(early)), at_most(1000 * DT)),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(as_table([Result("long_ride", measure(scratch, int(sys.argv[1]) if sys.argv[1:] else 180))]))
