"""The headset at the far end of a browser's socket."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from devices.headset import problems
from devices.headset.interface import STALE_S, Buzz, HeadsetState
from devices.headset.webxr.frame_queue import FrameQueue
from devices.headset.webxr.reports import XrFrameReport, XrReport
from devices.status import DeviceState, DeviceStatus

KEPT_FOR_S = 10  # from its last frame, so that a stall hands the ride to nobody else
MAX_WAITING_BUZZES = 8
NOT_EXPECTED = DeviceStatus(DeviceState.OFF)
NOBODY = DeviceStatus(DeviceState.SEARCHING)
CONNECTED = DeviceStatus(DeviceState.CONNECTED, "WebXR headset")

_AWAY = {
    "unfocused": problems.NO_FOCUS,
    "untracked": problems.NO_TRACKING,
    "out_of_contact": problems.SILENT,
    "left": NOBODY,
}


class InUseError(Exception):
    """Another headset has the station."""


class Outgoing(NamedTuple):
    scene: bytes | None
    buzzes: list[tuple[float, Buzz]]  # each with its time on the browser's clock
    recentre: bool


class Connection:
    """One browser's. What it has not taken goes with it, so the next is shown nothing of it."""

    def __init__(self) -> None:
        self.status = NOBODY
        self.frames = FrameQueue()
        self.is_replaced = False
        self.has_news = asyncio.Event()
        self._scene: bytes | None = None
        self._buzzes: deque[tuple[float, Buzz]] = deque(maxlen=MAX_WAITING_BUZZES)
        self._recentre = False

    def on_report(self, report: XrReport, now_s: float) -> None:
        if not isinstance(report, XrFrameReport):
            self.status = _AWAY[report.kind]
            return
        if self.status != CONNECTED or now_s - self.frames.arrived_s > STALE_S:
            self.status, self.frames = CONNECTED, FrameQueue()
        self.frames.add(report, now_s)

    def put(self, *, scene: bytes | None = None, buzz: Buzz | None = None, recentre: bool = False) -> None:
        """A newer scene replaces one that is waiting."""
        self._scene, self._recentre = scene or self._scene, self._recentre or recentre
        if buzz:
            self._buzzes.append((self.frames.own_now_s, buzz))
        self.has_news.set()

    def take(self) -> Outgoing:
        taken = Outgoing(self._scene, list(self._buzzes), self._recentre)
        self._scene, self._recentre = None, False
        self._buzzes.clear()
        self.has_news.clear()
        return taken


class WebXrHeadset:
    def __init__(self) -> None:
        self.is_expected = False  # while browsers can reach the station
        self._connection: Connection | None = None
        self._holder = ""
        self._kept_until_s = float("-inf")
        self._status = NOBODY

    @property
    def status(self) -> DeviceStatus:
        return self._status if self.is_expected else NOT_EXPECTED

    @property
    def has_a_page(self) -> bool:
        """It may not have entered VR yet."""
        return self._connection is not None

    def state(self, now_s: float) -> HeadsetState | None:
        """Once a tick."""
        if (connection := self._connection) is None:
            return None
        if connection.status != CONNECTED:
            self._status = connection.status
            return None
        state = connection.frames.take(now_s)
        self._status = CONNECTED if state else problems.SILENT
        if state:
            self._kept_until_s = now_s + KEPT_FOR_S
        return state

    def buzz(self, buzz: Buzz) -> None:
        if self._connection:
            self._connection.put(buzz=buzz)

    def recentre(self) -> None:
        if self._connection:
            self._connection.put(recentre=True)

    def show(self, scene: bytes) -> None:
        if self._connection:
            self._connection.put(scene=scene)

    async def run(self) -> None:
        """Browsers come to it."""
        await asyncio.Event().wait()

    @contextmanager
    def connected(self, holder: str, now_s: float) -> Iterator[Connection]:
        """`holder` tells headsets apart. One may always replace its own connection, which may be dead."""
        if holder != self._holder and now_s < self._kept_until_s:
            raise InUseError
        if replaced := self._connection:
            replaced.is_replaced = True
            replaced.has_news.set()
        self._connection = connection = Connection()
        self._holder, self._kept_until_s = holder, now_s + KEPT_FOR_S
        try:
            yield connection
        finally:
            if self._connection is connection:
                self._connection = None
                has_left = connection.status == NOBODY
                self._status = NOBODY if has_left else problems.SILENT
                if has_left:
                    self._kept_until_s = float("-inf")
