"""One browser, and what waits to be sent to it."""

from collections.abc import Callable
from typing import Any

from trainer.bus.outbox import Outbox
from trainer.bus.topics import FRAME, Topic
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.auth.tokens import AuthenticatedRequest

COMMANDS_PER_S = 5


class PageClient:
    def __init__(
        self,
        caller: AuthenticatedRequest,
        on_message: Callable[["PageClient", bytes], None],
        on_drop: Callable[[], object],
    ) -> None:
        self.caller = caller
        self.commands = RateLimit(COMMANDS_PER_S, burst=2 * COMMANDS_PER_S)
        self._on_message = on_message
        self._on_drop = on_drop
        self._outbox = Outbox()
        self._has_frame = False

    def put(self, topic: Topic[Any], text: str) -> None:
        if topic is FRAME:
            if self._has_frame:
                self._on_drop()
            self._has_frame = True
        self._outbox.put(topic, text)

    async def next_message(self) -> str:
        topic, text = await self._outbox.take()
        if topic is FRAME:
            self._has_frame = False
        return text

    def on_message(self, message: bytes) -> None:
        self._on_message(self, message)
