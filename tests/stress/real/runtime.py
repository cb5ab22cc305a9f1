"""Monado, with someone in its headset who keeps looking round, and its bad days."""

import asyncio
import math

from devices.headset.interface import HeadsetState
from tests.rigs.waiting import until
from tests.stress.real.family import HEADSET

KILLED, FROZEN = "runtime killed", "runtime frozen"
STEP_S = 0.05


class Runtime:
    def __init__(self, ledger, monado, family):
        self._ledger, self._monado, self._family = ledger, monado, family
        self.is_up = True

    async def run(self):
        ledger = self._ledger
        while True:
            if ledger.has(KILLED):
                await self._restart()
            elif ledger.has(FROZEN):
                await self._freeze()
            else:
                self._monado.send(HeadsetState(head_yaw_deg=100 * math.sin(2 * ledger.now_s)))
                await asyncio.sleep(STEP_S)

    async def _restart(self):
        self.is_up = False
        self._monado.kill()
        await until(lambda: not self._ledger.has(KILLED), limit_s=math.inf)
        await asyncio.to_thread(self._monado.start)
        self.is_up = True

    async def _freeze(self):
        ledger, client = self._ledger, self._family.members().get(HEADSET)
        self.is_up = False
        with self._monado.frozen():
            await until(lambda: ledger.has(KILLED) or not ledger.has(FROZEN), limit_s=math.inf)
        if self._family.members().get(HEADSET) != client:
            await self._restart()  # as docs/trouble.md advises: Monado can deadlock over a replaced client
        self.is_up = True
