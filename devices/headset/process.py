"""The daemon's end of one headset process."""

import asyncio
import logging
import signal
import subprocess
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import IO, cast

from devices.child_process import start_python
from devices.headset import link
from devices.headset.mailbox import Mailbox

log = logging.getLogger(__name__)

EXIT_GRACE_S = 1.0
MAX_WAITING_COMMANDS = 16
MAX_LINE_BYTES = 65536


class HeadsetProcess:
    def __init__(self, *arguments: str) -> None:
        self._process = start_python(*arguments, stderr=subprocess.PIPE)
        self._reports = cast(IO[bytes], self._process.stdout)
        self._reader = ThreadPoolExecutor(1, "headset-reports")
        self._commands = Mailbox[link.Command](MAX_WAITING_COMMANDS)
        self._last_line = ""
        self._chatter = threading.Thread(target=self._log_chatter, args=[self._process.stderr], daemon=True)
        self._chatter.start()
        threading.Thread(target=self._write_commands, args=[self._process.stdin], daemon=True).start()

    def send(self, command: link.Command) -> None:
        """Never waits. Other commands overtake a waiting scene, and a newer scene replaces it."""
        self._commands.put(command, urgent=not isinstance(command, bytes))

    async def receive(self) -> link.Report:
        """Raises EOFError once the child has gone."""
        return await asyncio.wrap_future(self._reader.submit(link.read_report, self._reports))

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
        self._process.kill()

    async def stop(self) -> None:
        self._commands.close()
        try:
            await self._exit()
        finally:
            self.kill()
            self._reader.submit(self._reports.close)
            self._reader.shutdown(wait=False)
        await self._exit()
        # Bounded, because a service that the runtime started may have inherited the pipe.
        await asyncio.to_thread(self._chatter.join, EXIT_GRACE_S)

    async def _exit(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(self._process.wait, EXIT_GRACE_S)

    def _write_commands(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # the child has gone
            for command in self._commands:
                link.write(pipe, command)

    def _log_chatter(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(MAX_LINE_BYTES):
                if text := line.decode(errors="replace").strip():
                    log.debug("%s", text)
                    self._last_line = text


@asynccontextmanager
async def headset_process(*arguments: str) -> AsyncIterator[HeadsetProcess]:
    """Python, run with these arguments."""
    child = HeadsetProcess(*arguments)
    try:
        yield child
    finally:
        await child.stop()
