"""Python in a child process, which the terminal cannot stop and which can tell when its parent has gone.

Work its pipes from threads: on Windows the selector event loop, which the MQTT client needs, cannot.
"""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from typing import IO, Any


def start_python(
    *arguments: str, stderr: int | None = None, shared: socket.socket | None = None
) -> subprocess.Popen[bytes]:
    """Its standard input and output are pipes. Follow it with `give_socket` if there is one to share.

    Neither Ctrl-C nor the closing of the terminal reaches it, so it is there while its parent shuts down.
    """
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own
    else:
        apart = {"start_new_session": True, "pass_fds": [shared.fileno()] if shared else []}
    command = (sys.executable, "-P", *arguments)  # -P keeps the working folder off the import path
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, **apart)


def take_stdin() -> IO[bytes]:
    """In the child: the pipe from its parent, which closes however the parent ends.

    It is moved, because on Windows a library that loads while a thread reads standard input can hang.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return pipe


def give_socket(child: subprocess.Popen[bytes], shared: socket.socket) -> None:
    """Waits for the child to call `take_socket`, or to end.

    Windows shares a socket with one process id. The child says its own, since `child.pid` is a launcher's.
    """
    assert child.stdin is not None
    assert child.stdout is not None
    with suppress(OSError, ValueError):  # it has ended, or is being stopped
        pid = int(child.stdout.readline())
        if sys.platform == "win32":
            answer = shared.share(pid).hex()
        else:
            answer = str(shared.fileno())
        os.write(child.stdin.fileno(), f"{answer}\n".encode())


def take_socket(pipe: IO[bytes]) -> socket.socket:
    """In the child, which exits here if its parent has no more use for it."""
    answer = b""
    with suppress(OSError):
        os.write(sys.stdout.fileno(), b"%d\n" % os.getpid())
        answer = pipe.readline()
    if not answer:
        sys.exit()
    if sys.platform == "win32":
        return socket.fromshare(bytes.fromhex(answer.decode()))
    return socket.socket(fileno=int(answer))
