"""A headset that plays what it is told."""

import asyncio
from collections import deque

from devices.headset.interface import Buzz, HeadsetState
from devices.status import DeviceState, DeviceStatus

MAX_KEPT_BUZZES = 64


class SimulatedHeadset:
    def __init__(self) -> None:
        self._state = HeadsetState()
        self._buzzes: deque[Buzz] = deque(maxlen=MAX_KEPT_BUZZES)

    @property
    def status(self) -> DeviceStatus:
        return DeviceStatus(DeviceState.CONNECTED, "Simulated headset")

    def state(self, now_s: float) -> HeadsetState | None:
        return self._state

    def buzz(self, buzz: Buzz) -> None:
        self._buzzes.append(buzz)

    def show(self, scene: bytes) -> None:
        """There is no display."""

    async def run(self) -> None:
        await asyncio.Event().wait()

    def play(self, state: HeadsetState) -> None:
        """Hold this pose and these controls until the next call."""
        self._state = state

    def take_buzzes(self) -> list[Buzz]:
        """The buzzes since the last call, oldest first."""
        buzzes = list(self._buzzes)
        self._buzzes.clear()
        return buzzes
