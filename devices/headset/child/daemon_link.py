"""The headset process's end of its pipes to the daemon."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from devices.child_process import take_stdin
from devices.headset import link
from devices.headset.interface import Buzz
from devices.headset.mailbox import Mailbox

EXIT_GRACE_S = 0.8
LATE_BUZZ_S = 0.5
MAX_WAITING_BUZZES = 8


class DaemonLink:
    """Takes over standard input and output, and ends this process when the daemon goes, however it goes."""

    def __init__(self) -> None:
        self.scene: bytes | None = None
        self.closed = threading.Event()
        self.recentre = threading.Event()
        self._buzzes = Mailbox[tuple[float, Buzz]](MAX_WAITING_BUZZES)
        self._reported_s = 0.0
        self._commands = take_stdin()
        self._reports = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # runtimes and drivers print
        threading.Thread(target=self._listen, daemon=True).start()

    def report(self, report: link.Report) -> None:
        self._reported_s = time.monotonic()
        with suppress(OSError):  # the daemon has gone
            link.write(self._reports, report)

    def buzzes(self) -> Iterator[Buzz]:
        """Each as it arrives, until `close`.

        A cue that comes late misleads, so one is dropped if it was held up, or the runtime has stalled.
        """
        for arrived_s, buzz in self._buzzes:
            if time.monotonic() - min(arrived_s, self._reported_s) <= LATE_BUZZ_S:
                yield buzz

    def close(self) -> None:
        """The process ends shortly, even if its main thread is stuck inside the runtime."""
        self.closed.set()
        self._buzzes.close()
        threading.Timer(EXIT_GRACE_S, os._exit, [0]).start()

    def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                command = link.read_command(self._commands)
                if isinstance(command, Buzz):
                    self._buzzes.put((time.monotonic(), command))
                elif isinstance(command, link.Recentre):
                    self.recentre.set()
                else:
                    self.scene = command
        self.close()
