"""The tick's CPU time early and late in a stored ride: python -m tests.benchmarks.long_ride [MINUTES]

On a scripted station, in 11v11 Outrider. The default 180 minutes take about four.
"""

import gc
import sys
import tempfile
import time

from profiles.settings import Settings
from sim.codes import DT, TICKS_PER_S
from trainer.app.bench.figures import Baseline, Figure, Result, at_most, p99
from trainer.app.bench.rigs.steady_rider import TICK
from trainer.app.bench.table import as_table
from trainer.app.script.station import ScriptedStation

SPELL_MINUTES = 5


def tick_ms(station):
    began_s = time.thread_time()
    station.play(TICK)
    return 1000 * (time.thread_time() - began_s)


def measure(folder, minutes):
    settings = Settings(
        seed=1, data_dir=folder, mode="outrider", format="11v11", minutes=180, rider="Sam", ftp=200
    )
    with ScriptedStation(settings) as station:
        station.start()
        station.play(TICK)  # which loads the engine
        gc.freeze()  # as the daemon does once the engine has loaded
        played = [tick_ms(station) for _ in range(minutes * 60 * TICKS_PER_S)]
    spell = SPELL_MINUTES * 60 * TICKS_PER_S
    early, late = played[:spell], played[-spell:]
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
