"""Pass played to haptic call, and the tick's lateness while the runtime is killed and frozen.

    .ci/with-programs .venv/bin/python -m tests.benchmarks.haptics [PASSES]

A scripted player offers for passes in a real daemon against Monado, with no API layers. Both processes note
their times on the system's monotonic clock: see tests/rigs/stopwatch.py.
"""

import asyncio
import bisect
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
from tests.rigs.headset import painted_by
from tests.rigs.headset_player import play_until
from tests.rigs.monado import monado
from trainer.warmup import warm_up

PASSES = 30
OUTAGES = 3
OUTAGE_S = 4  # long enough for a frozen child to be killed and replaced


async def receive_passes(runtime, watcher, passes):
    def checks():
        return sum(event["kind"] == "check" for event in watcher.seen["event"])

    while (so_far := checks()) < passes:
        await play_until(runtime, watcher, lambda so_far=so_far: checks() > so_far, "a pass")
    runtime.send(HeadsetState())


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
        env = runtime.env | painted_by(stopwatch.PAINTER, folder, stopwatch.DAEMON_SETUP)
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
                    await outage(runtime)
                    assert watcher.newest("session")["phase"] == "paused"
                    await watcher.next("session", lambda session: session["phase"] == "playing")
            await daemon.stop(signal.SIGTERM)
    return spans


async def bare_timer(beats):
    """What this machine does, at the same moments, to a 60 Hz timer with nothing to do."""
    deadline_s = time.monotonic()
    while True:
        await asyncio.sleep(deadline_s - time.monotonic())
        now_s = time.monotonic()
        beats.append((now_s, now_s - deadline_s))
        deadline_s += DT * (1 + (now_s - deadline_s) // DT)


def during(spans, notes):
    return [note for note in notes if any(start_s <= note[0] <= end_s for start_s, end_s in spans)]


def row(label, seconds):
    ms = [1000 * value for value in seconds]
    percentiles = statistics.quantiles(ms, n=100, method="inclusive")
    print(f"  {label:<32}p50 {percentiles[49]:5.1f}   p99 {percentiles[98]:5.1f}   max {max(ms):5.1f} ms")


def report_buzzes(folder, spans):
    passes_s = [at_s for at_s, _ in during(spans, stopwatch.read(folder, "pass"))]
    calls = stopwatch.read(folder, "haptic")
    frames_s = [at_s for at_s, _ in during(spans, stopwatch.read(folder, "frame"))]
    frame_s = statistics.median(after - before for before, after in pairwise(frames_s))
    answered = []
    for pass_s, next_pass_s in pairwise([*passes_s, float("inf")]):
        index = bisect.bisect(calls, (pass_s,))
        if index < len(calls) and calls[index][0] < next_pass_s:
            answered.append((calls[index][0] - pass_s, calls[index][1]))
    within = sum(delay_s <= DT + frame_s for delay_s, _ in answered)
    print(f"Pass to haptic call (target: one tick, {1000 * DT:.1f}, + one frame, {1000 * frame_s:.1f} ms)")
    row("tick's start to the call", [delay_s for delay_s, _ in answered])
    row("to the call's return", [delay_s + took_s for delay_s, took_s in answered])
    print(f"  {within} of {len(passes_s)} within the target, {len(passes_s) - len(answered)} never called")


async def main(passes):
    beats = []
    timer = asyncio.create_task(bare_timer(beats))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        spans = await play(folder, passes)
        timer.cancel()
        report_buzzes(folder, spans["in play"])
        ticks = stopwatch.read(folder, "tick")
    print("Lateness")
    for phase, its_spans in spans.items():
        for label, notes in ((f"tick, {phase}", ticks), ("  bare asyncio timer", beats)):
            row(label, [late_s for _, late_s in during(its_spans, notes)])


if __name__ == "__main__":
    warm_up()
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else PASSES))
