"""Runs the devices beside the tick, and lets each finish its way out."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Self


class DeviceTasks:
    """Whatever has failed, each is cancelled only once: a second time would stop a bike going light."""

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def have_failed(self) -> bool:
        """Leaving then raises the failure."""
        return any(task.done() and task.exception() for task in self._tasks)

    def start(self, run: Coroutine[Any, Any, None]) -> None:
        self._tasks.append(asyncio.create_task(run))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        for ending in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
