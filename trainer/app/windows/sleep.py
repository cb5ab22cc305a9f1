"""The notice of a sleep that cannot be held off, as a closed lid's. Windows waits about two seconds."""

import asyncio
import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, closing
from ctypes.wintypes import HANDLE

from profiles.settings import APP_NAME
from trainer.app.windows import hidden_window

assert sys.platform == "win32"

WM_POWERBROADCAST = 0x218
PBT_APMSUSPEND, PBT_APMRESUMESUSPEND, PBT_APMRESUMEAUTOMATIC = 0x4, 0x7, 0x12
TITLE = f"{APP_NAME} sleep"
GOING_LIGHT_LIMIT_S = 5.0

_user32 = ctypes.WinDLL("user32")
_user32.RegisterSuspendResumeNotification.restype = HANDLE

log = logging.getLogger(__name__)


async def delay_sleep(asleep: Callable[[], AbstractAsyncContextManager[None]]) -> None:
    """Until it is cancelled. Each sleep waits for `asleep` to be entered, which is left on waking."""
    loop, may_sleep = asyncio.get_running_loop(), threading.Event()
    is_sleeping, is_awake = asyncio.Event(), asyncio.Event()

    def change(to: asyncio.Event, away_from: asyncio.Event) -> None:
        away_from.clear()
        to.set()

    def on_power_event(event: int) -> None:
        if event == PBT_APMSUSPEND:
            loop.call_soon_threadsafe(change, is_sleeping, is_awake)
            may_sleep.wait(GOING_LIGHT_LIMIT_S)
        elif event in (PBT_APMRESUMESUSPEND, PBT_APMRESUMEAUTOMATIC):
            loop.call_soon_threadsafe(change, is_awake, is_sleeping)

    try:
        window = hidden_window.HiddenWindow(TITLE, {WM_POWERBROADCAST: on_power_event})
    except OSError as error:
        log.warning("Windows will give no notice of a sleep (%s). Pause before one.", error.strerror)
        return
    with closing(window):
        # A laptop with Modern Standby tells only those who ask.
        registration = HANDLE(_user32.RegisterSuspendResumeNotification(window.handle, 0))
        try:
            while await is_sleeping.wait():
                async with asleep():
                    may_sleep.set()
                    await is_awake.wait()
                    may_sleep.clear()
        finally:
            _user32.UnregisterSuspendResumeNotification(registration)
