"""A TCP proxy on loopback that holds back every byte, as a far or busy network does."""

import asyncio
import contextlib


class SlowLink:
    """Bytes take `delay_s` each way. While `answers` is cleared, nothing comes back from the far end."""

    def __init__(self, far_port, delay_s, host, source):
        self.port = None
        self.answers = asyncio.Event()
        self.answers.set()
        self._far_port, self._delay_s = far_port, delay_s
        self._host, self._source = host, source
        self.conversations = []
        self._writers = []

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def converse(self, near_reader, near_writer):
        self.conversations.append(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection(
            self._host, self._far_port, local_addr=(self._source, 0)
        )
        self._writers += [near_writer, far_writer]
        await asyncio.gather(
            self._carry(near_reader, far_writer), self._carry(far_reader, near_writer, self.answers)
        )

    async def _carry(self, reader, writer, gate=None):
        loop = asyncio.get_running_loop()
        with contextlib.suppress(ConnectionError):
            while chunk := await reader.read(65536):
                if gate:
                    await gate.wait()
                loop.call_later(self._delay_s, lambda late=chunk: writer.is_closing() or writer.write(late))
        loop.call_later(self._delay_s, writer.close)


@contextlib.asynccontextmanager
async def slow_link(far_port, delay_s=0, host="127.0.0.1", source="127.0.0.1"):
    """Other addresses are for a `private_network`. The far end sees the bytes come from `source`."""
    link = SlowLink(far_port, delay_s, host, source)
    async with await asyncio.start_server(link.converse, host, 0) as server:
        link.port = server.sockets[0].getsockname()[1]
        try:
            yield link
        finally:
            link.answers.set()
            link.cut()
            await asyncio.gather(*link.conversations)
