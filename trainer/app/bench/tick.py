"""The CPU time of one 11v11 tick: the whole station's, and the coach's part."""

import time
from collections.abc import Callable
from statistics import fmean

from profiles.match import MatchSetup
from sim.codes import DT, TICKS_PER_S
from sim.game import Game
from trainer.app.bench.figures import Baseline, Figure, at_most, p99
from trainer.app.bench.rigs.processes import scratch
from trainer.app.bench.rigs.steady_rider import TICK, steady_rider
from trainer.app.script.bot_match import play
from trainer.app.script.station import as_json

SECONDS = 120


def measure() -> list[Figure]:
    ticks, game = SECONDS * TICKS_PER_S, Game(MatchSetup(seed=1))
    engine_ms = _cpu_ms(lambda: [(game.step(), game.snapshot().tick) for _ in range(ticks)])
    engine = Baseline("engine and snapshot", engine_ms / ticks)
    with scratch() as folder, steady_rider(folder) as (station, _):
        station.start()
        ticks_ms = [_cpu_ms(lambda: as_json(station.play(TICK))) for _ in range(ticks)]
    return [
        Figure("Coach, mean", _coach_ms() / ticks, "ms", engine),
        Figure("Whole tick, mean", fmean(ticks_ms), "ms", engine),
        Figure("Whole tick, p99", p99(ticks_ms), "ms", engine, at_most(1000 * DT)),
    ]


def _coach_ms() -> float:
    played = play(1, 1, SECONDS, "11v11")
    yaws = played.ball_bearings()
    return _cpu_ms(lambda: played.coached_with(yaws))


def _cpu_ms(work: Callable[[], object]) -> float:
    started_s = time.thread_time()
    work()
    return 1000 * (time.thread_time() - started_s)
