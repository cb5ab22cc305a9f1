"""A window that is never shown: Windows tells only windows of a log-off, a shutdown or a sleep."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes.wintypes import DWORD, HANDLE, HWND, INT, LPARAM, LPCWSTR, LPVOID, MSG, UINT, WPARAM

assert sys.platform == "win32"

_WM_QUIT = 0x12
_GWLP_WNDPROC = -4
_WindowProcedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)

_user32 = ctypes.WinDLL("user32", use_last_error=True)
_user32.CreateWindowExW.argtypes = [DWORD, LPCWSTR, LPCWSTR, DWORD, *[INT] * 4, *[HANDLE] * 3, LPVOID]
_user32.CreateWindowExW.restype = HWND
_user32.DefWindowProcW.argtypes = _user32.PostMessageW.argtypes = [HWND, UINT, WPARAM, LPARAM]
_user32.DefWindowProcW.restype = LPARAM
_user32.SetWindowLongPtrW.argtypes = [HWND, INT, _WindowProcedure]


class HiddenWindow:
    """Its own thread gives each handler its message's `wParam`. The sender waits for the handler."""

    def __init__(self, title: str, handlers: dict[int, Callable[[int], None]]) -> None:
        self._handlers = handlers
        opened: Future[int] = Future()
        threading.Thread(target=self._serve, args=[title, opened], name=title, daemon=True).start()
        self.handle = HWND(opened.result())

    def close(self) -> None:
        _user32.PostMessageW(self.handle, _WM_QUIT, 0, 0)

    def _serve(self, title: str, opened: Future[int]) -> None:
        # It has no parent, since a message-only window gets no broadcasts.
        window = _user32.CreateWindowExW(0, "STATIC", title, 0, 0, 0, 0, 0, None, None, None, None)
        if not window:
            opened.set_exception(ctypes.WinError(ctypes.get_last_error()))
            return
        procedure = _WindowProcedure(self._on_message)
        _user32.SetWindowLongPtrW(window, _GWLP_WNDPROC, procedure)
        opened.set_result(window)
        message = MSG()
        while _user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            _user32.DispatchMessageW(ctypes.byref(message))
        _user32.DestroyWindow(HWND(window))

    def _on_message(self, window: int, message: int, wparam: int, lparam: int) -> int:
        if handler := self._handlers.get(message):
            handler(wparam)
            return 0
        return int(_user32.DefWindowProcW(window, message, wparam, lparam))
