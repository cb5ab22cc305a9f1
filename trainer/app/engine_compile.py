"""Loads the engine before it is needed, showing progress if it has to be compiled first."""

import contextlib
import os
import threading
from collections.abc import Callable
from typing import IO, Any, cast

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from devices.child_process import start_python, take_stdin
from profiles.match import MatchSetup
from sim.compiler import numba_config, watching_compile
from sim.setup import new_match
from sim.step import play_compiled_until
from sim.structs import as_array

NOTICE = "Compiling the match engine for this computer. It takes about a minute, and only this once."
COMPILER = ("-m", "trainer.app.engine_compile")

OnProgress = Callable[[float], None]


class _NotCompiledError(Exception):
    pass


def load_engine() -> None:
    console = Console(stderr=True)
    bar = Progress(BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), console=console, transient=True)

    def show(share: float) -> None:
        if not bar.tasks:
            console.print(NOTICE, soft_wrap=True)
            bar.add_task("", total=1)
            if console.is_terminal:
                bar.start()
        bar.update(bar.task_ids[0], completed=share)

    try:
        if not loads_from_the_cache():
            compile_engine(show)
    finally:
        if bar.live.is_started:
            bar.stop()


def loads_from_the_cache() -> bool:
    def refuse(_: float) -> None:
        raise _NotCompiledError

    try:
        _load(refuse)
    except _NotCompiledError:
        return False
    return True


def compile_engine(on_progress: OnProgress) -> None:
    if _has_a_cache():
        _compile_in_a_child(on_progress)
    _load(on_progress)


def _load(on_progress: OnProgress) -> None:
    if numba_config.DISABLE_JIT:
        return
    # A full disk fails only the saving of the compiled engine, which is in memory by then.
    with watching_compile(on_progress), contextlib.suppress(OSError):
        play_compiled_until(as_array(new_match(MatchSetup(seed=0))), 1)


def _has_a_cache() -> bool:
    return cast(Any, play_compiled_until).stats.cache_path is not None


def _compile_in_a_child(on_progress: OnProgress) -> None:
    """Compiling takes 250 MB that a process never gives back."""
    on_progress(0)
    with start_python(*COMPILER) as child:
        assert child.stdout is not None
        for line in child.stdout:
            on_progress(float(line))


def _follow_the_parent(pipe: IO[bytes]) -> None:
    pipe.read()
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_follow_the_parent, args=[take_stdin()], daemon=True).start()
    _load(lambda share: print(share, flush=True))
    os._exit(0)
