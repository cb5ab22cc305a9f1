"""Writes from a thread of its own: a full pipe or a Ctrl-S must not stop the game."""

import logging
import os
import sys
import threading
from collections import deque
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from trainer.app.terminal.panel import draw_panel
from trainer.app.terminal.state import TerminalState
from trainer.text import printable

REFRESH_S = 0.2
MAX_WAITING_LINES = 1000


class Screen(logging.Handler):
    """News goes to stdout and warnings to stderr. While open, it also takes logged warnings."""

    def __init__(self, state: TerminalState) -> None:
        super().__init__(logging.WARNING)
        self._state = state
        self._console = Console(file=sys.stdout)
        self._lines: deque[tuple[str, bool]] = deque(maxlen=MAX_WAITING_LINES)
        self._secrets: deque[Text] = deque(maxlen=1)
        self._live: Live | None = None
        self._wants_panel = False
        self._closing = False
        self._wake = threading.Event()
        self._writer = threading.Thread(target=self._write_until_closed, name="screen", daemon=True)

    def __enter__(self) -> Self:
        logging.getLogger().addHandler(self)
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
        self._closing = True
        self._wake.set()
        self._writer.join()

    def say(self, line: str) -> None:
        self._lines.append((line, False))
        self._wake.set()

    def warn(self, line: str) -> None:
        self._lines.append((line, True))
        self._wake.set()

    def confide(self, secret: Text) -> None:
        """Shown to a person at a terminal. A file, a pipe or the journal gets nothing."""
        if sys.stdout.isatty():
            self._secrets.append(secret)
            self._wake.set()

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).splitlines():
            self.warn(line)

    def show_panel(self) -> None:
        self._wants_panel = sys.stdout.isatty() and self._console.is_interactive

    def hide_panel(self) -> None:
        """So that the last lines have the whole terminal."""
        self._wants_panel = False

    def _write_until_closed(self) -> None:
        try:
            while not self._closing:
                self._wake.wait(REFRESH_S)
                self._wake.clear()
                waiting = len(self._lines)
                self._refresh_panel()  # first, since it may shrink to leave these lines in sight
                self._write_lines(waiting)
            self.hide_panel()
            self._refresh_panel()
            self._write_lines(len(self._lines))
        except OSError:
            # The reader left, as `head` does, but the rider plays on. Python's flush at exit would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _write_lines(self, count: int) -> None:
        for _ in range(count):
            line, is_warning = self._lines.popleft()
            line = printable(line).rstrip()
            stream = sys.stderr if is_warning else sys.stdout
            if self._live and stream.isatty():
                self._console.print(Text(line, "yellow" if is_warning else ""), soft_wrap=True)
            else:
                print(line, file=stream, flush=True)
        if self._secrets and not self._console.options.ascii_only:
            self._console.print(self._secrets.popleft(), soft_wrap=True)

    def _refresh_panel(self) -> None:
        if self._wants_panel and self._live is None:
            self._live = Live(
                console=self._console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        elif self._live and not self._wants_panel:
            self._live.stop()
            self._live = None
        if self._live:
            self._live.update(draw_panel(self._state, *self._console.size), refresh=True)
