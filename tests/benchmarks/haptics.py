"""Pass played to haptic call, and the tick's lateness while the runtime is killed and frozen.

    .ci/with-programs .venv/bin/python -m tests.benchmarks.haptics [PASSES]

A scripted player offers for passes in a real daemon against Monado, with no API layers. Both processes note
their times on the system's monotonic clock: see tests/rigs/stopwatch.py.
"""

import asyncio
import bisect
import os
import signal
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from devices.headset.interface import HeadsetState
from sim.codes import DT
from tests.rigs import stopwatch
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.headset import rendered_by
from tests.rigs.headset_player import play_until
from tests.rigs.monado import monado
from tests.rigs.waiting import until
from trainer.app.bench.figures import Baseline, Figure, Result, at_most, p99
from trainer.app.bench.table import as_table
from trainer.app.engine_compile import load_engine

PASSES = 20
OUTAGES = 3
OUTAGE_S = 4


async def receive_passes(runtime, watcher, passes):
    def checks():
        return sum(event["kind"] == "check" for event in watcher.seen["event"])

    while (so_far := checks()) < passes:
        await play_until(runtime, watcher, lambda so_far=so_far: checks() > so_far, "a pass")
    runtime.send(HeadsetState())


def is_paused(session):
    return session["phase"] == "paused"


async def kill(runtime):
    runtime.kill()
    await asyncio.sleep(OUTAGE_S)
    await asyncio.to_thread(runtime.start)
    runtime.send(HeadsetState())


async def freeze(runtime):
    with runtime.frozen():
        await asyncio.sleep(OUTAGE_S)


@asynccontextmanager
async def timed(spans):
    started_s = time.monotonic()
    yield
    spans.append((started_s, time.monotonic()))


async def play(folder, passes):
    """When each phase began and ended. An outage lasts until play has resumed."""
    spans = {"in play": [], "runtime killed": [], "runtime frozen": []}
    options = ("--bike", "none", "--format", "11v11", "--level", "recreational", "--cues", "always")
    with monado() as runtime:
        runtime.send(HeadsetState())
        env = runtime.env | rendered_by(stopwatch.RENDERER, folder, stopwatch.DAEMON_SETUP)
        env |= {"XR_ENABLE_API_LAYERS": "", stopwatch.FOLDER_VARIABLE: str(folder)}
        async with (
            running_daemon(*options, "--seed", 7, "--minutes", 90, env=env) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
        ):
            await watcher.first("telemetry", lambda telemetry: telemetry["head_yaw_deg"] is not None)
            assert (await watcher.command("start"))["ok"]
            async with timed(spans["in play"]):
                await receive_passes(runtime, watcher, passes)
            for name, outage in [("runtime killed", kill), ("runtime frozen", freeze)] * OUTAGES:
                await asyncio.sleep(1)
                async with timed(spans[name]):
                    await asyncio.gather(watcher.next("session", is_paused), outage(runtime))
                    await until(lambda: not is_paused(watcher.newest("session")), "play to resume")
            await daemon.stop(signal.SIGTERM)
    return spans


def during(spans, notes):
    return [note for note in notes if any(start_s <= note[0] <= end_s for start_s, end_s in spans)]


def time_buzzes(folder, spans):
    passes_s = [at_s for at_s, _ in during(spans, stopwatch.read(folder, "pass"))]
    calls = stopwatch.read(folder, "haptic")
    frames_s = [at_s for at_s, _ in during(spans, stopwatch.read(folder, "frame"))]
    frame_s = statistics.median(after - before for before, after in pairwise(frames_s))
    answered = []
    for pass_s, next_pass_s in pairwise([*passes_s, float("inf")]):
        index = bisect.bisect(calls, (pass_s,))
        if index < len(calls) and calls[index][0] < next_pass_s:
            answered.append(calls[index][0] - pass_s)
    delays_ms, limit = [1000 * delay_s for delay_s in answered], at_most(1000 * (DT + frame_s))
    frame = Baseline("a frame", 1000 * frame_s)
    return [
        Figure("Pass to haptic call, median", statistics.median(delays_ms), "ms", frame, limit),
        Figure("Pass to haptic call, worst", max(delays_ms), "ms", frame, limit),
        Figure("Never called", len(passes_s) - len(answered), "passes", target=at_most(0)),
    ]


async def main(passes):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = os.environ | {stopwatch.FOLDER_VARIABLE: name}
        timer = await asyncio.create_subprocess_exec(sys.executable, "-m", stopwatch.__name__, env=env)
        try:
            spans = await play(folder, passes)
        finally:
            timer.kill()
            await timer.wait()
        figures = time_buzzes(folder, spans["in play"])
        ticks, beats = stopwatch.read(folder, "tick"), stopwatch.read(folder, "bare")
    for phase, its_spans in spans.items():
        ours, bare = ([1000 * late_s for _, late_s in during(its_spans, notes)] for notes in (ticks, beats))
        for label, pick in (("p99", p99), ("worst", max)):
            figures.append(
                Figure(f"Tick late, {phase}, {label}", pick(ours), "ms", Baseline("bare timer", pick(bare)))
            )
    print(as_table([Result("haptics", figures)]))


if __name__ == "__main__":
    load_engine()
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else PASSES))
