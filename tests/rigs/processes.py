"""A program at a terminal of its own, on any system."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ON_WINDOWS = sys.platform == "win32"
CONSOLE = Path(__file__).with_name("console.py")
KILL = "kill" if ON_WINDOWS else signal.SIGKILL
CLOSE = "close" if ON_WINDOWS else signal.SIGHUP

posix_only = pytest.mark.skipif(ON_WINDOWS, reason="needs signals, files or programs that only Unix has")
windows_only = pytest.mark.skipif(not ON_WINDOWS, reason="`make test-windows` runs it under Wine")


class Program:
    """As asyncio's own process, which Windows has only on a loop that MQTT cannot use."""

    def __init__(self, command, **options):
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if ON_WINDOWS else {"start_new_session": True}
        self._process = process = subprocess.Popen(command, **apart, **options)
        self.pid, self.stdout = process.pid, process.stdout
        self.kill, self.send_signal = process.kill, process.send_signal

    @property
    def returncode(self):
        return self._process.poll()

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110 (a waiting thread could not be cancelled)
            await asyncio.sleep(0.01)
        return self.returncode

    async def signal_all(self, how):
        """Everything at its terminal gets it, as it does a Ctrl-C."""
        if ON_WINDOWS:
            event = "ctrl-c" if how == signal.SIGINT else how
            assert await Program([sys.executable, "-P", CONSOLE, str(self.pid), event]).wait() == 0
        else:
            os.killpg(self.pid, how)
