"""What a frame costs a headset's browser, over both eyes, in a real station's 11v11 match. Needs root.

.ci/with-programs .venv/bin/python -m tests.studies.webxr_frame [SECONDS]

Script is the page's work on each frame and on the messages since the last. Draw calls are counted and not
carried out, since a picture drawn on the CPU would hold the script up. It exits 1 if a target is missed.
"""

import asyncio
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from tests.rigs.browser import chromium
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.quest import HEADSET_ADDRESS, quest
from tests.rigs.tabletop import at_pitch, short_game
from tests.rigs.waiting import until
from trainer.review.library.library import Library

TARGETS = {"calls": 100, "triangles": 300_000, "script_ms": 3}
WARM_UP_FRAMES = 180


async def measure(name, worn, daemon, seconds):
    await worn.frames(WARM_UP_FRAMES)
    process, first = psutil.Process(daemon.process.pid), await worn.noted("frames.length")
    cpu_s, start_s, sent = sum(process.cpu_times()[:2]), time.monotonic(), await worn.noted("bytes")
    await asyncio.sleep(seconds)
    frames, took_s = await worn.noted(f"frames.slice({first})"), time.monotonic() - start_s
    calls, triangles, script_ms = (np.array([frame[cost] for frame in frames]) for cost in TARGETS)
    players = await worn.noted("frame?.players.length ?? 0")
    print(f"{name}, {players} players, {len(frames)} frames: at most {calls.max()} calls", end=" ")
    print(f"and {triangles.max():.0f} triangles. Script: median {np.median(script_ms):.1f} ms,", end=" ")
    print(
        f"mean {script_ms.mean():.1f}, p95 {np.percentile(script_ms, 95):.1f}, p99 {np.percentile(script_ms, 99):.1f}.",
        end=" ",
    )
    print(f"Station: {100 * (sum(process.cpu_times()[:2]) - cpu_s) / took_s:.0f}% of a core,", end=" ")
    print(f"{8 * (await worn.noted('bytes') - sent) / took_s / 1e6:.1f} Mbit/s")
    worst = calls.max(), triangles.max(), np.percentile(script_ms, 95)
    return all(value <= target for value, target in zip(worst, TARGETS.values(), strict=True))


async def main(folder, seconds):
    Library(folder).add(game := short_game())
    options = (
        "--webxr",
        "--bike",
        "none",
        "--format",
        "11v11",
        "--seed",
        1,
        "--no-questions",
        "--data-dir",
        folder,
    )
    async with (
        running_daemon(*options) as daemon,
        watching(await daemon.address("MQTT")) as watcher,
        chromium() as browser,
        quest(browser, await daemon.address("Headset")) as worn,
    ):
        await worn.type_code((await until(lambda: re.search(r"type (\d+)", daemon.out)))[1])
        await worn.enter(passthrough=True)
        await watcher.first("status", lambda status: status["state"] == "online" and not status["loading"])
        await worn.reads("Football trainer")
        await measure("Baseline, the menu", worn, daemon, seconds / 3)
        await worn.choose("Saved games")
        await worn.choose(game.about.name[:6])
        table = await worn.table()
        await worn.point("right", at_pitch(table, 0, 0))
        await worn.tap(a_button=1)
        is_met = await measure("Tabletop", worn, daemon, min(seconds, 20))
        await worn.tap(b_button=1)
        assert (await watcher.command("start"))["ok"]
        await worn.hold("left", stick=(0.3, 0.6))  # for the vignette
        return await measure("Match", worn, daemon, seconds) and is_met


if __name__ == "__main__":
    with private_network(STATION_ADDRESS, HEADSET_ADDRESS), tempfile.TemporaryDirectory() as name:
        sys.exit(not asyncio.run(main(Path(name), float(sys.argv[1]) if sys.argv[1:] else 30)))
