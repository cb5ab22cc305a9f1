"""systemd-logind's inhibitor locks, and its notice of a sleep that they do not stop, as a closed lid's."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack

from dbus_fast import BusType, DBusError, Message, MessageType
from dbus_fast.aio import MessageBus

from profiles.settings import APP_NAME

SERVICE, PATH, MANAGER = "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"
BUS, BUS_PATH = "org.freedesktop.DBus", "/org/freedesktop/DBus"
NOTICE = f"type='signal',sender='{SERVICE}',interface='{MANAGER}',member='PrepareForSleep'"
NOT_THERE = "org.freedesktop.DBus.Error.ServiceUnknown"
WHY = "A ride is under way"

Asleep = Callable[[], AbstractAsyncContextManager[None]]

log = logging.getLogger(__name__)


async def delay_sleep(asleep: Asleep) -> None:
    """Until it is cancelled. It does not fail for want of logind."""
    try:
        bus = await MessageBus(bus_type=BusType.SYSTEM, negotiate_unix_fd=True).connect()
        try:
            await _Logind(bus).hold(asleep)
        finally:
            bus.disconnect()
    except Exception:
        log.debug("Doing without logind", exc_info=True)  # A machine without it seldom sleeps.


class _Logind:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus
        self._is_sleeping, self._is_awake = asyncio.Event(), asyncio.Event()

    async def hold(self, asleep: Asleep) -> None:
        self._bus.add_message_handler(self._on_message)
        await self._call(Message(BUS, BUS_PATH, BUS, "AddMatch", signature="s", body=[NOTICE]))
        with ExitStack() as blocks, ExitStack() as delay:
            await self._lock(delay, "sleep", "delay")
            # Apart, since a service may be allowed the first and not the second.
            if not any([await self._lock(blocks, what, "block") for what in ("idle", "sleep")]):
                log.warning("logind will not hold off sleep for this user. Switch sleep off to ride.")
            while await self._is_sleeping.wait():
                async with asleep():
                    delay.close()
                    await self._is_awake.wait()
                await self._lock(delay, "sleep", "delay")

    async def _lock(self, locks: ExitStack, what: str, mode: str) -> bool:
        """Whether it was granted. It lasts until its file descriptor is closed."""
        asked = Message(SERVICE, PATH, MANAGER, "Inhibit", signature="ssss", body=[what, APP_NAME, WHY, mode])
        try:
            reply = await self._call(asked)
        except DBusError as error:
            if error.type == NOT_THERE:
                raise
            return False
        for descriptor in reply.unix_fds:
            os.set_inheritable(descriptor, False)  # Or a child process would hold it on.
            locks.callback(os.close, descriptor)
        return True

    async def _call(self, message: Message) -> Message:
        reply = await self._bus.call(message)
        if reply.message_type is MessageType.ERROR:
            raise DBusError(reply.error_name or "", message.member or "")
        return reply

    def _on_message(self, message: Message) -> None:
        if (message.interface, message.member, message.signature) == (MANAGER, "PrepareForSleep", "b"):
            if message.body[0]:
                self._is_awake.clear()
                self._is_sleeping.set()
            else:
                self._is_sleeping.clear()
                self._is_awake.set()
