"""One headset's socket: its frames come up, and scenes and buzzes go down."""

import asyncio
import contextlib
import socket
import time
from collections.abc import Callable
from concurrent.futures import Executor

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from devices.headset.interface import STALE_S, Pose
from devices.headset.webxr.headset import Connection, InUseError, WebXrHeadset
from devices.headset.webxr.reports import parse_report
from trainer.bus.messages import Payload
from trainer.headset.browser.encoder import SETUP, ViewEncoder
from trainer.headset.browser.messages import XrBuzz, XrSignal
from trainer.review.file.pack_json import first_fault
from trainer.web.auth.rate_limit import RateLimit
from trainer.web.link.channels import HEARTBEAT_S
from trainer.web.link.links import BrokenRuleError
from trainer.web.server import CLOSE_LIMIT_S

MAX_REPORT_BYTES = 2048
REPORTS_PER_S, REPORTS_AT_ONCE = 200, 600
SEND_BUFFER_BYTES = 65536  # a fifth of a second of scenes
IDLE_S = STALE_S / 4


class HeadsetSocket:
    """`is_admitted` is asked again before each message either way, since the rider may change at any tick."""

    def __init__(self, is_admitted: Callable[[], bool], layout_thread: Executor) -> None:
        self._is_admitted = is_admitted
        self._layout_thread = layout_thread
        self._socket = web.WebSocketResponse(
            max_msg_size=MAX_REPORT_BYTES,
            heartbeat=HEARTBEAT_S,
            timeout=CLOSE_LIMIT_S,
            compress=False,
            writer_limit=SEND_BUFFER_BYTES,
        )

    async def serve(self, request: web.Request, headset: WebXrHeadset, holder: str) -> web.StreamResponse:
        await self._socket.prepare(request)
        if request.transport:
            request.transport.set_write_buffer_limits(SEND_BUFFER_BYTES)
            request.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES
            )
        last_word, broken_rule = None, ""
        try:
            if self._is_admitted():
                with headset.connected(holder, time.monotonic()) as connection:
                    await self._carry(connection)
                if connection.is_replaced:
                    raise InUseError
            last_word = None if self._is_admitted() else XrSignal(kind="unpaired")
        except InUseError:
            last_word = XrSignal(kind="in_use")
        except BrokenRuleError as broken:
            broken_rule = str(broken)
        await self._close(last_word, broken_rule)
        return self._socket

    async def _carry(self, connection: Connection) -> None:
        tasks = [asyncio.create_task(each(connection)) for each in (self._listen, self._talk)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        with contextlib.suppress(ConnectionError):
            await asyncio.gather(*done)

    async def _listen(self, connection: Connection) -> None:
        limit = RateLimit(REPORTS_PER_S, REPORTS_AT_ONCE)
        async for message in self._socket:
            if message.type is not WSMsgType.TEXT or not self._is_admitted():
                return
            if not limit.allows(now_s := time.monotonic()):
                raise BrokenRuleError(f"Send at most {REPORTS_PER_S} messages a second.")
            try:
                connection.on_report(parse_report(message.data), now_s)
            except ValidationError as error:
                raise BrokenRuleError(f"Bad {first_fault(error)}") from None

    async def _talk(self, connection: Connection) -> None:
        """A slow link is sent fewer scenes, and always the newest."""
        loop = asyncio.get_running_loop()
        encoder = await loop.run_in_executor(self._layout_thread, ViewEncoder)
        await self._send(SETUP)
        while self._is_admitted() and not connection.is_replaced:
            scene, buzzes, recentre = connection.take()
            for stamp_s, buzz in buzzes:
                until_ms = 1000 * (stamp_s + STALE_S)
                await self._send(
                    XrBuzz(hand=buzz.hand, amplitude=buzz.amplitude, seconds=buzz.seconds, until_ms=until_ms)
                )
            if recentre:
                await self._send(XrSignal(kind="recentre"))
            if scene:
                head, now_s = connection.frames.head or Pose(), time.perf_counter()
                view = await loop.run_in_executor(self._layout_thread, encoder.encode, scene, head, now_s)
                await self._socket.send_str(view)
            try:
                async with asyncio.timeout(IDLE_S):
                    await connection.has_news.wait()
            except TimeoutError:
                await self._send(XrSignal(kind="idle"))

    async def _send(self, message: Payload) -> None:
        await self._socket.send_str(message.model_dump_json())

    async def _close(self, last_word: XrSignal | None, broken_rule: str) -> None:
        """A browser that does not read is not waited for."""
        code = WSCloseCode.POLICY_VIOLATION if last_word or broken_rule else WSCloseCode.OK
        reason = broken_rule.encode()[:120].decode(errors="ignore").encode()
        with contextlib.suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_LIMIT_S):
                if last_word:
                    await self._send(last_word)
                await self._socket.close(code=code, message=reason, drain=False)
