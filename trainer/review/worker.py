"""Heavy jobs, kept from the tick: one at a time, in a process that ends when idle."""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from trainer.errors import UserError
from trainer.text import one_line

BACKGROUND_NICENESS = 10  # the match comes first
IDLE_S = 120
JOB_LIMIT_S = 600  # the first may have to compile the engine
MAX_JOBS = 4  # the one running and those waiting
STOPPING = "The station is stopping."

T = TypeVar("T")

log = logging.getLogger(__name__)


class BusyError(UserError):
    pass


class Worker:
    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._lock = asyncio.Lock()
        self._jobs = 0
        self._is_closed = False
        self._pool: ProcessPool | None = None
        self._awaited: asyncio.Future[Any] | None = None  # a job's result, or else the idle timer

    async def run(self, job: Callable[[], T]) -> T:
        """The job and its result are pickled."""
        if self._jobs >= MAX_JOBS:
            raise BusyError("The station is busy with other games. Try again in a moment.")
        self._jobs += 1
        try:
            async with self._lock:
                return await self._run(job)
        finally:
            self._jobs -= 1

    async def aclose(self) -> None:
        self._is_closed = True
        if self._awaited:
            self._awaited.cancel()
        async with self._lock:
            await self._stop()

    async def _run(self, job: Callable[[], T]) -> T:
        if self._awaited:
            self._awaited.cancel()
        if self._pool and not self._pool.active:  # its process died while idle
            await self._stop()
        if self._is_closed:
            raise UserError(STOPPING)
        try:
            async with asyncio.timeout(JOB_LIMIT_S):
                self._pool = self._pool or _start(self._niceness)
                self._awaited = result = asyncio.wrap_future(self._pool.schedule(job))
                return await result
        except UserError as error:
            raise UserError(one_line(str(error))) from None
        except BaseException as error:
            await self._stop()
            if self._is_closed:
                raise UserError(STOPPING) from None
            if isinstance(error, TimeoutError):
                raise UserError(f"That took over {JOB_LIMIT_S // 60} minutes, and was stopped.") from None
            if not isinstance(error, Exception):
                raise
            if not isinstance(error, ProcessExpired | BrokenExecutor):
                log.exception("A job in the worker process failed.")
            raise UserError("The work stopped before it was done. Try again.") from None
        finally:
            if self._pool and not self._is_closed:
                self._awaited = asyncio.create_task(self._stop_when_idle())

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(IDLE_S)
        await self._stop()

    async def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.shield(asyncio.to_thread(_kill, pool))


def _start(niceness: int) -> ProcessPool:
    os.environ["PYTHONSAFEPATH"] = "1"  # or the process would import from the working folder
    context: Any = multiprocessing.get_context("spawn")
    pool = ProcessPool(1, initializer=_prepare, initargs=[niceness], context=context)
    with _ctrl_c_held():  # born deaf to it, it cannot print a traceback while it loads
        _ = pool.active  # asking starts it
    return pool


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    if sys.platform == "win32":
        ignore = partial(ctypes.WinDLL("kernel32").SetConsoleCtrlHandler, None)
        ignore(True)
        restore = partial(ignore, False)
    else:
        resource_tracker.ensure_running()  # now, because starting that unblocks it
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        restore = partial(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
    try:
        yield
    finally:
        restore()


def _kill(pool: ProcessPool) -> None:
    """It is safe: a file is only ever replaced whole, and its lock ends with the process."""
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler would wait for compiled code to return
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    threading.Thread(target=_exit_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _exit_with(daemon: BaseProcess) -> None:
    """However the daemon ends, and even in the middle of a job."""
    daemon.join()
    os._exit(0)
