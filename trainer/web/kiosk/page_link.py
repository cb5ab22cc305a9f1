"""One page's WebSocket, as `trainer.kiosk.wall` describes it."""

import asyncio
import contextlib
import time
from typing import Annotated

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field, TypeAdapter, ValidationError

from trainer.kiosk.kiosk import Kiosk
from trainer.kiosk.viewer import Viewer
from trainer.kiosk.wall import Role, WallOrder, WallWatch
from trainer.web.guard.rate_limit import RateLimit
from trainer.web.server import dismiss

MESSAGES_PER_S = 20
MESSAGES_AT_ONCE = 300  # staff may stop every bike at closing time

_FROM_PAGE = TypeAdapter[WallWatch | WallOrder](Annotated[WallWatch | WallOrder, Field(discriminator="kind")])


async def serve_page(kiosk: Kiosk, socket: web.WebSocketResponse, role: Role) -> None:
    """Until the page leaves or breaks a rule."""
    viewer = Viewer(role)
    kiosk.viewers.append(viewer)
    sender = asyncio.create_task(_send(kiosk, socket, viewer))
    try:
        if broken_rule := await _listen(kiosk, socket, viewer):
            await dismiss(socket, WSCloseCode.POLICY_VIOLATION, broken_rule)
    finally:
        kiosk.viewers.remove(viewer)
        sender.cancel()


async def _send(kiosk: Kiosk, socket: web.WebSocketResponse, viewer: Viewer) -> None:
    picture = kiosk.picture
    with contextlib.suppress(ConnectionError):
        while True:
            if update := viewer.update(picture, time.monotonic()):
                await socket.send_str(update.model_dump_json())
            picture = await kiosk.next_picture()


async def _listen(kiosk: Kiosk, socket: web.WebSocketResponse, viewer: Viewer) -> str | None:
    """The rule that the page broke, or None when it left."""
    limit = RateLimit(MESSAGES_PER_S, MESSAGES_AT_ONCE)
    async for received in socket:
        if received.type is WSMsgType.ERROR:
            break
        if not limit.allows(time.monotonic()):
            return f"Send at most {MESSAGES_PER_S} messages a second."
        try:
            message = _FROM_PAGE.validate_json(received.data)
        except ValidationError:
            return 'Send a well-formed message whose "kind" is "watch" or "order".'
        if isinstance(message, WallWatch):
            viewer.watched = message.stations
        else:
            kiosk.take_order(viewer, message, time.monotonic())
    return None
