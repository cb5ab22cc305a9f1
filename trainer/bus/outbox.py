"""Messages waiting for a reader that may be slow or away. Putting never waits, and memory is bounded."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from trainer.bus.topics import Route, Topic

MAX_QUEUED = 256

To = TypeVar("To", bound=Route | Topic[Any])


class Lane(Generic[To]):
    """Keeps only the newest message of a stream, and the rest in order."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[To, str]] = deque()
        self._filled = asyncio.Event()
        self._emptied = asyncio.Event()
        self._emptied.set()

    def put(self, to: To, payload: str) -> None:
        if to.is_stream:
            self.discard(lambda earlier: earlier == to)
        if len(self._waiting) >= MAX_QUEUED:
            # State outlasts events: a reader can do without an old pass, but not without the ratings.
            self._waiting.remove(next((old for old in self._waiting if not old[0].retain), self._waiting[0]))
        self._waiting.append((to, payload))
        self._emptied.clear()
        self._filled.set()

    def put_back(self, letter: tuple[To, str]) -> None:
        """Return a letter that could not be sent to the head of the queue."""
        self._waiting.appendleft(letter)
        self._filled.set()

    def discard(self, is_stale: Callable[[To], bool]) -> None:
        self._waiting = deque(letter for letter in self._waiting if not is_stale(letter[0]))

    async def take(self) -> tuple[To, str]:
        while not self._waiting:
            self._emptied.set()
            self._filled.clear()
            await self._filled.wait()
        return self._waiting.popleft()

    async def flushed(self) -> None:
        """Wait until the sender has finished with everything and come back for more."""
        await self._emptied.wait()


class Outbox(Lane[Topic[Any]]):
    """The lane of one viewer of one station."""
