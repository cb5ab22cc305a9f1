"""Handing things from one thread to another without ever holding up the first."""

import threading
from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    """Keeps the newest `size` urgent items, and behind them only the newest routine one."""

    def __init__(self, size: int) -> None:
        self._urgent: deque[T] = deque(maxlen=size)
        self._routine: deque[T] = deque(maxlen=1)
        self._closed = False
        self._changed = threading.Condition()

    def put(self, item: T, *, urgent: bool = True) -> None:
        with self._changed:
            (self._urgent if urgent else self._routine).append(item)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def __iter__(self) -> Iterator[T]:
        """Waits for each item, and ends once the mailbox is closed."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._urgent or self._routine or self._closed)
                if self._closed:
                    return
                item = (self._urgent or self._routine).popleft()
            yield item
