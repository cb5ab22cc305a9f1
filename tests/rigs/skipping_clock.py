"""An event loop that skips its waits, so that minutes of a ride take moments, with the real time limits."""

import asyncio
import functools
import time
from unittest import mock

from trainer.app.script.virtual_time import VirtualLoop


def on_a_skipping_clock(test):
    """For an async test that uses no socket or thread. `time.monotonic` follows the loop."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        with (
            asyncio.Runner(loop_factory=VirtualLoop) as runner,
            mock.patch.object(time, "monotonic", runner.get_loop().time),
        ):
            return runner.run(test(*args, **kwargs))

    return run
