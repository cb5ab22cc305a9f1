"""Loading libraries without the costs that they add by default."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fast_imports() -> Iterator[None]:
    """What is loaded here stays for good, so looking through it for garbage only delays starts and ticks."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no matrix of ours is worth a thread on every core
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
