"""The event loop that the MQTT client needs."""

import asyncio
import errno
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class _Loop(asyncio.SelectorEventLoop):
    def add_writer(self, fd: Any, callback: Callable[[*Args], Any], *args: *Args) -> None:
        """aiomqtt asks a turn late, by when a broker that has gone may have had the socket closed."""
        try:
            super().add_writer(fd, callback, *args)
        except OSError as error:
            if error.errno != errno.EBADF:
                raise


def run_with_mqtt(main: Coroutine[Any, Any, T]) -> T:
    """aiomqtt watches its socket, which the default loop on Windows cannot do."""
    with asyncio.Runner(loop_factory=_Loop) as runner:
        return runner.run(main)
