"""Whether a game is stepped by plain Python, which gives the same bits some hundred times more slowly."""

from concurrent.futures import Future

from sim.compiler import numba_config

_compile: Future[None] | None = None


def interpret_until(compiled: Future[None]) -> None:
    """Every game changes over at its next step after that succeeds."""
    global _compile
    _compile = compiled


def is_compiling() -> bool:
    return _compile is not None and (not _compile.done() or _compile.exception() is not None)


def is_interpreted() -> bool:
    return bool(numba_config.DISABLE_JIT) or is_compiling()


def wait_for_the_compile() -> None:
    """Raises whatever stopped it."""
    if _compile is not None:
        _compile.result()
