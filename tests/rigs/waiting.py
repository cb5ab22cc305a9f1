"""Waiting on real time, where a test cannot avoid it."""

import asyncio
import time


async def until(condition, what="a condition", limit_s=60, every_s=0.01):
    """The condition's first true value."""
    deadline_s = time.monotonic() + limit_s
    while not (value := condition()):
        assert time.monotonic() < deadline_s, f"waited {limit_s} s for {what}"
        await asyncio.sleep(every_s)
    return value


async def until_answered(ask, wanted, every_s=0.05):
    """For what has to be asked again each time. The test's own time limit ends it."""
    while True:
        if await ask() == wanted:
            return
        await asyncio.sleep(every_s)
