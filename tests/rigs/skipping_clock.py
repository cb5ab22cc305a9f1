"""An event loop that skips its waits, so that minutes of a ride take moments, with the real time limits."""

import asyncio
import functools
import selectors
import time
from unittest import mock


class _SkippingSelector(selectors.DefaultSelector):
    now_s = 1000.0

    def monotonic(self):
        return self.now_s

    def select(self, timeout=None):
        ready = super().select(0)
        if not ready:
            assert timeout is not None, "everything waits for ever"
            self.now_s += timeout
        return ready


def on_a_skipping_clock(test):
    """For an async test that uses no socket or thread. `time.monotonic` follows the loop."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        selector = _SkippingSelector()
        with (
            mock.patch.object(time, "monotonic", selector.monotonic),
            asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner,
        ):
            return runner.run(test(*args, **kwargs))

    return run
