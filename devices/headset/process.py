"""The daemon's end of one headset process."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE

from devices.headset import link

log = logging.getLogger(__name__)

EXIT_GRACE_S = 1.0


class HeadsetProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        assert process.stderr
        self._process = process
        self._orders = process.stdin
        self._reports = process.stdout
        self._last_line = ""
        self._chatter = asyncio.create_task(self._log_chatter(process.stderr))

    def send(self, order: link.Order) -> None:
        """A child too stuck to empty its pipe misses the order."""
        if not self._orders.is_closing() and not self._orders.transport.get_write_buffer_size():
            self._orders.write(link.encode(order))

    async def receive(self) -> link.Report:
        return await link.read_report(self._reports)

    @property
    def failure(self) -> str | None:
        """After `stop`: why it died, or None if it left in good order."""
        code = self._process.returncode
        if not code:
            return None
        if code < 0:
            return signal.strsignal(-code)
        return self._last_line or f"exit code {code}"

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def stop(self) -> None:
        self._orders.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), EXIT_GRACE_S)
        finally:
            self.kill()
        # Bounded, because a service that the runtime started may have inherited the pipes.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(self._process.wait(), self._chatter), EXIT_GRACE_S)

    async def _log_chatter(self, stderr: asyncio.StreamReader) -> None:
        while chunk := await stderr.read(65536):
            if text := chunk.decode(errors="replace").strip():
                log.debug("%s", text)
                self._last_line = text.splitlines()[-1]


@asynccontextmanager
async def headset_process(painter: str) -> AsyncIterator[HeadsetProcess]:
    # -P keeps the working folder off the import path. A process group of its own keeps Ctrl-C for the daemon.
    command = (sys.executable, "-P", "-m", "devices.headset.child", painter)
    child = HeadsetProcess(
        await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=0)
    )
    try:
        yield child
    finally:
        await child.stop()
