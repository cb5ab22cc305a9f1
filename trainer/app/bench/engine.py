"""The engine alone: its speed, how it scales to two cores, and whether a long game takes more memory."""

import os
import time
from statistics import median

import psutil

from profiles.match import MatchSetup
from trainer.app.bench.figures import Baseline, Figure, at_least, at_most
from trainer.app.bench.rigs.processes import MB, fresh_processes

RUNS = 5
GAMES, MINUTES = 8, 10
INTERPRETED_MINUTES = 1
FLAT_MB = 1


def measure() -> list[Figure]:
    with fresh_processes(NUMBA_DISABLE_JIT="1") as pool:
        interpreted = Baseline("interpreted", pool.apply(_speed, (1, INTERPRETED_MINUTES)))
    with fresh_processes(2) as pool:

        def together(processes: int) -> float:
            return sum(pool.starmap(_speed, [(GAMES, MINUTES)] * processes, chunksize=1))

        together(2)  # each loads the engine
        pairs = [(together(1), together(2)) for _ in range(RUNS)]
    with fresh_processes() as pool:
        short_mb, long_mb = (pool.apply(_resident_after_mb, (minutes,)) for minutes in (9, 90))
    speed, scaling = median(one for one, _ in pairs), median(two / one for one, two in pairs)
    can_scale = (os.cpu_count() or 1) > 1
    return [
        Figure("11v11 on one core", speed, "x real time", interpreted, at_least(1500)),
        Figure(
            "On two cores", scaling, "x that", Baseline("on one", 1), at_least(1.8) if can_scale else None
        ),
        Figure(
            "Memory after 90 minutes",
            long_mb,
            "MB",
            Baseline("after 9", short_mb),
            at_most(short_mb + FLAT_MB),
        ),
    ]


def _speed(games: int, minutes: float) -> float:
    from sim.game import Game  # once the process has its environment

    Game(MatchSetup(seed=0)).step()
    started_s = time.perf_counter()
    for seed in range(games):
        Game(MatchSetup(seed=seed, minutes=minutes)).play_out()
    return games * minutes * 60 / (time.perf_counter() - started_s)


def _resident_after_mb(minutes: float) -> float:
    from sim.game import Game

    game = Game(MatchSetup(seed=0, minutes=minutes))
    game.play_out()
    return float(psutil.Process().memory_info().rss) / MB
