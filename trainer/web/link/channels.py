"""The two ways in which a link's messages travel."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, hdrs, web

from trainer.bus.topics import MAX_BYTES_TO_STATION
from trainer.web.server import CLOSE_LIMIT_S, SEND_BUFFER_BYTES

HEARTBEAT_S = 20
SILENCE_LIMIT_S = 1.5 * HEARTBEAT_S


class Channel(Protocol):
    async def open(self, request: web.Request) -> web.StreamResponse: ...

    async def send(self, text: str) -> None: ...

    def received(self) -> AsyncIterator[bytes]:
        """Each message, until the page has gone."""

    async def close(self, code: WSCloseCode, reason: str = "") -> None:
        """A page that does not read is not waited for."""


class SocketChannel:
    def __init__(self) -> None:
        self._socket = web.WebSocketResponse(
            max_msg_size=MAX_BYTES_TO_STATION,
            heartbeat=HEARTBEAT_S,
            timeout=CLOSE_LIMIT_S,
            compress=False,
            writer_limit=SEND_BUFFER_BYTES,
        )

    async def open(self, request: web.Request) -> web.StreamResponse:
        await self._socket.prepare(request)
        return self._socket

    async def send(self, text: str) -> None:
        await self._socket.send_str(text)

    async def received(self) -> AsyncIterator[bytes]:
        async for message in self._socket:
            if message.type is WSMsgType.ERROR:
                return
            yield message.data.encode() if message.type is WSMsgType.TEXT else message.data

    async def close(self, code: WSCloseCode, reason: str = "") -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_LIMIT_S):
                await self._socket.close(code=code, message=reason.encode(), drain=False)


class RequestChannel:
    """Server-sent events go down, of which the first names the link. Messages are posted to that name."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._stream = web.StreamResponse(headers={hdrs.CONTENT_TYPE: "text/event-stream"})
        self._stream.force_close()
        self._posted = asyncio.Queue[bytes | None]()

    async def open(self, request: web.Request) -> web.StreamResponse:
        await self._stream.prepare(request)
        await self._stream.write(f"event: link\ndata: {self._name}\n\n".encode())
        return self._stream

    async def send(self, text: str) -> None:
        try:
            await self._stream.write(f"data: {text}\n\n".encode())
        except ConnectionError:
            self._posted.put_nowait(None)
            raise

    def post(self, messages: Iterable[bytes]) -> None:
        for message in messages:
            self._posted.put_nowait(message)

    async def received(self) -> AsyncIterator[bytes]:
        """A sleeping phone says nothing of leaving, so one that is there posts now and then."""
        while True:
            try:
                async with asyncio.timeout(SILENCE_LIMIT_S):
                    message = await self._posted.get()
            except TimeoutError:
                return
            if message is None:
                return
            yield message

    async def close(self, code: WSCloseCode, reason: str = "") -> None:
        with contextlib.suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_LIMIT_S):
                await self._stream.write(f"event: close\ndata: {' '.join(reason.split())}\n\n".encode())
        self._posted.put_nowait(None)
