"""Requests and notifications on one socket."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from devices.bike.direct_connect import framing
from devices.bike.direct_connect.framing import Deframer, Frame, FrameError, Kind
from devices.bike.transport import REFUSED_FIX, LinkError, Subscribers
from devices.status import DeviceState

CALL_TIMEOUT_S = 3.0
PROBE_AFTER_S = 2.0
READ_BYTES = 4096
SEQUENCES = 256
LOST_FIX = "Check its cable or Wi-Fi, and close any other app that is connected to it"

log = logging.getLogger(__name__)


class DirectConnectLink:
    """Works while `receive` is running."""

    def __init__(self, name: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.name = name
        self.dropped = asyncio.Event()
        self.characteristics: frozenset[str] = frozenset()
        self._reader, self._writer = reader, writer
        self._subscribers = Subscribers(self._start_notify)
        self._one_request = asyncio.Lock()
        self._sequence = 0
        self._awaited: tuple[Frame, asyncio.Future[Frame | None]] | None = None
        self._heard = False
        self._loss = LinkError(f"{name} closed the connection", LOST_FIX, DeviceState.SEARCHING)

    async def discover(self) -> None:
        try:
            for service in framing.listed_services(await self._request(Kind.LIST_SERVICES, b"")):
                reply = await self._exchange(Kind.LIST_CHARACTERISTICS, framing.with_uuid(service))
                if reply.code == framing.SUCCESS:  # One closed service need not stop the ride.
                    self.characteristics |= set(framing.listed_characteristics(reply.body))
        except FrameError as error:
            raise self._garbled(error) from None

    async def read(self, uuid: str) -> bytes:
        return (await self._request(Kind.READ, framing.with_uuid(uuid)))[framing.UUID_BYTES :]

    async def write(self, uuid: str, data: bytes) -> None:
        await self._request(Kind.WRITE, framing.with_uuid(uuid, data))

    async def subscribe(self, uuid: str, on_packet: Callable[[bytes], None]) -> None:
        await self._subscribers.add(uuid, on_packet)

    async def receive(self) -> None:
        deframer = Deframer()
        try:
            while data := await self._reader.read(READ_BYTES):
                self._heard = True
                for frame in deframer.feed(data):
                    self._dispatch(frame)
                await asyncio.sleep(0)  # A read that is already buffered does not let the tick run.
        except FrameError as error:
            self._loss = self._garbled(error)
        except OSError:
            log.debug("The socket to %s failed", self.name, exc_info=True)
        finally:
            self._drop()

    async def probe(self) -> None:
        """A pulled cable closes no socket, so a silent trainer is asked something, and must answer."""
        with suppress(LinkError):
            while True:
                self._heard = False
                await asyncio.sleep(PROBE_AFTER_S)
                if not self._heard:
                    await self._exchange(Kind.LIST_SERVICES, b"")

    async def _start_notify(self, uuid: str) -> None:
        await self._request(Kind.SUBSCRIBE, framing.with_uuid(uuid, b"\x01"))

    async def _request(self, kind: Kind, body: bytes) -> bytes:
        reply = await self._exchange(kind, body)
        if reply.code != framing.SUCCESS:
            action = kind.name.lower().replace("_", " ")
            raise LinkError(f"{self.name} refused to {action} (code {reply.code})", REFUSED_FIX)
        return reply.body

    async def _exchange(self, kind: Kind, body: bytes) -> Frame:
        async with self._one_request:
            if self.dropped.is_set():
                raise self._loss.with_traceback(None)
            self._sequence = (self._sequence + 1) % SEQUENCES
            request = Frame(kind, self._sequence, body=body)
            answer: asyncio.Future[Frame | None] = asyncio.get_running_loop().create_future()
            self._awaited = request, answer
            self._writer.write(request.encode())
            try:
                async with asyncio.timeout(CALL_TIMEOUT_S):
                    if reply := await answer:
                        return reply
            except TimeoutError:
                self._loss = LinkError(f"{self.name} does not answer", LOST_FIX, DeviceState.SEARCHING)
                self._drop()
            raise self._loss.with_traceback(None)

    def _dispatch(self, frame: Frame) -> None:
        if frame.kind == Kind.NOTIFICATION:
            self._subscribers.deliver(*framing.split_uuid(frame.body))
        elif self._awaited:
            request, answer = self._awaited
            if (frame.kind, frame.sequence) == (request.kind, request.sequence) and not answer.done():
                answer.set_result(frame)

    def _drop(self) -> None:
        self.dropped.set()
        if self._awaited and not self._awaited[1].done():
            self._awaited[1].set_result(None)

    def _garbled(self, error: FrameError) -> LinkError:
        return LinkError(
            f"{self.name} does not speak Direct Connect (it sent {error})",
            "Check the host and port with `trainer bike scan`",
        )
