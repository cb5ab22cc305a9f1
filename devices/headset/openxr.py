"""A real headset. OpenXR calls have no timeout, so they all run in a child process that can be killed."""

import asyncio
import sys
import time
from contextlib import suppress
from importlib.util import find_spec

from devices.headset import problems
from devices.headset.interface import STALE_S, Buzz, HeadsetState
from devices.headset.link import Command, Recentre
from devices.headset.process import HeadsetProcess, headset_process
from devices.status import DeviceState, DeviceStatus

FROZEN_IN_PLAY_S = 2.0
GIVE_UP_S = 30.0  # starting up is slow, and a runtime may hold back an unfocused session's frames
WATCH_STEP_S = 0.25
FIRST_RESTART_S = 0.5
SLOWEST_RESTART_S = 30.0
STEADY_S = 30.0


class OpenXrHeadset:
    """`renderer` is the `module:Class` path of the `Renderer` that draws in the child process.

    It is made with the OpenGL context, and then `arguments`.
    """

    def __init__(self, renderer: str, *arguments: str) -> None:
        self._renderer = renderer, *arguments
        self._status = DeviceStatus(DeviceState.SEARCHING)
        self._state: HeadsetState | None = None
        self._reported_s = 0.0
        self._silent_s = 0.0
        self._scene: bytes | None = None
        self._child: HeadsetProcess | None = None

    @property
    def status(self) -> DeviceStatus:
        return self._status

    def state(self, now_s: float) -> HeadsetState | None:
        """`now_s` is on the `time.monotonic` clock."""
        return self._state if now_s - self._reported_s <= STALE_S else None

    def buzz(self, buzz: Buzz) -> None:
        self._send(buzz)

    def recentre(self) -> None:
        self._send(Recentre())

    def show(self, scene: bytes) -> None:
        self._scene = scene
        self._send(scene)

    async def run(self) -> None:
        if problem := obstacle():
            self._status = problem
            await asyncio.Event().wait()
        pause_s = FIRST_RESTART_S
        while True:
            started_s = time.monotonic()
            try:
                await self._run_child()
            except OSError as error:
                self._status = problems.crashed(str(error))
            if time.monotonic() - started_s > STEADY_S:
                pause_s = FIRST_RESTART_S
            await asyncio.sleep(pause_s)
            pause_s = min(2 * pause_s, SLOWEST_RESTART_S)

    def _send(self, command: Command) -> None:
        if self._child:
            self._child.send(command)

    async def _run_child(self) -> None:
        async with headset_process("-m", "devices.headset.child", *self._renderer) as child:
            self._child = child
            listening = asyncio.create_task(self._listen(child))
            try:
                frozen = await self._falls_silent(listening)
            finally:
                listening.cancel()
                self._child = self._state = None
            if frozen:
                self._status = problems.FROZEN
                child.kill()
                return
        if cause := child.failure:
            self._status = problems.crashed(cause)

    async def _listen(self, child: HeadsetProcess) -> None:
        with suppress(EOFError):
            while True:
                report = await child.receive()
                if report.status != self._status and self._scene is not None:
                    child.send(self._scene)  # a paused game sends no new one
                self._status, self._state = report.status, report.state
                self._reported_s, self._silent_s = time.monotonic(), 0.0

    async def _falls_silent(self, listening: asyncio.Task[None]) -> bool:
        """Silence is counted in steps, so that a stall of the daemon itself is not blamed on the child.

        A frozen runtime is waited for before the child is replaced. If it thaws, forward is where it was; and
        Monado can deadlock if it wakes to find one client gone and another waiting.
        """
        self._silent_s = 0.0
        while self._silent_s < GIVE_UP_S:
            await asyncio.wait([listening], timeout=WATCH_STEP_S)
            if listening.done():
                listening.result()
                return False
            self._silent_s += WATCH_STEP_S
            if self._state and self._silent_s >= FROZEN_IN_PLAY_S:
                self._status, self._state = problems.FROZEN, None
        return True


def obstacle() -> DeviceStatus | None:
    """What no amount of retrying will cure."""
    if sys.platform not in ("linux", "win32"):
        return problems.UNSUPPORTED_SYSTEM
    if not (find_spec("xr") and find_spec("moderngl")):
        return problems.EXTRA_MISSING
    return None
