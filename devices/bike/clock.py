"""The time that bikes go by: the monotonic clock, unless whoever runs them keeps a virtual one."""

import time
from collections.abc import Callable
from contextvars import ContextVar

VIRTUAL: ContextVar[Callable[[], float]] = ContextVar("virtual_clock")


def monotonic() -> float:
    return VIRTUAL.get(time.monotonic)()
