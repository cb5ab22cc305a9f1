"""What keeps real time out of a scripted station: a loop that skips its waits, and work done on the spot."""

import asyncio
import selectors
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

from trainer.bus.messages import Report
from trainer.history.database.ride import Start
from trainer.history.database.ride_recorder import CLOSE_LIMIT_S, RideRecorder

P = ParamSpec("P")
R = TypeVar("R")


class _SkippingSelector(selectors.SelectSelector):
    now_s = 1000.0  # a monotonic clock never reads 0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise RuntimeError("Every task is waiting, and none for the clock.")
        self.now_s += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """Its clock jumps to the next timer. It does no I/O."""

    def __init__(self) -> None:
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)

    def time(self) -> float:
        return self._skipping.now_s


class InlineExecutor(Executor):
    """Each job is done by the tick that asks for it."""

    def submit(self, job: Callable[P, R], /, *arguments: P.args, **keywords: P.kwargs) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(job(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


class WaitingRecorder(RideRecorder):
    """A session is stored before play goes on, since the next one's cues and FTP are read from it."""

    _begun = 0

    def begin(self, start: Start, now_s: float) -> None:
        super().begin(start, now_s)
        self._begun += 1

    def finish(self, report: Report | None = None, *, is_played_out: bool = False) -> None:
        super().finish(report, is_played_out=is_played_out)
        deadline_s = time.monotonic() + CLOSE_LIMIT_S
        while self.finished < self._begun and time.monotonic() < deadline_s:
            time.sleep(0.002)
