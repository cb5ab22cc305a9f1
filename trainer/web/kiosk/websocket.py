"""One page's link, as `trainer.web.kiosk.messages` describes it."""

import contextlib
import time
from collections.abc import Iterator
from typing import Annotated

from aiohttp import web
from pydantic import Field, TypeAdapter, ValidationError

from trainer.web.auth.tokens import AccessRole, AuthenticatedRequest
from trainer.web.kiosk.kiosk import Kiosk
from trainer.web.kiosk.messages import WallOrder, WallWatch
from trainer.web.kiosk.wall_client import WallClient
from trainer.web.link.links import BrokenRuleError, Rules

MAX_PAGES = 32  # for each role, so that a leaked wall link cannot shut the staff out
RULES = Rules(
    messages_per_s=20,
    messages_at_once=300,  # staff may stop every bike at closing time
    token_ended="This link is out of date. Open a new one from `trainer kiosk links`.",
)

_FROM_PAGE = TypeAdapter[WallWatch | WallOrder](Annotated[WallWatch | WallOrder, Field(discriminator="kind")])


class KioskPage:
    def __init__(self, kiosk: Kiosk, viewer: WallClient) -> None:
        self._kiosk = kiosk
        self._viewer = viewer

    async def next_message(self) -> str:
        snapshot = self._kiosk.snapshot
        while not (update := self._viewer.update(snapshot, time.monotonic())):
            snapshot = await self._kiosk.next_snapshot()
        return update.model_dump_json()

    def on_message(self, message: bytes) -> None:
        try:
            said = _FROM_PAGE.validate_json(message)
        except ValidationError:
            raise BrokenRuleError('Send a well-formed message whose "kind" is "watch" or "order".') from None
        if isinstance(said, WallWatch):
            self._viewer.watched = said.stations
        else:
            self._kiosk.commands.give(self._viewer, said, self._kiosk.snapshot, time.monotonic())


@contextlib.contextmanager
def open_page(kiosk: Kiosk, caller: AuthenticatedRequest) -> Iterator[KioskPage]:
    viewer = WallClient("staff" if caller.role is AccessRole.STAFF else "wall")
    if sum(each.role == viewer.role for each in kiosk.viewers) >= MAX_PAGES:
        raise web.HTTPServiceUnavailable(
            text=f"The {caller.role}'s link is already open on {MAX_PAGES} pages."
        )
    kiosk.viewers.append(viewer)
    try:
        yield KioskPage(kiosk, viewer)
    finally:
        kiosk.viewers.remove(viewer)
