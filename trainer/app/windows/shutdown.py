"""A closed console, a log-off or a shutdown. Windows ends the process as soon as it has been answered.

So it is never answered: the process exits by itself, within the five seconds that Windows waits.
"""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from ctypes.wintypes import BOOL, DWORD

from profiles.settings import APP_NAME
from trainer.app.windows import hidden_window

assert sys.platform == "win32"

CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT = 2, 5, 6
WM_CLOSE, WM_ENDSESSION = 0x10, 0x16
TITLE = f"{APP_NAME} shutdown"
_FIRST_TO_SHUT_DOWN = 0x3FF

_kernel32 = ctypes.WinDLL("kernel32")
_handlers: list[object] = []  # Windows holds only their addresses

log = logging.getLogger(__name__)


def on_shutdown(stop: Callable[[], None]) -> None:
    """`stop` is called on another thread, and must lead to the process's exit."""

    def stop_and_hold_on() -> None:
        stop()
        threading.Event().wait()

    def on_console_event(event: int) -> bool:
        if event in (CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT):
            stop_and_hold_on()
        return False  # Ctrl-C and Ctrl-Break go on to become signals

    def on_end_session(is_ending: int) -> None:
        if is_ending:
            stop_and_hold_on()

    _handlers.append(handler := ctypes.WINFUNCTYPE(BOOL, DWORD)(on_console_event))
    _kernel32.SetConsoleCtrlHandler(handler, True)
    # Before the console and the launcher, trainer.exe, which takes this process with it.
    _kernel32.SetProcessShutdownParameters(_FIRST_TO_SHUT_DOWN, 0)
    try:  # taskkill asks with WM_CLOSE
        hidden_window.HiddenWindow(TITLE, {WM_ENDSESSION: on_end_session, WM_CLOSE: lambda _: stop()})
    except OSError as error:
        log.warning("Windows will give no notice of a shutdown (%s). Stop the trainer first.", error.strerror)
