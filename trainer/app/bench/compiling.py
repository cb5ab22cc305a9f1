"""The engine's first load on a computer, beside any later one."""

import time

from profiles.match import MatchSetup
from trainer.app.bench.figures import Baseline, Figure, at_most
from trainer.app.bench.rigs.processes import fresh_processes, scratch


def measure() -> list[Figure]:
    with scratch() as cache:
        cold_s, warm_s = (_load_afresh_s(str(cache)) for _ in range(2))
    return [Figure("First compile", cold_s, "s", Baseline("from the cache", warm_s), at_most(90))]


def _load_afresh_s(cache: str) -> float:
    with fresh_processes(NUMBA_CACHE_DIR=cache) as pool:
        return pool.apply(_load_s)


def _load_s() -> float:
    from sim.game import Game  # once the process has its environment

    started_s = time.perf_counter()
    Game(MatchSetup(seed=0)).step()
    return time.perf_counter() - started_s
