"""Messages waiting for a reader that may be slow or away. Putting never waits, and memory is bounded."""

import asyncio
import contextlib
from bisect import insort
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Any, Generic, TypeVar

from trainer.bus.topics import REPLY, Route, Topic

MAX_QUEUED = 256
MAX_REPLIES = 4096  # and as many refusals
FLOOD = 16  # with more replies than this waiting, everything else goes ahead of them

To = TypeVar("To", bound=Route | Topic[Any])

_NUMBER = attrgetter("number")


@dataclass(slots=True)
class _Queued(Generic[To]):
    number: int
    to: To
    payload: str


class SendQueue(Generic[To]):
    """Keeps only the newest message of a stream, and the rest in order.

    Anyone who may send commands can cause a flood of replies. So those wait apart, where they cannot hold up
    or push out anything else, and refusals cannot push out the reply to a command that was obeyed.
    """

    def __init__(self) -> None:
        self._main: deque[_Queued[To]] = deque()
        self._replies: deque[_Queued[To]] = deque()
        self._refusals: deque[_Queued[To]] = deque()
        self._queues = self._main, self._replies, self._refusals
        self._numbers = count()
        self._in_flight = 0
        self._filled = asyncio.Event()
        self._emptied = asyncio.Event()
        self._emptied.set()

    def put(self, to: To, payload: str) -> None:
        if to.is_stream:
            _discard(self._main, lambda earlier: earlier == to)
        elif to.retain and (newest := self._newest_state()) and newest.to == to:
            # Never past other state, whose reader counts on what came before it: the sign-in, or the report.
            newest.payload = payload
            return
        if len(self._main) >= MAX_QUEUED:
            del self._main[self._least_needed()]
        self._append(self._main, to, payload)

    def put_reply(self, to: To, payload: str, *, is_refusal: bool = False) -> None:
        queue = self._refusals if is_refusal else self._replies
        if len(queue) >= MAX_REPLIES:
            queue.popleft()
        self._append(queue, to, payload)

    def discard(self, is_stale: Callable[[To], bool]) -> None:
        for queue in self._queues:
            _discard(queue, is_stale)

    async def take(self) -> tuple[To, str]:
        taken = (await self._next_queue()).popleft()
        return taken.to, taken.payload

    @contextlib.asynccontextmanager
    async def sending(self) -> AsyncIterator[tuple[To, str]]:
        """Takes a message, which goes back to its place if the block fails. Several may be open at once."""
        queue = await self._next_queue()
        taken = queue.popleft()
        self._in_flight += 1
        try:
            yield taken.to, taken.payload
        except BaseException:
            insort(queue, taken, key=_NUMBER)
            self._filled.set()
            raise
        finally:
            self._in_flight -= 1
            self._notice_if_empty()

    async def flushed(self) -> None:
        """Wait until the senders have finished with everything."""
        await self._emptied.wait()

    def _append(self, queue: deque[_Queued[To]], to: To, payload: str) -> None:
        queue.append(_Queued(next(self._numbers), to, payload))
        self._emptied.clear()
        self._filled.set()

    def _newest_state(self) -> _Queued[To] | None:
        return next((queued for queued in reversed(self._main) if queued.to.retain), None)

    def _least_needed(self) -> int:
        """State outlasts events: a reader can do without an old pass, but not without the ratings."""
        for index, queued in enumerate(self._main):
            if not queued.to.retain:
                return index
        newest = {queued.to: queued for queued in self._main}
        return next((index for index, queued in enumerate(self._main) if newest[queued.to] is not queued), 0)

    async def _next_queue(self) -> deque[_Queued[To]]:
        while not (waiting := [queue for queue in self._queues if queue]):
            self._notice_if_empty()
            self._filled.clear()
            await self._filled.wait()
        if len(self._replies) + len(self._refusals) > FLOOD:
            return waiting[0]
        return min(waiting, key=lambda queue: queue[0].number)

    def _notice_if_empty(self) -> None:
        if not self._in_flight and not any(self._queues):
            self._emptied.set()


class Outbox(SendQueue[Topic[Any]]):
    """The queue of one viewer of one station."""

    def put(self, to: Topic[Any], payload: str) -> None:
        (self.put_reply if to is REPLY else super().put)(to, payload)


def _discard(queue: deque[_Queued[To]], is_stale: Callable[[To], bool]) -> None:
    kept = [queued for queued in queue if not is_stale(queued.to)]
    queue.clear()
    queue.extend(kept)
