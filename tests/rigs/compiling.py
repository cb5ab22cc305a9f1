"""A first start, whose compile ends when the test says so."""

from concurrent.futures import Future
from contextlib import contextmanager

from sim.interpreting import interpret_until


@contextmanager
def compiling():
    compiled, done = Future(), Future()
    done.set_result(None)
    interpret_until(compiled)
    try:
        yield compiled
    finally:
        compiled.cancel()
        interpret_until(done)
