"""How the engine is compiled, and where the result is kept.

numba's own cache checks only the file a function is written in, so an edit to a function it calls would
go unseen. The cache folder is therefore named after a hash of every file the engine is made of.
"""

import hashlib
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

import profiles

F = TypeVar("F", bound=Callable[..., Any])

# The step allocates nothing, so it needs no reference counting; no fastmath, so every machine agrees.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
RECORD_MODELS = ("energy.py", "formats.py", "levels.py", "outrider.py", "styles.py", "tactics.py")
# The step imports none of these, so an edit to one costs no compile.
NEVER_COMPILED = (
    "calls.py",
    "foresight.py",
    "game.py",
    "interpreting.py",
    "rollouts.py",
    "setup.py",
    "snapshots.py",
    "staging.py",
    "traits.py",
    "view.py",
)
UNUSED_CACHE_S = 14 * 24 * 3600

numba_config: Any = numba.config  # its settings are made at run time, so they have no types
compiled_functions: list[Callable[..., Any]] = []


def source_hash() -> str:
    """Changes with any edit to compiled code or to the profile models that shape its state."""
    sources = sorted(path for path in Path(__file__).parent.rglob("*.py") if path.name not in NEVER_COMPILED)
    sources += [Path(profiles.__file__).with_name(name) for name in RECORD_MODELS]
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]


def compiled(function: F) -> F:
    """Engine code: machine code when the step calls it, and the same plain Python from anywhere else."""
    compiled_functions.append(function)
    return register_jitable(**OPTIONS)(function)


def entry_point(function: F) -> F:
    """The way in from Python: compiled on its first call with all that it reaches, and cached.

    It lets go of the GIL, so a thread that plays futures does not hold up the tick.
    """
    users_folder = numba_config.CACHE_DIR
    folder = Path(users_folder or platformdirs.user_cache_path("football-trainer")) / "engine" / source_hash()
    try:
        _claim(folder)
    except OSError:  # Nowhere to write: compile at each start, rather than let numba pick a stale place.
        return cast(F, numba.njit(nogil=True, **OPTIONS)(function))
    numba_config.CACHE_DIR = str(folder)
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **OPTIONS)(function))
    finally:
        numba_config.CACHE_DIR = users_folder


@contextmanager
def watching_compile(on_progress: Callable[[float], None]) -> Iterator[None]:
    """Reports the share of the engine compiled so far. Nothing is reported when the cache serves it."""

    class Counter(event.Listener):
        done = 0

        def on_start(self, _: event.Event) -> None:
            on_progress(min(self.done / len(compiled_functions), 1.0))

        def on_end(self, _: event.Event) -> None:
            self.done += 1

    with event.install_listener("numba:compile", Counter()):
        yield


def _claim(folder: Path) -> None:
    """Marks this engine's cache as in use, and clears out those of engines long gone."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    for other in folder.parent.iterdir():
        if time.time() - other.stat().st_mtime > UNUSED_CACHE_S:
            shutil.rmtree(other, ignore_errors=True)
