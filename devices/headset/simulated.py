"""A headset that plays what it is told."""

import asyncio
from collections import deque
from dataclasses import replace
from math import remainder

from devices.headset.interface import Buzz, HeadsetState
from devices.status import DeviceState, DeviceStatus

MAX_KEPT_BUZZES = 64


class SimulatedHeadset:
    def __init__(self) -> None:
        self._state = HeadsetState()
        self._forward_deg = 0.0
        self._buzzes: deque[Buzz] = deque(maxlen=MAX_KEPT_BUZZES)

    @property
    def status(self) -> DeviceStatus:
        return DeviceStatus(DeviceState.CONNECTED, "Simulated headset")

    def state(self, now_s: float) -> HeadsetState | None:
        if not self._forward_deg:
            return self._state
        return replace(self._state, head_yaw_deg=remainder(self._state.head_yaw_deg - self._forward_deg, 360))

    def buzz(self, buzz: Buzz) -> None:
        self._buzzes.append(buzz)

    def recentre(self) -> None:
        self._forward_deg = self._state.head_yaw_deg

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
