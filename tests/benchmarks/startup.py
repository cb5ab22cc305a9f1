"""Warm start of `trainer run --simulate` to the first frame at an MQTT client, beside the bare imports.

python -m tests.benchmarks.startup
"""

import asyncio
import os
import signal
import statistics
import sys
import tempfile
import time

from tests.rigs.daemon import TRAINER, running_daemon, watching
from trainer.warmup import warm_up

RUNS = 7
TARGET_S = 4
LIBRARIES = "aiohttp.web, aiomqtt, bleak, numba, pydantic_settings, rich.live, typer"


async def first_frame_s():
    started_s = time.monotonic()
    async with running_daemon("--simulate") as daemon, watching(await daemon.address("MQTT")) as watcher:
        await watcher.first("frame")
        await daemon.stop(signal.SIGTERM)
        return watcher.arrived_s["frame"][0] - started_s


async def run_s(*command):
    started_s = time.monotonic()
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
    assert await process.wait() == 0
    return time.monotonic() - started_s


async def main():
    await first_frame_s()  # leaves the bytecode, as any earlier start does
    runs = [
        (
            await first_frame_s(),
            await run_s(sys.executable, "-c", f"import {LIBRARIES}"),
            await run_s(TRAINER, "--help"),
        )
        for _ in range(RUNS)
    ]
    print(f"{RUNS} runs (target: first frame in at most {TARGET_S} s)")
    labels = ("start to first frame", "bare imports", "trainer --help")
    for label, seconds in zip(labels, zip(*runs, strict=True), strict=True):
        print(f"  {label:<22}median {statistics.median(seconds):.2f}   max {max(seconds):.2f} s")


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.update(PYTHONPYCACHEPREFIX=bytecode, PYTHONDONTWRITEBYTECODE="")
        asyncio.run(main())
