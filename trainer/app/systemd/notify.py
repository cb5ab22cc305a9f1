"""Tells systemd how the process is doing: see sd_notify(3). Nothing here waits."""

import contextlib
import math
import os
import socket
import sys
from collections.abc import Mapping

EXTEND_EVERY_S = 5
EXTEND_BY_S = 60
FEEDS_PER_WATCHDOG = 4


class Notifier:
    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        watchdog_s = int(environment.get("WATCHDOG_USEC") or 0) / 1e6
        self._feed_every_s = watchdog_s / FEEDS_PER_WATCHDOG
        self._extended_at_s = self._fed_at_s = -math.inf
        self._progress: float | None = None

    def still_starting(self, status: str, now_s: float) -> None:
        """For as long as this is called, the start does not time out."""
        if now_s - self._extended_at_s >= EXTEND_EVERY_S:
            self._extended_at_s = now_s
            self._send(f"EXTEND_TIMEOUT_USEC={EXTEND_BY_S * 1_000_000}\nSTATUS={status}")

    def ready(self, status: str = "Ready") -> None:
        self._send(f"READY=1\nSTATUS={status}")

    def progressed(self, progress: float, now_s: float) -> None:
        """Feeds the watchdog only if `progress`, such as a count of ticks, has moved since the last feed."""
        if self._feed_every_s and progress != self._progress and now_s - self._fed_at_s >= self._feed_every_s:
            self._progress, self._fed_at_s = progress, now_s
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1\nSTATUS=Stopping")

    def _send(self, message: str) -> None:
        if sys.platform == "win32" or not self._address:
            return
        # A manager that is busy or gone is no reason to stop a ride.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.setblocking(False)
            manager.sendto(message.encode(), self._address)
