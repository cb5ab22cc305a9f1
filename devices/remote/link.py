"""One connection to a remote, by either transport."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple


class RemoteLink(NamedTuple):
    """`write` takes a characteristic, which only Bluetooth needs, and a message. It raises only LinkError."""

    write: Callable[[str, bytes], Awaitable[None]]
    dropped: asyncio.Event
