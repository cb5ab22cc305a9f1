"""Opens the headsets' port, and keeps it open only while a code is on show or a headset is paired."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from aiohttp import web

from devices.headset.webxr.headset import WebXrHeadset
from profiles.settings import Settings
from trainer.errors import UserError
from trainer.history.records.client import RecordsClient
from trainer.web.auth.certificate import Certificate
from trainer.web.auth.join_links import network_addresses
from trainer.web.auth.paired_headsets import PairedHeadsets
from trainer.web.auth.pairing_code import PairingCode
from trainer.web.auth.self_signed import SelfSigned
from trainer.web.headset.routes import HeadsetRoutes
from trainer.web.server import serving

PORTS = range(8443, 8463)  # the first that is free, since stations may share a computer
CHECK_EVERY_S = 1

log = logging.getLogger(__name__)


class HeadsetServer:
    def __init__(
        self,
        headset: WebXrHeadset,
        settings: Settings,
        records: RecordsClient,
        certificate: Certificate | None,
    ) -> None:
        """With no certificate, it makes its own when it first needs one."""
        self.headset = headset
        self.certificate = certificate
        self.paired = PairedHeadsets(settings.data_dir, settings.station, records)
        self.code: PairingCode | None = None
        self.port: int | None = None  # while it is open
        self._data_dir = settings.data_dir
        self._records = records
        self._layout_thread = ThreadPoolExecutor(1, "headset-layout")
        self._routes = HeadsetRoutes(
            headset, settings.station, self.paired.admits, self._pair, self._layout_thread, settings.data_dir
        )
        self._listener = contextlib.AsyncExitStack()
        self._changing = asyncio.Lock()

    @property
    def code_seconds_left(self) -> int:
        return self.code.seconds_left(self._records.turn, time.monotonic()) if self.code else 0

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        """For an application's `cleanup_ctx`. The station rides on without it, if it must."""
        try:
            await asyncio.to_thread(self.paired.load)
            if self.paired:
                await self._open()
        except UserError as error:
            log.warning("No headset's browser can connect. %s", error)
        watch = asyncio.create_task(self._close_when_unwanted())
        yield
        watch.cancel()
        await asyncio.wait([watch])
        await self._listener.aclose()
        self._layout_thread.shutdown(wait=False, cancel_futures=True)

    async def show_new_code(self) -> PairingCode:
        """Raises UserError if the port, the certificate or the file of pairings cannot be had."""
        async with self._changing:
            await asyncio.to_thread(self.paired.load)  # so that a damaged or newer one is not written over
            await self._open()
            self.code = PairingCode(self._records.turn, time.monotonic())
            return self.code

    async def addresses(self) -> list[str]:
        """The likeliest first, and none while the port is closed."""
        if not (self.port and self.certificate):
            return []
        found = await asyncio.to_thread(network_addresses, self.port, self.certificate.names)
        return [address for _, address in found]

    async def forget_all(self) -> None:
        async with self._changing:
            self.code = None
            await asyncio.to_thread(self.paired.forget_all)

    async def _pair(self, typed: str, old_secret: str) -> str | None:
        async with self._changing:
            turn, member = self._records.turn, self._records.expected
            if not (self.port and self.code and self.code.use(typed, turn, time.monotonic())):
                return None
            try:
                rider = member.identity if member else None
                return await asyncio.to_thread(self.paired.pair, old_secret, turn, rider, self.port)
            except UserError as error:
                self.code = None
                log.warning("The headset is not paired. %s", error)
                raise

    async def _open(self) -> None:
        if self.port:
            return
        self.certificate = certificate = self.certificate or await asyncio.to_thread(
            SelfSigned, self._data_dir
        )
        for port in dict.fromkeys([self.paired.port or PORTS[0], *PORTS]):
            with contextlib.suppress(UserError):
                server = serving(
                    self._routes.application(certificate), port, lan=True, certificate=certificate
                )
                self.port = urlsplit(await self._listener.enter_async_context(server)).port
                self.headset.is_expected = True
                return
        raise UserError(f"Ports {PORTS[0]} to {PORTS[-1]} are all in use. Stop a program that has one.")

    async def _close_when_unwanted(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            async with self._changing:
                if self.port and not (self.paired or self.code_seconds_left):
                    await self._listener.aclose()
                    self.port, self.headset.is_expected = None, False
