"""Loads the engine beside the loop. If it must be compiled first, games are interpreted meanwhile."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future

from trainer.app.fast_imports import fast_imports

COMPILING = "Compiling the match engine, only this once. It takes about a minute, and you can play meanwhile."


class EngineLoader:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.can_play = False
        self._say = say
        self._loaded: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def raise_if_failed(self) -> None:
        if self._loaded.done():
            self._loaded.result()

    def exit_if_compiling(self) -> None:
        """A compile cannot be interrupted, and Python's own exit would pull LLVM from under it."""
        if self._thread.is_alive() and not self._loaded.done():
            sys.stdout.flush()
            os._exit(0)

    def _run(self) -> None:
        try:
            self._load()
        except Exception as error:
            self._loaded.set_exception(error)
        else:
            gc.freeze()  # a full collection of all that numba has loaded would stall several ticks
            self._loaded.set_result(None)
            self.can_play = True

    def _load(self) -> None:
        with fast_imports():
            import sim.game  # noqa: F401  # or the tick that starts a game would
            from sim.interpreting import interpret_until
            from trainer.app.engine_compile import compile_engine, loads_from_the_cache

            if loads_from_the_cache():
                return
        interpret_until(self._loaded)
        self.can_play = True
        self._say(COMPILING)
        compile_engine(lambda _: None)
