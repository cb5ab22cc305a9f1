"""Serves glTF files. Building one takes a second of Python, which a thread would take from the tick."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import aclosing
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from trainer.errors import UserError
from trainer.review.worker import Worker

NOT_BUILT = "The model could not be built. See the station's log."

_files: dict[Hashable, bytes] = {}  # the same for every gateway


def serve_gltf(build: Callable[..., bytes], *arguments: Hashable) -> Handler:
    """`build` is pickled, and called once."""
    lock, key = asyncio.Lock(), (build, arguments)

    async def serve(_: web.Request) -> web.Response:
        async with lock, aclosing(Worker()) as worker:
            try:
                _files[key] = _files.get(key) or await worker.run(partial(build, *arguments))
            except UserError:
                raise web.HTTPInternalServerError(text=NOT_BUILT) from None
        return web.Response(
            body=_files[key], content_type="model/gltf-binary", headers={"Cache-Control": "no-cache"}
        )

    return serve
