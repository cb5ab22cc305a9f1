"""Serves the footballer. Building him takes a second of Python, which a thread would take from the tick."""

import asyncio
import sys
from subprocess import DEVNULL, PIPE, Popen

from aiohttp import web

_BUILD = "import sys; from trainer.body.gltf import footballer_glb; sys.stdout.buffer.write(footballer_glb())"


class Footballer:
    _file = b""  # the same for every gateway

    def __init__(self) -> None:
        self._building = asyncio.Lock()

    async def serve(self, _: web.Request) -> web.Response:
        async with self._building:
            Footballer._file = Footballer._file or await _build()
        return web.Response(
            body=Footballer._file, content_type="model/gltf-binary", headers={"Cache-Control": "no-cache"}
        )


async def _build() -> bytes:
    """A thread reads the pipe, which on Windows the MQTT client's event loop cannot."""
    child = Popen((sys.executable, "-P", "-c", _BUILD), stdin=DEVNULL, stdout=PIPE, start_new_session=True)  # noqa: ASYNC220
    try:
        file, _ = await asyncio.to_thread(child.communicate)
    finally:
        child.kill()
    if child.returncode:
        raise web.HTTPInternalServerError(text="The footballer could not be built. See the station's log.")
    return file
