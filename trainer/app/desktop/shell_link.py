"""A Windows shortcut, made by the shell itself through COM."""

import ctypes
import sys
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
IN_THIS_PROCESS = 1
# Each method's place in its interface's table.
QUERY_INTERFACE, RELEASE = 0, 2
SET_DESCRIPTION, SET_ARGUMENTS, SET_ICON_LOCATION, SET_PATH = 7, 11, 17, 20
SAVE = 6


def save_shell_link(path: Path, program: Path, arguments: str, icon: Path, about: str) -> None:
    """Raises OSError. Keep it off the loop's thread, which Bluetooth needs in another COM apartment."""
    com, link, file = ctypes.OleDLL("ole32"), ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as undo:
        com.CoInitialize(None)
        undo.callback(ctypes.WinDLL("ole32").CoUninitialize)
        com.CoCreateInstance(SHELL_LINK, None, IN_THIS_PROCESS, I_SHELL_LINK_W, ctypes.byref(link))
        undo.callback(_call, link, RELEASE)
        _call(link, SET_PATH, str(program))
        _call(link, SET_ARGUMENTS, arguments)
        _call(link, SET_DESCRIPTION, about)
        _call(link, SET_ICON_LOCATION, str(icon), 0)
        _call(link, QUERY_INTERFACE, I_PERSIST_FILE, ctypes.byref(file))
        undo.callback(_call, file, RELEASE)
        _call(file, SAVE, str(path), 1)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))(place, f"method {place}")
    method(interface, *arguments)
