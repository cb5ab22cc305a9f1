"""The event loop that the MQTT client needs, and what each system must be asked to give it."""

import asyncio
import ctypes
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

# For each server. The loop can watch 512 sockets on Windows, and asyncio accepts up to 100 at a time.
MAX_CONNECTIONS = 400 if sys.platform == "win32" else 512
OPEN_FILES = 1024  # the recorder needs some of those that the connections leave

T = TypeVar("T")


def run_with_mqtt(main: Coroutine[Any, Any, T]) -> T:
    """The client watches its socket, which the default loop on Windows cannot do."""
    _prepare_process()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)


if sys.platform == "win32":
    _PROCESS_POWER_THROTTLING = 4
    _EXECUTION_SPEED, _IGNORE_TIMER_RESOLUTION = 1, 4

    def _prepare_process() -> None:
        """Left alone, a wait ends only on a 15.6 ms beat, which is nearly a whole tick."""
        ctypes.WinDLL("winmm").timeBeginPeriod(1)
        # Windows 11 takes that back, and slows the process, once the browser covers its window.
        this_process = ctypes.c_void_p(-1)
        for throttle in (_EXECUTION_SPEED, _IGNORE_TIMER_RESOLUTION):  # apart: Windows 10 knows only one
            state = (ctypes.c_ulong * 3)(1, throttle, 0)  # version, which to set, and off
            ctypes.WinDLL("kernel32").SetProcessInformation(
                this_process, _PROCESS_POWER_THROTTLING, state, ctypes.sizeof(state)
            )

else:
    import resource

    def _prepare_process() -> None:
        """macOS starts a program with 256 open files, which is fewer than its connections."""
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
