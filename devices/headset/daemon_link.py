"""The headset process's end of its pipes to the daemon."""

import os
import threading
import time
from collections import deque
from contextlib import suppress

from devices.headset import link
from devices.headset.interface import Buzz

EXIT_GRACE_S = 0.8
LATE_BUZZ_S = 0.5
MAX_WAITING_BUZZES = 8


class DaemonLink:
    """Takes over standard input and output, and ends this process when the daemon goes, however it goes."""

    def __init__(self) -> None:
        self.scene: bytes | None = None
        self.closed = threading.Event()
        self.recentre = threading.Event()
        self._buzzes: deque[tuple[float, Buzz]] = deque(maxlen=MAX_WAITING_BUZZES)
        self._orders = os.fdopen(os.dup(0), "rb")
        self._reports = os.dup(1)
        os.dup2(2, 1)  # runtimes and drivers print
        threading.Thread(target=self._listen, daemon=True).start()

    def report(self, report: link.Report) -> None:
        with suppress(BrokenPipeError):
            os.write(self._reports, link.encode(report))

    def take_buzzes(self) -> list[Buzz]:
        """A cue that comes late misleads, so buzzes held up by the runtime are dropped."""
        waiting = [self._buzzes.popleft() for _ in range(len(self._buzzes))]
        return [buzz for arrived_s, buzz in waiting if time.monotonic() - arrived_s <= LATE_BUZZ_S]

    def close(self) -> None:
        """The process ends shortly, even if its main thread is stuck inside the runtime."""
        self.closed.set()
        threading.Timer(EXIT_GRACE_S, os._exit, [0]).start()

    def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                order = link.read_order(self._orders)
                if isinstance(order, Buzz):
                    self._buzzes.append((time.monotonic(), order))
                elif isinstance(order, link.Recentre):
                    self.recentre.set()
                else:
                    self.scene = order
        self.close()
