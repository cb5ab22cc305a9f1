"""One kiosk follows a gym through Mosquitto: how far behind its page is, beside a gym of one bike."""

import asyncio
import getpass
import re
import shutil
import socket
import time
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

import aiohttp

from trainer.app.bench.figures import Baseline, CannotRunError, Figure, at_most
from trainer.app.bench.rigs.processes import TRAINER, Server, fresh_processes, running, scratch, until
from trainer.app.bench.rigs.replayed_gym import STAMPS_PER_S, Recorded, record, replay
from trainer.app.bench.station import cpu_percent
from trainer.bus.listen import LOOPBACK
from trainer.bus.loop import run_with_mqtt

STATIONS, PITCHES, SECONDS = 200, 25, 12
ALONE_S = 3
SETTLE_S = 2


class _Followed(NamedTuple):
    ages_s: list[float]
    cpu: float
    resident_mb: float
    unshown: int = 0  # stations whose frames were taken for nothing


def measure() -> list[Figure]:
    mosquitto = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
    if mosquitto is None:
        raise CannotRunError("It needs Mosquitto: the built-in broker is not made for a gym's traffic.")
    recorded, one = record(), "with one station"
    alone, gym = _gym(mosquitto, recorded, 1, ALONE_S), _gym(mosquitto, recorded, STATIONS, SECONDS)
    return [
        Figure(
            f"{STATIONS} stations: behind, median",
            median(gym.ages_s),
            "s",
            Baseline(one, median(alone.ages_s)),
        ),
        Figure("Behind, worst", max(gym.ages_s), "s", Baseline(one, max(alone.ages_s)), at_most(1)),
        Figure("CPU", gym.cpu, "% of a core", Baseline(one, alone.cpu)),
        Figure("Memory", gym.resident_mb, "MB", Baseline(one, alone.resident_mb)),
        Figure("Frames taken but not shown", gym.unshown, "stations", target=at_most(0)),
    ]


def _gym(mosquitto: str, recorded: Recorded, stations: int, seconds: float) -> _Followed:
    names = [f"bike-{number}" for number in range(1, stations + 1)]
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    lines = [f"listener {port} {LOOPBACK}", "allow_anonymous true", "set_tcp_nodelay true"]
    lines += [f"user {getpass.getuser()}", "log_type information", "log_type subscribe", ""]
    with scratch() as folder:
        (config := folder / "mosquitto.conf").write_text("\n".join(lines))
        with running(mosquitto, "-c", str(config)) as broker, fresh_processes() as pool:
            run_with_mqtt(broker.says("running"))
            pool.apply_async(replay, (port, names, recorded, began_s := time.monotonic()))
            with running(*TRAINER, "kiosk", "--broker", f"mqtt://{LOOPBACK}:{port}") as kiosk:
                followed = run_with_mqtt(_follow(kiosk, names, began_s, seconds))
            taken = set(re.findall(r"trainer/(\S+)/(?:frame|#|\+)$", broker.said, re.MULTILINE))
    return followed._replace(unshown=len(taken - set(names[:PITCHES])))


async def _follow(kiosk: Server, names: Sequence[str], began_s: float, seconds: float) -> _Followed:
    shown = names[:PITCHES]
    async with aiohttp.ClientSession() as http, http.ws_connect(f"{await kiosk.address('Page')}ws") as link:
        await link.send_json({"kind": "watch", "stations": shown})
        page = _Page(link, began_s)
        await until(
            lambda: (len(page.meters), len(page.pitches)) == (len(names), len(shown)), "every station"
        )
        await asyncio.sleep(SETTLE_S)
        page.ages_s.clear()
        cpu = await cpu_percent(kiosk, seconds)
        page.note_ages()  # a page that hears nothing falls behind too
        return _Followed(list(page.ages_s), cpu, kiosk.resident_mb())


class _Page:
    """At each update it notes the age of all that it shows, so that a station which is skipped counts too."""

    def __init__(self, link: aiohttp.ClientWebSocketResponse, began_s: float) -> None:
        self.meters: dict[str, Any] = {}
        self.pitches: dict[str, Any] = {}
        self.ages_s: list[float] = []
        self._began_s = began_s
        self._listening = asyncio.create_task(self._listen(link))

    def note_ages(self) -> None:
        stamps = [each["power_w"] for each in self.meters.values()]
        stamps += [each["ball"][0] for each in self.pitches.values()]
        now_s = time.monotonic() - self._began_s
        self.ages_s += [now_s - stamp / STAMPS_PER_S for stamp in stamps if stamp is not None]

    async def _listen(self, link: aiohttp.ClientWebSocketResponse) -> None:
        async for message in link:
            update = message.json()
            self.meters |= {name: each for name, each in update["meters"].items() if each}
            self.pitches |= {name: each for name, each in update["pitches"].items() if each}
            self.note_ages()
