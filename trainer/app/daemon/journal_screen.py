"""The screen of a station that systemd runs."""

import logging

from trainer.app.systemd.journal import journal_line
from trainer.app.terminal.screen import Screen


class JournalScreen(Screen):
    def say(self, line: str) -> None:
        super().say(journal_line(logging.INFO, line))

    def warn(self, line: str) -> None:
        super().warn(journal_line(logging.WARNING, line))

    def emit(self, record: logging.LogRecord) -> None:
        super().warn(journal_line(record.levelno, self.format(record)))
