"""How the cost of a job grows with what is stored."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple

from trainer.app.bench.figures import Baseline, Figure, at_most
from trainer.app.bench.rigs.processes import MB

Job = Callable[[], object]

RUNS = 3
REPEATED_UNDER_MS = 300
# Room for noise, and for a larger job fitting the caches less well. A square law would be far outside it.
SLACK = 1.5
NOISE_MS, NOISE_MB = 5, 0.5


class Cost(NamedTuple):
    cpu_ms: float
    peak_mb: float


class Growth(NamedTuple):
    smaller: str
    times: float  # that the work may be of the smaller one's: 1 for a job that should not grow

    def time(self, name: str, small_ms: float, large_ms: float) -> Figure:
        limit = at_most(small_ms * self.times * SLACK + NOISE_MS)
        return Figure(name, large_ms, "ms", Baseline(self.smaller, small_ms), limit)

    def memory(self, name: str, small_mb: float, large_mb: float) -> Figure:
        limit = at_most(small_mb * self.times * SLACK + NOISE_MB)
        return Figure(name, large_mb, "MB", Baseline(self.smaller, small_mb), limit)

    def both(self, name: str, small: Cost, large: Cost) -> list[Figure]:
        return [
            self.time(name, small.cpu_ms, large.cpu_ms),
            self.memory(f"{name}, memory", small.peak_mb, large.peak_mb),
        ]


def cpu_ms(job: Job) -> float:
    """A quick job's is the best of a few runs."""
    took_ms: list[float] = []
    while len(took_ms) < RUNS and sum(took_ms) < REPEATED_UNDER_MS:
        gc.collect()
        started_s = time.process_time()
        job()
        took_ms.append(1000 * (time.process_time() - started_s))
    return min(took_ms)


def cost(job: Job) -> Cost:
    """Memory is counted in a run of its own, since counting slows it."""
    took_ms = cpu_ms(job)
    tracemalloc.start()
    try:
        job()
        return Cost(took_ms, tracemalloc.get_traced_memory()[1] / MB)
    finally:
        tracemalloc.stop()
