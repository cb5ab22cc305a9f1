"""Work that another thread does while the tick looks in."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Job(Generic[T]):
    """One piece of work at a time. Starting another forgets the last, which still runs to its end."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._future: Future[T] | None = None

    @property
    def is_pending(self) -> bool:
        """Started, and not yet taken."""
        return self._future is not None

    @property
    def is_done(self) -> bool:
        return self._future is not None and self._future.done()

    def start(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._future = self._executor.submit(work, *args, **kwargs)

    def take(self) -> T | None:
        """What the work returned or raised, once. None until then: if it may return None, ask `is_done`."""
        if self._future is None or not self._future.done():
            return None
        future, self._future = self._future, None
        return future.result()

    def forget(self) -> None:
        self._future = None
