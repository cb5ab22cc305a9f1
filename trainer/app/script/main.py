"""Plays the lines of standard input, and answers each on standard output."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import IO

from profiles.settings import Settings
from trainer.app.engine_compile import load_engine
from trainer.app.script.lines import read_lines
from trainer.app.script.station import Published, ScriptedStation, as_json
from trainer.errors import UserError

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def run_script(settings: Settings) -> int:
    """The exit code. However it ends, the session is stopped and the ride stored."""
    if sys.stdin is None or sys.stdout is None:
        raise UserError("A script needs standard input and output, and one of them is closed.")
    output = sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        load_engine()
        gc.freeze()  # or each full collection goes through all that numba has loaded
        stop, station = _Interrupts(), ScriptedStation(settings)
        with suppress(KeyboardInterrupt, BrokenPipeError):
            try:
                with suppress(KeyboardInterrupt), station:
                    _converse(station, sys.stdin.buffer, output, stop)
            finally:
                if failure := station.recorder.error:
                    print(f"trainer: Not all of the riding was stored. {failure}")
            with stop.while_waiting(unless_stopped=False):
                _write(output, station.ending)
    return 128 + stop.signal if stop.signal else 0


def _converse(station: ScriptedStation, source: IO[bytes], output: IO[bytes], stop: "_Interrupts") -> None:
    station.start()
    lines = read_lines(source)
    while True:
        with stop.while_waiting():
            line = next(lines, None)
        if line is None:
            return
        published = station.play(line, lambda: stop.signal is not None)
        with stop.while_waiting(unless_stopped=False):
            _write(output, published)


def _write(output: IO[bytes], published: Published) -> None:
    try:
        output.write(f"{as_json(published)}\n".encode())
        output.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), output.fileno())  # Python flushes it again at exit
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise BrokenPipeError from None
        raise UserError(f"The output cannot be written: {error.strerror}.") from None


class _Interrupts:
    """A signal breaks into a wait for a pipe, but never into a tick or the storing of the ride."""

    def __init__(self) -> None:
        self.signal: int | None = None
        self._is_waiting = False
        for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                signal.signal(number, self._on_signal)

    @contextmanager
    def while_waiting(self, *, unless_stopped: bool = True) -> Iterator[None]:
        self._is_waiting = True
        try:
            if self.signal and unless_stopped:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_waiting = False

    def _on_signal(self, number: int, _: object) -> None:
        self.signal = number
        if self._is_waiting:
            raise KeyboardInterrupt
