import asyncio

import pytest

from tests.rigs.waiting import until
from trainer.app.daemon.device_tasks import DeviceTasks


@pytest.mark.parametrize("culprit", ["tick", "headset"])
async def test_the_bike_has_time_to_go_light_whatever_crashes(culprit):
    went_light = []

    async def bike():
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.02)
            went_light.append(True)

    async def headset():
        if culprit == "headset":
            raise RuntimeError(culprit)

    async def ride():
        async with DeviceTasks() as devices:
            devices.start(bike())
            devices.start(headset())
            await asyncio.sleep(0)
            if culprit == "tick":
                raise RuntimeError(culprit)
            await until(lambda: devices.have_failed, "the failure")

    with pytest.raises(RuntimeError, match=culprit):
        await ride()
    assert went_light
