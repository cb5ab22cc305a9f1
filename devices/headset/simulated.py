"""A headset that plays what it is told."""

import asyncio
from collections import deque
from dataclasses import replace

from devices.headset.interface import Buzz, Controller, HeadsetState, Pose
from devices.headset.motion import completed, recentred
from devices.status import DeviceState, DeviceStatus

MAX_KEPT_BUZZES = 64
_UNMOVED = Pose()


class SimulatedHeadset:
    def __init__(self) -> None:
        self._state: HeadsetState | None = HeadsetState()
        self._origin = _UNMOVED
        self._buzzes: deque[Buzz] = deque(maxlen=MAX_KEPT_BUZZES)

    @property
    def status(self) -> DeviceStatus:
        return DeviceStatus(DeviceState.CONNECTED, "Simulated headset")

    def state(self, now_s: float) -> HeadsetState | None:
        state, origin = self._state, self._origin
        if state is None or origin == _UNMOVED:
            return state
        left, right = (
            replace(hand, grip=recentred(hand.grip, origin)) if hand.grip else hand
            for hand in (state.left, state.right)
        )
        return HeadsetState(head=recentred(state.head, origin), left=left, right=right)

    def buzz(self, buzz: Buzz) -> None:
        self._buzzes.append(buzz)

    def recentre(self) -> None:
        if self._state:
            self._origin = self._state.head

    def show(self, scene: bytes) -> None:
        """There is no display."""

    async def run(self) -> None:
        await asyncio.Event().wait()

    def play(self, state: HeadsetState) -> None:
        """Hold these poses and controls until the next call. Missing velocities come from the stamps."""
        last = self._state
        head = completed(state.head, last.head if last else None)
        left = _with_grip_completed(state.left, last.left.grip if last else None)
        right = _with_grip_completed(state.right, last.right.grip if last else None)
        self._state = HeadsetState(head=head, left=left, right=right) if head else None

    def take_buzzes(self) -> list[Buzz]:
        """The buzzes since the last call, oldest first."""
        buzzes = list(self._buzzes)
        self._buzzes.clear()
        return buzzes


def _with_grip_completed(hand: Controller, previous: Pose | None) -> Controller:
    return replace(hand, grip=completed(hand.grip, previous)) if hand.grip else hand
