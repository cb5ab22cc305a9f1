"""One command at a time on a control point that answers each, be it FTMS's or Wahoo's."""

import asyncio

from devices.bike.control.channel import NoReplyError
from devices.bike.transport import REFUSED_FIX, Link

REPLY_TIMEOUT_S = 3.0


class Exchange:
    def __init__(self, link: Link, uuid: str) -> None:
        self._link, self._uuid = link, uuid
        self._awaited: tuple[int, asyncio.Future[int]] | None = None

    async def ask(self, request: bytes) -> int:
        """The result code. A request starts with its opcode."""
        reply = asyncio.get_running_loop().create_future()
        self._awaited = request[0], reply  # Before the write, which the reply can overtake.
        try:
            async with asyncio.timeout(REPLY_TIMEOUT_S):
                await self._link.write(self._uuid, request)
                return int(await reply)
        except TimeoutError:
            raise NoReplyError(f"{self._link.name} does not answer commands", REFUSED_FIX) from None
        finally:
            self._awaited = None

    def answered(self, opcode: int, result: int) -> None:
        if self._awaited and self._awaited[0] == opcode and not self._awaited[1].done():
            self._awaited[1].set_result(result)
