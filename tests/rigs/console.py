"""`python console.py PID EVENT` does to that process's console what a person would, on Windows.

Wine has no console window to close. So a close is delivered as Windows delivers it: newest process first, on
a new thread at `CtrlRoutine`, and the process is ended when that thread is, or after five seconds.
"""

import ctypes
import sys
from contextlib import suppress
from ctypes.wintypes import DWORD, HANDLE, LPVOID

import psutil

CTRL_C_EVENT, CTRL_CLOSE_EVENT = 0, 2
CLOSE_LIMIT_MS = 5000
PROCESS_ALL_ACCESS = 0x1FFFFF
STATUS_CONTROL_C_EXIT = 0xC000013A

kernel32 = ctypes.WinDLL("kernel32")
kernel32.OpenProcess.restype = kernel32.CreateRemoteThread.restype = HANDLE
kernel32.CreateRemoteThread.argtypes = [HANDLE, LPVOID, ctypes.c_size_t, LPVOID, LPVOID, DWORD, LPVOID]


def close(process):
    handle = HANDLE(kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, process.pid))
    routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, LPVOID)
    thread = HANDLE(kernel32.CreateRemoteThread(handle, None, 0, routine, CTRL_CLOSE_EVENT, 0, None))
    kernel32.WaitForSingleObject(thread, CLOSE_LIMIT_MS)
    kernel32.TerminateProcess(handle, DWORD(STATUS_CONTROL_C_EXIT))


def main(pid, event):
    kernel32.FreeConsole()
    assert kernel32.AttachConsole(pid)
    if event == "ctrl-c":
        kernel32.SetConsoleCtrlHandler(deaf := ctypes.WINFUNCTYPE(DWORD, DWORD)(lambda _: True), True)
        assert kernel32.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), deaf
        kernel32.TerminateProcess(HANDLE(-1), 0)  # the event may yet come, and find no Python to run `deaf`
    pids = (DWORD * 64)()
    attached = pids[: kernel32.GetConsoleProcessList(pids, len(pids))]
    first = psutil.Process(pid)
    family = [each for each in (first, *first.children(recursive=True)) if each.pid in attached]
    for process in sorted(family, key=psutil.Process.create_time, reverse=True):
        with suppress(psutil.Error):
            {"close": close, "kill": psutil.Process.kill}[event](process)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
