"""The tick's lateness with 100 viewers of a live 11v11 match, beside a bare asyncio timer.

    python -m tests.benchmarks.viewers [SECONDS]

The station is a real `trainer run`, with each beat noted. The viewers are in this process, and one never
reads. The bare timer runs at the same time, in a third process. A match is recorded in memory as it goes, so
memory is held against the same length of play with a single viewer.
"""

import asyncio
import json
import os
import signal
import socket
import statistics
import sys
import tempfile
import time
from array import array
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.rigs.daemon import LIMIT_S, running_daemon
from tests.rigs.waiting import until

VIEWERS = 100
SECONDS = 40
SETTLE_S = 10
TICK_S = 1 / 60
TARGET_OVER_BARE_MS = 2
FLAT_MB = 1
LEAST_FRAMES_PER_S = 28  # of 30: a punctual tick must not be bought by starving the viewers

# Python runs a `sitecustomize` as it starts. A histogram's buckets would be too coarse for this.
NOTE_BEATS = """
import atexit, array, os, sys
if sys.orig_argv[2:3] == ["run"]:
    from trainer.web.vitals import Vitals
    beats, beat = array.array("d"), Vitals.beat
    def noted(self, deadline_s, now_s):
        if now_s >= deadline_s:
            beats.extend((now_s, now_s - deadline_s))
        beat(self, deadline_s, now_s)
    Vitals.beat = noted
    atexit.register(lambda: open(os.environ["BEATS_FILE"], "wb").write(beats.tobytes()))
"""


async def bare_timer(seconds):
    late_s, deadline_s = [], time.monotonic()
    for _ in range(round(seconds / TICK_S)):
        deadline_s += TICK_S
        await asyncio.sleep(deadline_s - time.monotonic())
        late_s.append(time.monotonic() - deadline_s)
        deadline_s += TICK_S * (late_s[-1] // TICK_S)  # as the station does, which plays those ticks at once
    print(json.dumps(late_s))


async def watch(http, page, frames, number):
    async with http.ws_connect(f"{page}ws") as viewer:
        async for message in viewer:
            frames[number] += message.data.startswith('{"topic":"frame"')


def never_reading(page):
    address = urlsplit(page)
    deaf = socket.create_connection((address.hostname, address.port))
    deaf.sendall(
        f"GET /ws HTTP/1.1\r\nHost: {address.netloc}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    return deaf


async def keep_deaf(page):
    """It answers no ping, but says something now and then, so that the gateway does not drop it."""
    empty_pong = bytes([0x8A, 0x80, 0, 0, 0, 0])
    with never_reading(page) as deaf:
        while True:
            await asyncio.sleep(5)
            deaf.sendall(empty_pong)


async def metrics(http, page):
    families = text_string_to_metric_families(await (await http.get(f"{page}metrics")).text())
    return {sample.name: sample.value for family in families for sample in family.samples}


async def growth_mb(process, seconds):
    before = process.memory_info().rss
    await asyncio.sleep(seconds)
    return (process.memory_info().rss - before) / 1e6


async def measure(seconds, folder):
    (folder / "sitecustomize.py").write_text(NOTE_BEATS)
    env = {"PYTHONPATH": str(folder), "BEATS_FILE": str(folder / "beats")}
    frames = [0] * (VIEWERS - 1)
    async with (
        running_daemon("--simulate", "--format", "11v11", env=env) as daemon,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        page, station = await daemon.address("Page"), psutil.Process(daemon.process.pid)
        viewers = [asyncio.create_task(watch(http, page, frames, 0))]
        await until(lambda: frames[0], "the match to start", LIMIT_S)
        await asyncio.sleep(SETTLE_S)
        alone_mb = await growth_mb(station, seconds)
        viewers += [asyncio.create_task(watch(http, page, frames, n)) for n in range(1, len(frames))]
        viewers.append(asyncio.create_task(keep_deaf(page)))
        await asyncio.sleep(SETTLE_S)
        timer = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __spec__.name, str(seconds), "bare"), stdout=asyncio.subprocess.PIPE
        )
        await timer.stdout.readline()
        start_s, start_cpu_s, before = time.monotonic(), sum(station.cpu_times()[:2]), list(frames)
        crowded_mb = await growth_mb(station, seconds)
        end_s, cpu_s = time.monotonic(), sum(station.cpu_times()[:2]) - start_cpu_s
        rates = [(now - then) / (end_s - start_s) for now, then in zip(frames, before, strict=True)]
        counts, bare_s = await metrics(http, page), json.loads((await timer.communicate())[0])
        for viewer in viewers:
            viewer.cancel()
        await asyncio.gather(*viewers, return_exceptions=True)
        await daemon.stop(signal.SIGTERM)
    beats = array("d", (folder / "beats").read_bytes())
    ours_s = [late for at, late in zip(beats[::2], beats[1::2], strict=True) if start_s <= at <= end_s]

    print(f"{counts['trainer_viewers']:.0f} viewers for {seconds:g} s, load average {os.getloadavg()[0]:.1f}")
    over_ms = report("station's tick", ours_s) - report("bare timer", bare_s)
    print(f"  p99 over the bare timer: {over_ms:+.2f} ms (target: at most {TARGET_OVER_BARE_MS})")
    print(f"  memory: {crowded_mb:+.2f} MB, and {alone_mb:+.2f} with one viewer (flat: within {FLAT_MB})")
    print(f"  frames a second to the slowest reader: {min(rates):.1f}")
    print(f"  frames skipped: {counts['trainer_dropped_frames_total']:.0f}")
    print(f"  station's CPU: {100 * cpu_s / (end_s - start_s):.0f}% of a core")
    is_flat = crowded_mb - alone_mb <= FLAT_MB
    were_served = counts["trainer_viewers"] == VIEWERS and min(rates) >= LEAST_FRAMES_PER_S
    return over_ms <= TARGET_OVER_BARE_MS and is_flat and were_served


def report(label, late_s):
    percentiles = [1000 * each for each in statistics.quantiles(late_s, n=100, method="inclusive")]
    p50, p99 = percentiles[49], percentiles[98]
    print(f"  {label:<16}p50 {p50:5.2f}   p99 {p99:5.2f}   max {1000 * max(late_s):6.2f} ms late")
    return p99


if __name__ == "__main__":
    duration_s = float(sys.argv[1]) if sys.argv[1:] else SECONDS
    if sys.argv[2:] == ["bare"]:
        print("ready", flush=True)
        asyncio.run(bare_timer(duration_s))
    else:
        from trainer.warmup import warm_up

        warm_up()
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(not asyncio.run(measure(duration_s, Path(scratch))))
