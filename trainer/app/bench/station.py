"""What a live 11v11 match costs: the station and its broker together, with one viewer."""

import asyncio
import time

import aiohttp

from trainer.app.bench.figures import Baseline, Figure, at_least, at_most
from trainer.app.bench.rigs.processes import SIMULATED_MATCH, TRAINER, Server, running, until
from trainer.bus.loop import run_with_mqtt

SETTLE_S = 3
PLAYING_S = 15
IDLE_S = 4
LEAST_FRAMES_PER_S = 28  # of 30: a low figure must not be bought by starving the viewers
AT_REST = ("run", "--bike", "none", "--headset", "none", "--mqtt-port", "0")


class Viewer:
    def __init__(self, http: aiohttp.ClientSession, page: str) -> None:
        self.frames = 0
        self._watching = asyncio.create_task(self._watch(http, page))

    async def _watch(self, http: aiohttp.ClientSession, page: str) -> None:
        async with http.ws_connect(f"{page}ws") as socket:
            async for message in socket:
                self.frames += message.data.startswith('{"topic":"frame"')


def measure() -> list[Figure]:
    with running(*TRAINER, *AT_REST) as station:
        idle_cpu, idle_mb = run_with_mqtt(_at_rest(station))
    with running(*TRAINER, *SIMULATED_MATCH) as station:
        cpu, resident_mb, frames_per_s = run_with_mqtt(_watched(station))
    return [
        Figure("CPU, with the broker", cpu, "% of a core", Baseline("at rest", idle_cpu), at_most(20)),
        Figure("Memory, with the broker", resident_mb, "MB", Baseline("at rest", idle_mb), at_most(400)),
        Figure("Frames to the viewer", frames_per_s, "a second", target=at_least(LEAST_FRAMES_PER_S)),
    ]


async def cpu_percent(server: Server, seconds: float) -> float:
    started_s, used_s = time.monotonic(), server.cpu_s()
    await asyncio.sleep(seconds)
    return 100 * (server.cpu_s() - used_s) / (time.monotonic() - started_s)


async def _at_rest(station: Server) -> tuple[float, float]:
    await station.says("Ready")
    await asyncio.sleep(1)
    return await cpu_percent(station, IDLE_S), station.resident_mb()


async def _watched(station: Server) -> tuple[float, float, float]:
    async with aiohttp.ClientSession() as http:
        viewer = Viewer(http, await station.address("Page"))
        await until(lambda: viewer.frames, "the match to start")
        await asyncio.sleep(SETTLE_S)
        before = viewer.frames
        cpu = await cpu_percent(station, PLAYING_S)
        return cpu, station.resident_mb(), (viewer.frames - before) / PLAYING_S
