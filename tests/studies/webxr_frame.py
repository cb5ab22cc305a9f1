"""What a frame costs a headset's browser, over both eyes, in a real station's 11v11 match. Needs root.

.ci/with-programs .venv/bin/python -m tests.studies.webxr_frame [SECONDS]

Script is all that the page's thread runs, for frames and for messages. Its CPU time includes the emulator's
own. Draw calls are counted and not carried out, since a picture drawn on the CPU would hold the script up.
It exits 1 if a target is missed.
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

TARGETS = 100, 300_000, 3  # calls, triangles and milliseconds
WARM_UP_FRAMES = 180


async def measure(name, worn, daemon, seconds):
    await worn.frames(WARM_UP_FRAMES)
    debugger = await worn.page.context.new_cdp_session(worn.page)
    await debugger.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def totals():
        metrics = {
            each["name"]: each["value"] for each in (await debugger.send("Performance.getMetrics"))["metrics"]
        }
        station_s = sum(psutil.Process(daemon.process.pid).cpu_times()[:2])
        noted = [await worn.noted(each) for each in ("frames.length", "bytes")]
        return np.array([*noted, metrics["ScriptDuration"], station_s, time.monotonic()])

    before = await totals()
    await asyncio.sleep(seconds)
    count, sent, script_s, station_s, took_s = await totals() - before
    await debugger.detach()
    frames = await worn.noted(f"frames.slice({before[0]})")
    calls, triangles, elapsed_ms = (
        [frame[cost] for frame in frames] for cost in ("calls", "triangles", "script_ms")
    )
    found = max(calls), max(triangles), 1000 * script_s / count
    print(f"{name}, with {await worn.noted('frame?.players.length ?? 0')} players, over {count:.0f} frames")
    print("  At most {} calls and {:.0f} triangles. Script: a mean of {:.2f} ms of CPU".format(*found))
    print("  By the clock: median {:.1f} ms, p99 {:.1f} ms".format(*np.percentile(elapsed_ms, (50, 99))))
    print(
        f"  Station: {100 * station_s / took_s:.0f}% of a core, sending {8 * sent / took_s / 1e6:.1f} Mbit/s"
    )
    return all(value <= target for value, target in zip(found, TARGETS, strict=True))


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
