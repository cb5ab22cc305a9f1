"""The real headset's driver, running on its own."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from devices.headset.openxr import OpenXrHeadset
from trainer.scene import PAINTER


@asynccontextmanager
async def running(painter=PAINTER):
    headset = OpenXrHeadset(painter)
    task = asyncio.create_task(headset.run())
    try:
        yield headset
    finally:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


def state_of(headset):
    return headset.state(time.monotonic())
