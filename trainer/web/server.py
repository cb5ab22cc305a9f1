"""Puts an application on a port, over HTTP and HTTPS, with the headers and limits that all of ours have."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator
from importlib import metadata
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from trainer.bus.listen import EVERY_NETWORK, LOOPBACK, listen
from trainer.web.auth.certificate import Certificate
from trainer.web.listener import accept

# The bundle is never in the source tree: even an editable install keeps it in site-packages.
STATIC = Path(str(metadata.distribution("football-trainer").locate_file("trainer/web/static")))
SEND_BUFFER_BYTES = 16384
CLOSE_LIMIT_S = 0.5
IDLE_LIMIT_S = 30

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Anyone on the network can send nonsense, and the complaint would quote it, token and all.
# Nor is it a fault of ours when a browser has left before it is answered.
_CLIENTS_DOING = (HttpProcessingError, ConnectionResetError)

log = logging.getLogger(__name__)
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _CLIENTS_DOING)))


@contextlib.asynccontextmanager
async def serving(
    app: web.Application, port: int, *, lan: bool, certificate: Certificate | None = None
) -> AsyncIterator[str]:
    """Gives the URL for the computer's own screen. Port 0 picks a free one."""
    app.on_response_prepare.append(_add_headers)
    runner = web.AppRunner(
        app,
        access_log=None,
        auto_decompress=False,  # a small body could otherwise swell without limit, on the tick
        logger=log,
        keepalive_timeout=IDLE_LIMIT_S,
        shutdown_timeout=CLOSE_LIMIT_S,
    )
    with listen(EVERY_NETWORK if lan else LOOPBACK, port, "--http-port") as listener:
        # Left alone, the kernel would hold megabytes of old frames for a slow viewer.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        await runner.setup()
        assert runner.server is not None
        accepting = asyncio.create_task(accept(listener, runner.server, certificate))
        try:
            # With a self-signed certificate it stays plain, so that the own screen's browser never warns.
            given = certificate.names if certificate else ()
            host = "localhost" if "localhost" in given else LOOPBACK
            yield f"{'https' if given else 'http'}://{host}:{listener.getsockname()[1]}/"
        finally:
            accepting.cancel()
            await asyncio.wait([accepting])
            listener.close()
            await runner.cleanup()


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    # A rider's data must not stay in the cache of a browser that others use.
    is_static = isinstance(response, web.FileResponse)
    response.headers.setdefault("Cache-Control", "no-cache" if is_static else "no-store")
