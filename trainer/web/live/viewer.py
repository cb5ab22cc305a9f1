"""One browser's WebSocket, and what waits to be sent on it."""

import contextlib
from collections.abc import Callable
from typing import Any

from aiohttp import web

from trainer.bus.outbox import Outbox
from trainer.bus.topics import FRAME, Topic
from trainer.web.guard.keys import Visit


class Viewer:
    def __init__(self, socket: web.WebSocketResponse, visit: Visit, on_drop: Callable[[], object]) -> None:
        self.socket = socket
        self.visit = visit
        self._on_drop = on_drop
        self._outbox = Outbox()
        self._has_frame = False

    def put(self, topic: Topic[Any], text: str) -> None:
        if topic is FRAME:
            if self._has_frame:
                self._on_drop()
            self._has_frame = True
        self._outbox.put(topic, text)

    async def send(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                topic, text = await self._outbox.take()
                if self.visit.is_over:
                    return
                if topic is FRAME:
                    self._has_frame = False
                await self.socket.send_str(text)
