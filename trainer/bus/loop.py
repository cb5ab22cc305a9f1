"""The event loop that the MQTT client needs."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run_with_mqtt(main: Coroutine[Any, Any, T]) -> T:
    """The client watches its socket, which the default loop on Windows cannot do."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)
