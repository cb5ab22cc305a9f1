"""Lines as the journal takes them: one to an entry, led by a syslog priority."""

import logging
import os
import sys

from trainer.text import printable

_PRIORITIES = ((logging.ERROR, 3), (logging.WARNING, 4), (logging.INFO, 6))
_DEBUG_PRIORITY = 7


def writes_to_journal() -> bool:
    """The variable alone proves nothing: a terminal that systemd started passes it on."""
    stream = os.fstat(sys.stderr.fileno()) if "JOURNAL_STREAM" in os.environ else None
    return stream is not None and os.environ["JOURNAL_STREAM"] == f"{stream.st_dev}:{stream.st_ino}"


def journal_line(level: int, text: str) -> str:
    priority = next((priority for least, priority in _PRIORITIES if level >= least), _DEBUG_PRIORITY)
    return f"<{priority}>{printable(' | '.join(text.splitlines()))}"
