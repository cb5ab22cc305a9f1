"""Other processes, which see none of the user's settings and end with the block that began them."""

import asyncio
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import Pool
from pathlib import Path
from typing import TypeVar

import psutil

from profiles.settings import ENV_PREFIX
from trainer.app.bench.figures import FailedError

T = TypeVar("T")

PYTHON = (sys.executable, "-P")
TRAINER = (*PYTHON, "-c", "from trainer.app.cli import main; main()")
SIMULATED_MATCH = ("run", "--simulate", "--format", "11v11", "--seed", "1", "--mqtt-port", "0")
STATION = "bench"
LIMIT_S = 60
EXIT_LIMIT_S = 10
MB = 1e6

_SYSTEMD_VARIABLES = ("NOTIFY_SOCKET", "WATCHDOG_", "JOURNAL_STREAM")


def forget_the_settings() -> None:
    for name in [name for name in os.environ if name.upper().startswith((ENV_PREFIX, *_SYSTEMD_VARIABLES))]:
        del os.environ[name]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="trainer-bench-") as name:
        yield Path(name)


async def until(condition: Callable[[], T | None], what: str) -> T:
    deadline_s = time.monotonic() + LIMIT_S
    while not (value := condition()):
        if time.monotonic() > deadline_s:
            raise FailedError(f"Waited {LIMIT_S} s for {what}.")
        await asyncio.sleep(0.005)
    return value


class Server:
    def __init__(self, process: subprocess.Popen[bytes], output: Path) -> None:
        self._process, self._output = process, output

    @property
    def said(self) -> str:
        return self._output.read_text(errors="replace")

    async def says(self, pattern: str) -> re.Match[str]:
        def find() -> re.Match[str] | None:
            if self._process.poll() is not None:
                raise FailedError(f"A server ended early: {self.said.strip()[-300:]}")
            return re.search(pattern, self.said, re.MULTILINE)

        return await until(find, "a server to start")

    async def address(self, name: str) -> str:
        return (await self.says(rf"^{name}: (\S+)\s"))[1]

    def cpu_s(self) -> float:
        return float(sum(sum(each.cpu_times()[:2]) for each in self._family()))

    def resident_mb(self) -> float:
        return float(sum(each.memory_info().rss for each in self._family())) / MB

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self._process.pid)
        return [parent, *parent.children(recursive=True)]


@contextmanager
def running(*command: str) -> Iterator[Server]:
    """The data folder is an empty one, which is also where settings and pairings are looked for."""
    with scratch() as folder, (folder / "output").open("wb") as output:
        settings = {"DATA_DIR": str(folder), "HTTP_PORT": "0", "STATION": STATION}
        env = os.environ | {ENV_PREFIX + key: value for key, value in settings.items()}
        env["FOOTBALL_TRAINER_MDNS"] = "off"
        process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        try:
            yield Server(process, folder / "output")
        finally:
            children = psutil.Process(process.pid).children() if process.poll() is None else []
            process.terminate()
            try:
                process.wait(EXIT_LIMIT_S)
            except (subprocess.TimeoutExpired, KeyboardInterrupt):
                process.kill()
                process.wait()
                raise
            psutil.wait_procs(children, EXIT_LIMIT_S)  # one that is still starting writes in scratch folders


def fresh_processes(count: int = 1, **env: str) -> Pool:
    """Use it in a `with`. They have imported nothing, and leave Ctrl-C to this process."""
    return multiprocessing.get_context("spawn").Pool(count, _settle_in, (env,))


def _settle_in(env: dict[str, str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(env)
