"""Loads the engine beside the loop, which meanwhile finds devices and handles signals."""

import gc
import os
import sys
import threading
from concurrent.futures import Future

from rich.console import Console

from trainer.app.fast_imports import fast_imports


class EngineLoader:
    def __init__(self) -> None:
        self._loaded: Future[None] = Future()
        self._thread = threading.Thread(target=self._load, name="engine", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_ready(self) -> bool:
        """Raises whatever stopped it loading."""
        if self._loaded.done():
            self._loaded.result()
        return self._loaded.done()

    def exit_if_compiling(self) -> None:
        """A compile cannot be interrupted, and Python's own exit would pull LLVM from under it."""
        if self._thread.is_alive() and not self._loaded.done():
            console = Console(file=sys.__stderr__)
            if console.is_terminal:  # the progress display hid the cursor
                console.line()
                console.show_cursor()
            os._exit(0)

    def _load(self) -> None:
        try:
            with fast_imports():
                from trainer.app.engine_compile import load_engine

            load_engine()
        except Exception as error:
            self._loaded.set_exception(error)
        else:
            gc.freeze()  # a full collection of all that numba has loaded would stall several ticks
            self._loaded.set_result(None)
