"""Stands in for the headset's child process, under the product's own supervisor."""

import asyncio
import math
from contextlib import asynccontextmanager

from devices.headset import openxr
from devices.headset.interface import Controller, HeadsetState, Ray
from devices.headset.link import Report
from devices.status import DeviceState, DeviceStatus

FROZEN, UNFOCUSED = "headset frozen", "headset unfocused"
NOT_A_NUMBER, MASHED = "headset gives NaN", "buttons mashed"
REPORT_EVERY_S = 0.1

_WORN = DeviceStatus(DeviceState.CONNECTED, "Stand-in")
_UNFOCUSED = DeviceStatus(DeviceState.SEARCHING, "Stand-in", "The game is not in focus", "Put it on")


class Headset:
    def __init__(self, ledger):
        self.failure = None
        self.posed_s = -math.inf  # when it last gave a pose that could be played on
        self._ledger = ledger
        openxr.headset_process, openxr.obstacle = self._process, lambda: None

    def send(self, order):
        pass

    def kill(self):
        self.failure = "Killed"

    async def receive(self):
        ledger = self._ledger
        await asyncio.sleep(REPORT_EVERY_S)
        while ledger.has(FROZEN) and not self.failure:  # noqa: ASYNC110
            await asyncio.sleep(REPORT_EVERY_S)
        if self.failure:
            raise EOFError
        if ledger.has(UNFOCUSED):
            return Report(_UNFOCUSED)
        if ledger.has(NOT_A_NUMBER):
            return Report(_WORN, self._spoilt())
        self.posed_s = ledger.now_s
        hands = (self._mashed(), self._mashed()) if ledger.has(MASHED) else (Controller(stick_y=0.4),)
        return Report(_WORN, HeadsetState(70 * math.sin(ledger.now_s), -10, *hands))

    @asynccontextmanager
    async def _process(self, *_):
        self.failure = None
        yield self

    def _spoilt(self):
        luck = self._ledger.luck
        bad = luck.choice([math.nan, math.inf, -math.inf])
        hands = [
            Controller(stick_x=bad),
            Controller(trigger=bad),
            Controller(aim=Ray((0, 0, 0), (bad, 0, 0))),
        ]
        poses = [HeadsetState(bad), HeadsetState(0, bad), HeadsetState(0, 0, *luck.choices(hands, k=2))]
        return luck.choice(poses)

    def _mashed(self):
        luck = self._ledger.luck
        axes = luck.uniform(-1, 1), luck.uniform(-1, 1), luck.random(), luck.random()
        return Controller(*axes, *(luck.random() < 0.2 for _ in range(4)))
