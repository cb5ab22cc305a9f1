"""Holds off the computer's sleep during a session, since a sleeping computer leaves the load on."""

import asyncio
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager

from wakepy import keep

from trainer.app.daemon.device_tasks import DeviceTasks

if sys.platform == "linux":
    from trainer.app.daemon.logind import delay_sleep
elif sys.platform == "win32":
    from trainer.app.windows.sleep import delay_sleep

LOOK_EVERY_S = 0.25
GOING_LIGHT_S = 3.0  # An idle computer may sleep the moment that it is let.

log = logging.getLogger(__name__)


class SleepGuard:
    """A sleep that the system announces anyway waits for `asleep` to be entered. That is left on waking."""

    def __init__(
        self, is_in_session: Callable[[], bool], asleep: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._is_in_session = is_in_session
        self._asleep = asleep

    async def run(self) -> None:
        while True:
            await self._until(in_session=True)
            async with AsyncExitStack() as holds:
                holds.enter_context(_held_by_the_desktop())
                if sys.platform == "linux" or sys.platform == "win32":
                    delays = await holds.enter_async_context(DeviceTasks())
                    delays.start(delay_sleep(self._asleep))
                while self._is_in_session():
                    await self._until(in_session=False)
                    await asyncio.sleep(GOING_LIGHT_S)

    async def _until(self, *, in_session: bool) -> None:
        while self._is_in_session() is not in_session:  # noqa: ASYNC110 (the tick is to do nothing for this)
            await asyncio.sleep(LOOK_EVERY_S)


@contextmanager
def _held_by_the_desktop() -> Iterator[None]:
    """Windows, macOS, GNOME or KDE. Their calls can wait, and a hold must end on the thread that took it."""
    released = threading.Event()

    def hold() -> None:
        try:
            # Linux may have no desktop, and has logind.
            with keep.running(on_fail="pass" if sys.platform == "linux" else "error"):
                released.wait()
        except Exception:
            log.warning("Sleep cannot be held off, and would leave the resistance on. Switch sleep off.")
            log.debug("wakepy failed", exc_info=True)

    threading.Thread(target=hold, name="sleep guard", daemon=True).start()
    try:
        yield
    finally:
        released.set()
