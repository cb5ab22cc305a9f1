"""The tick's lateness with 100 viewers, one of which never reads, beside a bare asyncio timer.

The timer runs at the same time in a process of its own. A match is recorded in memory as it goes, so memory
is held against the same length of play with a single viewer.
"""

import asyncio
import socket
import time
from multiprocessing.pool import Pool
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp

from sim.codes import DT
from trainer.app.bench.figures import Baseline, Figure, at_least, at_most, p99
from trainer.app.bench.rigs.lateness import NOTED_TRAINER, read_lateness_s
from trainer.app.bench.rigs.processes import (
    LIMIT_S,
    SIMULATED_MATCH,
    Server,
    fresh_processes,
    running,
    scratch,
    until,
)
from trainer.app.bench.station import LEAST_FRAMES_PER_S, Viewer, cpu_percent
from trainer.bus.loop import run_with_mqtt

VIEWERS = 100
SECONDS = 15
SETTLE_S = 4
OVER_BARE_MS = 2
FLAT_MB = 1


class _Spell(NamedTuple):
    from_s: float
    to_s: float
    cpu: float
    growth_mb: float
    slowest_per_s: float


def measure() -> list[Figure]:
    with scratch() as folder, fresh_processes() as pool:
        beats = folder / "beats"
        with running(*NOTED_TRAINER, str(beats), *SIMULATED_MATCH) as station:
            alone, crowded, bare_s = run_with_mqtt(_crowd(station, pool))
        late_ms = 1000 * p99(read_lateness_s(beats, crowded.from_s, crowded.to_s))
    bare, one = Baseline("bare timer", 1000 * p99(bare_s)), "with one viewer"
    grown, served = Baseline(one, alone.growth_mb), Baseline(one, alone.slowest_per_s)
    return [
        Figure(f"{VIEWERS} viewers: tick late, p99", late_ms, "ms", bare, at_most(bare.value + OVER_BARE_MS)),
        Figure("Memory's growth", crowded.growth_mb, "MB", grown, at_most(grown.value + FLAT_MB)),
        Figure(
            "Frames to the slowest", crowded.slowest_per_s, "a second", served, at_least(LEAST_FRAMES_PER_S)
        ),
        Figure("CPU, with the broker", crowded.cpu, "% of a core", Baseline(one, alone.cpu)),
    ]


async def _crowd(station: Server, pool: Pool) -> tuple[_Spell, _Spell, list[float]]:
    page = await station.address("Page")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        viewers = [Viewer(http, page)]
        await until(lambda: viewers[0].frames, "the match to start")
        await asyncio.sleep(SETTLE_S)
        alone = await _watch(station, viewers)
        viewers += [Viewer(http, page) for _ in range(VIEWERS - 2)]
        deaf = asyncio.create_task(_never_read(page))
        await asyncio.sleep(SETTLE_S)
        timer = pool.apply_async(_bare_lateness_s)
        crowded = await _watch(station, viewers)
        if deaf.done():
            deaf.result()  # it was dropped, so there were not as many as is claimed
        return alone, crowded, timer.get(LIMIT_S)


async def _watch(station: Server, viewers: list[Viewer]) -> _Spell:
    before_mb, before, from_s = station.resident_mb(), [viewer.frames for viewer in viewers], time.monotonic()
    cpu = await cpu_percent(station, SECONDS)
    to_s, fewest = time.monotonic(), min(now.frames - then for now, then in zip(viewers, before, strict=True))
    return _Spell(from_s, to_s, cpu, station.resident_mb() - before_mb, fewest / (to_s - from_s))


async def _never_read(page: str) -> None:
    """It answers no ping, but says something now and then, so that the gateway does not drop it."""
    address, empty_pong = urlsplit(page), bytes([0x8A, 0x80, 0, 0, 0, 0])
    with socket.create_connection((address.hostname, address.port or 0)) as deaf:
        deaf.sendall(
            f"GET /ws HTTP/1.1\r\nHost: {address.netloc}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        while True:
            await asyncio.sleep(5)
            deaf.sendall(empty_pong)


def _bare_lateness_s() -> list[float]:
    async def beat() -> list[float]:
        late_s, deadline_s = [], time.monotonic()
        for _ in range(round(SECONDS / DT)):
            deadline_s += DT
            await asyncio.sleep(deadline_s - time.monotonic())
            late_s.append(time.monotonic() - deadline_s)
            deadline_s += DT * (late_s[-1] // DT)  # as the station does, which plays those ticks at once
        return late_s

    return run_with_mqtt(beat())
