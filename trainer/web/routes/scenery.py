"""Serves the scenery: all of it for each format, and only the goals for a saved game's pitch."""

import asyncio
from functools import cache, partial

from aiohttp import web

from profiles.names import FormatName
from trainer.body.scenery.gltf import goals_glb, scenery_glb
from trainer.review.frames import MAX_PITCH_M

_built = cache(scenery_glb)


def add_routes(app: web.Application) -> None:
    for name in FormatName:
        app.router.add_get(f"/scenery/{name}.glb", partial(_scenery, name))
    app.router.add_get("/goals.glb", _goals)


async def _scenery(name: FormatName, _: web.Request) -> web.Response:
    """A page asks for every format's at once, and building one is far quicker than starting a process."""
    body = await asyncio.to_thread(_built, name)
    return web.Response(body=body, content_type="model/gltf-binary", headers={"Cache-Control": "no-cache"})


async def _goals(request: web.Request) -> web.Response:
    """There are too many sizes to keep."""
    refusal = web.HTTPBadRequest(text=f"Give length_m and width_m, each from 1 to {MAX_PITCH_M}.")
    try:
        sides_m = [float(request.query[side]) for side in ("length_m", "width_m")]
    except (KeyError, ValueError):
        raise refusal from None
    if not all(1 <= side_m <= MAX_PITCH_M for side_m in sides_m):
        raise refusal
    return web.Response(body=await asyncio.to_thread(goals_glb, *sides_m), content_type="model/gltf-binary")
