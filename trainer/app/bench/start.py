"""How soon the command answers, and a start to the first frame at an MQTT subscriber."""

import os
import subprocess
import time
from statistics import median
from unittest.mock import patch

from trainer.app.bench.figures import Baseline, Figure, at_most
from trainer.app.bench.rigs.processes import (
    PYTHON,
    SIMULATED_MATCH,
    STATION,
    TRAINER,
    Server,
    running,
    scratch,
)
from trainer.app.bench.rigs.subscriber import arrival_s, subscribed
from trainer.bus.loop import run_with_mqtt
from trainer.bus.topics import FRAME

STARTS, HELPS = 3, 7
LIBRARIES = "aiohttp.web, aiomqtt, bleak, numba, pydantic_settings, rich.live, typer"


def measure() -> list[Figure]:
    """With Python's bytecode at hand, as any earlier start leaves it unless the environment forbids that."""
    with scratch() as kept, patch.dict(os.environ, PYTHONPYCACHEPREFIX=str(kept), PYTHONDONTWRITEBYTECODE=""):
        _start_s()
        return _figures()


def _figures() -> list[Figure]:
    help_s, typer_s = _median_s(HELPS, *TRAINER, "--help"), _median_s(HELPS, *PYTHON, "-c", "import typer")
    libraries = Baseline("to import the libraries", _median_s(STARTS, *PYTHON, "-c", f"import {LIBRARIES}"))
    return [
        Figure("`trainer --help`", help_s, "s", Baseline("to import typer", typer_s), at_most(0.4)),
        Figure("To the first frame", median(_start_s() for _ in range(STARTS)), "s", libraries, at_most(4)),
        Figure(
            "The same, the first time", median(_cold_s() for _ in range(STARTS)), "s", libraries, at_most(5)
        ),
    ]


def _median_s(runs: int, *command: str) -> float:
    def once_s() -> float:
        started_s = time.monotonic()
        subprocess.run(command, capture_output=True, check=True)
        return time.monotonic() - started_s

    return median(once_s() for _ in range(runs))


def _cold_s() -> float:
    with scratch() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=str(cache)):
        return _start_s()


def _start_s() -> float:
    started_s = time.monotonic()
    with running(*TRAINER, *SIMULATED_MATCH) as station:
        return run_with_mqtt(_first_frame_s(station)) - started_s


async def _first_frame_s(station: Server) -> float:
    async with subscribed(await station.address("MQTT"), FRAME.path(STATION)) as client:
        return await arrival_s(client, FRAME.path(STATION))
