"""Every open link of one server. Its limits, and its end with its token, are the same on either channel."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from aiohttp import WSCloseCode, web

from trainer.bus.topics import MAX_BYTES_TO_STATION
from trainer.web.auth.access import caller_of
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.auth.tokens import AuthenticatedRequest, new_token
from trainer.web.link.channels import Channel, RequestChannel, SocketChannel
from trainer.web.server import SEND_BUFFER_BYTES

MAX_POST_BYTES = 16384


class BrokenRuleError(Exception):
    """The link is closed, with this as the reason."""


class Page(Protocol):
    """A server's side of one link."""

    async def next_message(self) -> str: ...

    def on_message(self, message: bytes) -> None:
        """May raise `BrokenRuleError`."""


class Rules(NamedTuple):
    messages_per_s: int
    messages_at_once: int
    token_ended: str  # what the page is told


class Links:
    def __init__(
        self, open_page: Callable[[AuthenticatedRequest], AbstractContextManager[Page]], rules: Rules
    ) -> None:
        """`open_page` may refuse, with an `HTTPException`."""
        self._open_page = open_page
        self._rules = rules
        self._open: set[Channel] = set()
        self._by_name: dict[tuple[str, str], RequestChannel] = {}

    def add_to(self, app: web.Application) -> None:
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/link", self._stream, allow_head=False)
        app.router.add_post("/link/{link}", self.post)
        app.on_shutdown.append(self._close_all)

    async def post(self, request: web.Request) -> web.Response:
        """One message on each line. An empty line only shows that the page is still there."""
        body = await request.clone(client_max_size=MAX_POST_BYTES).read()
        channel = self._by_name.get((request.match_info["link"], caller_of(request).credential))
        if channel is None:
            raise web.HTTPNotFound(text="That link has closed. Open another.")
        channel.post(body.split(b"\n"))
        return web.Response(status=web.HTTPNoContent.status_code)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        return await self._carry(SocketChannel(), request)

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        key = new_token(), caller_of(request).credential
        self._by_name[key] = channel = RequestChannel(key[0])
        try:
            return await self._carry(channel, request)
        finally:
            del self._by_name[key]
            if (transport := request.transport) and transport.get_write_buffer_size():
                transport.abort()  # or a page that has stopped reading would be waited for

    async def _carry(self, channel: Channel, request: web.Request) -> web.StreamResponse:
        """Until the page leaves, breaks a rule or loses its token."""
        caller, reason = caller_of(request), None
        if request.transport:  # TLS would hold half a megabyte of old frames for a slow page
            request.transport.set_write_buffer_limits(SEND_BUFFER_BYTES)
        with self._open_page(caller) as page:
            response = await channel.open(request)
            self._open.add(channel)
            sender = asyncio.create_task(_send(page, channel, caller))
            try:
                async with caller.lasting():
                    await self._listen(page, channel, caller)
            except BrokenRuleError as broken:
                reason = str(broken)
            finally:
                self._open.remove(channel)
                sender.cancel()
        if reason := self._rules.token_ended if caller.is_over else reason:
            await channel.close(WSCloseCode.POLICY_VIOLATION, reason)
        return response

    async def _listen(self, page: Page, channel: Channel, caller: AuthenticatedRequest) -> None:
        limit = RateLimit(self._rules.messages_per_s, self._rules.messages_at_once)
        async for message in channel.received():
            if caller.is_over:
                return
            if not limit.allows(time.monotonic()):
                raise BrokenRuleError(f"Send at most {self._rules.messages_per_s} messages a second.")
            if len(message) > MAX_BYTES_TO_STATION:
                raise BrokenRuleError(f"Send at most {MAX_BYTES_TO_STATION} bytes in a message.")
            if message:
                page.on_message(message)

    async def _close_all(self, _: web.Application) -> None:
        await asyncio.gather(*(channel.close(WSCloseCode.GOING_AWAY) for channel in self._open))


async def _send(page: Page, channel: Channel, caller: AuthenticatedRequest) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            text = await page.next_message()
            if caller.is_over:
                return
            await channel.send(text)
