"""What the daemon needs of its computer's desktop. That uses the doctor, which sits above the daemon."""

from collections.abc import Callable
from typing import Protocol

from devices.bike.interface import Bike
from trainer.app.daemon.signals import StopRequest
from trainer.history.records.client import RecordsClient
from trainer.web.routes.desktop import Desktop


class DaemonDesktop(Desktop, Protocol):
    is_under_way: Callable[[], bool]

    async def on_serving(self, page: str) -> None: ...


MakeDesktop = Callable[[Bike | None, RecordsClient, StopRequest], DaemonDesktop]
