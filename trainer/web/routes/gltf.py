"""Serves glTF files. Building one takes a second of Python, which a thread would take from the tick."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import aclosing
from functools import cache, partial

from aiohttp import web
from aiohttp.typedefs import Handler

from trainer.errors import UserError
from trainer.review.worker import Worker

NOT_BUILT = "The model could not be built. See the station's log."

_files: dict[Hashable, bytes] = {}  # the same for every gateway


def serve_gltf(build: Callable[[], bytes]) -> Handler:
    async def serve(_: web.Request) -> web.Response:
        return await gltf_response(build)

    return serve


async def gltf_response(build: Callable[..., bytes], *arguments: Hashable) -> web.Response:
    async with _lock(asyncio.get_running_loop()):
        if (key := (build, arguments)) not in _files:
            try:
                async with aclosing(Worker()) as worker:
                    _files[key] = await worker.run(partial(build, *arguments))
            except UserError:
                raise web.HTTPInternalServerError(text=NOT_BUILT) from None
    return web.Response(
        body=_files[key], content_type="model/gltf-binary", headers={"Cache-Control": "no-cache"}
    )


@cache
def _lock(_: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """One build at a time, however many pages ask."""
    return asyncio.Lock()
