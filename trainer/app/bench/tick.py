"""The CPU time of one 11v11 tick: the whole station's, and the coach's part."""

from statistics import fmean

from sim.codes import DT, TICKS_PER_S
from trainer.app.bench.figures import Baseline, Figure, at_most, p99
from trainer.app.bench.rigs.bot_match import coached_match
from trainer.app.bench.rigs.processes import scratch
from trainer.app.bench.rigs.stepped import stepped_station

SECONDS = 120


def measure() -> list[Figure]:
    played, ticks = coached_match(SECONDS), SECONDS * TICKS_PER_S
    engine = Baseline("engine and snapshot", 1000 * played.engine_s / ticks)
    ticks_ms = []
    with scratch() as folder, stepped_station(folder) as stepped:
        stepped.kick_off()
        for _ in range(ticks):
            ticks_ms.append(stepped.tick())
            stepped.sent.clear()
    return [
        Figure("Coach, mean", 1000 * played.coach_s / ticks, "ms", engine),
        Figure("Whole tick, mean", fmean(ticks_ms), "ms", engine),
        Figure("Whole tick, p99", p99(ticks_ms), "ms", engine, at_most(1000 * DT)),
    ]
