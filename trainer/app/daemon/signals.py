"""The signals that end a run."""

import signal
import sys

if sys.platform == "win32":
    from trainer.app.windows.shutdown import on_shutdown

# Left alone, Ctrl-\ would kill the daemon and Ctrl-Z freeze it, each with the load still on.
# Windows has Ctrl-Break.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")


class StopRequest:
    """Only a flag is set, so a second Ctrl-C cannot cut the shutdown short."""

    def __init__(self) -> None:
        self.has_come = False

    def listen(self) -> None:
        for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                signal.signal(number, self._on_signal)
        if sys.platform == "win32":
            on_shutdown(self._on_signal)

    def _on_signal(self, *_: object) -> None:
        self.has_come = True
