"""Which bleak backend is used, and how it is let go."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bleak.backends.adapter import BaseBleakAdapter
from bleak.backends.client import BaseBleakClient
from bleak.backends.scanner import BaseBleakScanner

RELEASE_TIMEOUT_S = 3.5  # BlueZ waits 2 s before it so much as begins to end a link.

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Backend:
    """The classes for bleak's `backend=`. None is the platform's own."""

    adapter: type[BaseBleakAdapter] | None = None
    scanner: type[BaseBleakScanner] | None = None
    client: type[BaseBleakClient] | None = None


async def release(close: Callable[[], Awaitable[None]]) -> None:
    """Stop a scan or a link. That must neither hang a shutdown nor hide the error which led to it."""
    try:
        async with asyncio.timeout(RELEASE_TIMEOUT_S):
            await close()
    except Exception:
        log.debug("Bluetooth did not let go cleanly", exc_info=True)
