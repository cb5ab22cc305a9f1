"""A port the user named is theirs or nothing. One they did not name may move."""

import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import NamedTuple, TypeVar

from trainer.errors import UserError

ANY_FREE_PORT = 0

Address = TypeVar("Address")

log = logging.getLogger(__name__)


class UsualPort(NamedTuple):
    number: int
    server: str
    option: str


MQTT_PORT = UsualPort(1883, "the broker", "--mqtt-port")
HTTP_PORT = UsualPort(8080, "the page", "--http-port")


async def serve(
    stack: AsyncExitStack,
    server: Callable[[int], AbstractAsyncContextManager[Address]],
    named: int | None,
    usual: UsualPort,
) -> Address:
    if named is not None:
        return await stack.enter_async_context(server(named))
    try:
        return await stack.enter_async_context(server(usual.number))
    except UserError:
        address = await stack.enter_async_context(server(ANY_FREE_PORT))
    log.warning(
        "Port %d is taken, so %s is at %s instead. Choose a port with %s.",
        *(usual.number, usual.server, address, usual.option),
    )
    return address
