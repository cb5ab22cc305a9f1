import asyncio
import time

import pytest

from devices.bike import scan, search, source


class Ride:
    """A running bike, with every reading that it announced."""

    def __init__(self, bike):
        self.bike = bike
        self.announced = []
        self._task = asyncio.create_task(bike.run(lambda: self.announced.append(self.reading)))

    @property
    def reading(self):
        return self.bike.reading(time.monotonic())

    async def until(self, condition):
        deadline_s = time.monotonic() + 20
        while not condition():
            assert not self._task.done(), self._task.exception()
            assert time.monotonic() < deadline_s, self.bike.status
            await asyncio.sleep(0.002)

    async def until_power(self, power_w):
        await self.until(lambda: self.reading.power_w == power_w)

    async def until_problem(self, words):
        await self.until(lambda: words in (self.bike.status.problem or ""))
        return self.bike.status

    async def under_load(self, load, condition):
        """Ask for the load again and again, as the tick does, until the condition holds."""
        await self.until(lambda: self.bike.ask(load, time.monotonic()) or condition())

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self._task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await self._task


@pytest.fixture
def riding(monkeypatch, tmp_path):
    """`async with riding(bike) as ride`, with short waits and no way to the computer's own Bluetooth."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setattr(source, "FIRST_RETRY_S", 0.02)
    monkeypatch.setattr(source, "LONGEST_RETRY_S", 0.08)
    monkeypatch.setattr(source, "WATCH_EVERY_S", 0.01)
    monkeypatch.setattr(search, "SCAN_S", 0.15)
    monkeypatch.setattr(search, "COMPARE_S", 0.02)
    monkeypatch.setattr(scan, "LOOK_EVERY_S", 0.01)
    monkeypatch.setattr("devices.bike.simulated.machine.REPORT_EVERY_S", 0.02)
    monkeypatch.setattr("devices.bike.control.controller.STEP_S", 0.02)
    return Ride
