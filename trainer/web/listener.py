"""Takes connections on one port, each plain or TLS as its first byte says."""

import asyncio
import contextlib
import socket

from aiohttp import web

from trainer.bus.loop import MAX_CONNECTIONS
from trainer.web.auth.certificate import Certificate

GREETING_LIMIT_S = 10
ACCEPT_AGAIN_S = 0.1
_TLS_HANDSHAKE = b"\x16"


async def accept(listener: socket.socket, server: web.Server, certificate: Certificate | None) -> None:
    """Until it is cancelled. Without a certificate, every connection is taken as plain."""
    greetings: set[asyncio.Task[None]] = set()
    listener.setblocking(False)
    try:
        while True:
            await _readable(listener)
            try:
                connection, _ = listener.accept()
            except OSError:  # it has left already, or no more files may be opened
                await asyncio.sleep(ACCEPT_AGAIN_S)
                continue
            if len(server.connections) + len(greetings) >= MAX_CONNECTIONS:
                connection.close()
                continue
            greeting = asyncio.create_task(_greet(connection, server, certificate))
            greetings.add(greeting)
            greeting.add_done_callback(greetings.discard)
    finally:
        for greeting in greetings:
            greeting.cancel()
        await asyncio.gather(*greetings, return_exceptions=True)


async def _greet(connection: socket.socket, server: web.Server, certificate: Certificate | None) -> None:
    """A browser that does not trust the certificate yet hangs up, which is no fault of ours."""
    with contextlib.suppress(OSError), contextlib.ExitStack() as undo:
        undo.callback(connection.close)
        connection.setblocking(False)
        async with asyncio.timeout(GREETING_LIMIT_S):
            await _readable(connection)
            tls = None
            if certificate and connection.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                tls = await certificate.context_for(connection.getsockname()[0])
            undo.pop_all()  # the loop closes it from here on
            await asyncio.get_running_loop().connect_accepted_socket(server, connection, ssl=tls)


async def _readable(waited_for: socket.socket) -> None:
    loop, is_ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(waited_for, is_ready.set)
    try:
        await is_ready.wait()
    finally:
        loop.remove_reader(waited_for)
