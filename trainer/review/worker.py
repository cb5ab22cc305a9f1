"""Heavy jobs on saved games, seen from the daemon: one at a time, in a process that ends when idle.

Threads work its pipes, because on Windows the selector event loop, which the MQTT client needs, cannot.
"""

import asyncio
import contextlib
import json
import sys
from pathlib import Path
from subprocess import PIPE, Popen

from trainer.errors import UserError

IDLE_S = 120
JOB_LIMIT_S = 600  # the first may have to compile the engine
MAX_JOBS = 4  # the one in hand and those waiting
CHILD = "trainer.review.worker_jobs"


class BusyError(UserError):
    pass


class GameWorker:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._turn = asyncio.Lock()
        self._jobs = 0
        self._is_closed = False
        self._child: Popen[bytes] | None = None
        self._dismissal: asyncio.Task[None] | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    async def do(self, job: str, **arguments: object) -> bytes:
        """The answer of workshop_child's function of that name, as JSON."""
        if self._jobs >= MAX_JOBS:
            raise BusyError("The station is busy with other games. Try again in a moment.")
        self._jobs += 1
        try:
            async with self._turn:
                is_done, answer = await self._ask(json.dumps([job, arguments]).encode())
        finally:
            self._jobs -= 1
        if not is_done:
            raise UserError(answer.decode())
        return answer

    async def close(self) -> None:
        self._is_closed = True
        if self._dismissal:
            self._dismissal.cancel()
        await self._stop()

    async def _ask(self, question: bytes) -> tuple[bool, bytes]:
        if self._dismissal:
            self._dismissal.cancel()
        try:
            async with asyncio.timeout(JOB_LIMIT_S):
                is_done, answer = await asyncio.to_thread(_exchange, self._started(), question)
        except BaseException as error:
            await self._stop()  # or its late answer would be taken for the next job's
            if isinstance(error, TimeoutError):
                raise UserError(f"That took over {JOB_LIMIT_S // 60} minutes, and was stopped.") from None
            if isinstance(error, EOFError | OSError | ValueError):
                raise UserError("The work stopped before it was done. Try again.") from None
            raise
        self._dismissal = asyncio.create_task(self._dismiss_when_idle())
        return is_done, answer

    def _started(self) -> Popen[bytes]:
        if self._is_closed:
            raise UserError("The station is stopping.")
        if self._child is None or self._child.poll() is not None:
            if self._child:
                _reap(self._child)
            self._child = Popen(
                (sys.executable, "-P", "-m", CHILD, str(self._data_dir)),
                stdin=PIPE,  # it closes however the daemon ends, and the child follows
                stdout=PIPE,
                start_new_session=True,
            )
        return self._child

    async def _dismiss_when_idle(self) -> None:
        await asyncio.sleep(IDLE_S)
        await self._stop()

    async def _stop(self) -> None:
        """Killing it is safe: a file is only ever replaced whole, and its lock ends with it."""
        child, self._child = self._child, None
        if child:
            child.kill()
            await asyncio.shield(asyncio.to_thread(_reap, child))


def _exchange(child: Popen[bytes], question: bytes) -> tuple[bool, bytes]:
    """Raises EOFError, OSError or ValueError if the child has gone."""
    assert child.stdin is not None
    assert child.stdout is not None
    child.stdin.write(question + b"\n")
    child.stdin.flush()
    is_done, length = json.loads(child.stdout.readline())
    answer = child.stdout.read(length)
    if len(answer) < length:
        raise EOFError
    return is_done, answer


def _reap(child: Popen[bytes]) -> None:
    with contextlib.suppress(OSError), child:  # leaving closes its pipes
        child.wait()
