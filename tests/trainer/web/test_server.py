"""What any application's server logs."""

import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from tests.rigs.waiting import until
from trainer.web.link.channels import SocketChannel
from trainer.web.server import serving

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def serving_only(handler):
    app = web.Application()
    app.router.add_get("/", handler)
    return serving(app, 0, lan=False)


async def test_a_page_that_gives_up_before_its_handshake_is_answered_logs_nothing(caplog):
    refused = asyncio.Event()

    async def answer_late(request):
        await until(lambda: request.transport is None)
        try:
            await SocketChannel().open(request)
        except ConnectionError:
            refused.set()
            raise

    async with serving_only(answer_late) as url:
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as page:
            page.sendall(HANDSHAKE)
        await refused.wait()
    assert not caplog.records


async def test_a_handler_that_fails_is_logged(caplog):
    async def fail(_):
        raise ZeroDivisionError

    async with serving_only(fail) as url, aiohttp.ClientSession() as http, http.get(url) as response:
        assert response.status == 500
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
