"""Serves the scenery: all of it for each format, and only the goals for a saved game's pitch."""

import asyncio
from functools import partial

from aiohttp import web

from profiles.names import FormatName
from trainer.body.scenery.gltf import goals_glb, scenery_glb
from trainer.review.frames import MAX_PITCH_M
from trainer.web.routes.gltf import serve_gltf

_BUILDS = {name: partial(scenery_glb, name) for name in FormatName}


def add_routes(app: web.Application) -> None:
    for name, build in _BUILDS.items():
        app.router.add_get(f"/scenery/{name}.glb", serve_gltf(build))
    app.router.add_get("/goals.glb", _goals)


async def _goals(request: web.Request) -> web.Response:
    """There are too many sizes to keep, and building one is far quicker than starting a process."""
    refusal = web.HTTPBadRequest(text=f"Give length_m and width_m, each from 1 to {MAX_PITCH_M}.")
    try:
        sides_m = [float(request.query[side]) for side in ("length_m", "width_m")]
    except (KeyError, ValueError):
        raise refusal from None
    if not all(1 <= side_m <= MAX_PITCH_M for side_m in sides_m):
        raise refusal
    return web.Response(body=await asyncio.to_thread(goals_glb, *sides_m), content_type="model/gltf-binary")
