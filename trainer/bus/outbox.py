"""Messages waiting for a reader that may be slow or away. Putting never waits, and memory is bounded."""

import asyncio
from collections import deque
from typing import Any

from trainer.bus.topics import Topic

MAX_QUEUED = 256

Letter = tuple[Topic[Any], str]


class Outbox:
    """Keeps only the newest message of a stream, and the rest in order."""

    def __init__(self) -> None:
        self._waiting: deque[Letter] = deque()
        self._filled = asyncio.Event()
        self._emptied = asyncio.Event()
        self._emptied.set()

    def put(self, topic: Topic[Any], payload: str) -> None:
        if topic.is_stream:
            self.discard(topic)
        if len(self._waiting) >= MAX_QUEUED:
            # State outlasts events: a reader can do without an old pass, but not without the ratings.
            self._waiting.remove(next((old for old in self._waiting if not old[0].retain), self._waiting[0]))
        self._waiting.append((topic, payload))
        self._emptied.clear()
        self._filled.set()

    def put_back(self, letter: Letter) -> None:
        """Return a letter that could not be sent to the head of the queue."""
        self._waiting.appendleft(letter)
        self._filled.set()

    def discard(self, topic: Topic[Any]) -> None:
        self._waiting = deque(letter for letter in self._waiting if letter[0] is not topic)

    async def take(self) -> Letter:
        while not self._waiting:
            self._emptied.set()
            self._filled.clear()
            await self._filled.wait()
        return self._waiting.popleft()

    async def flushed(self) -> None:
        """Wait until the sender has finished with everything and come back for more."""
        await self._emptied.wait()
