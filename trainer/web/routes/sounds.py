"""Serves each sound's samples, and the list of their names."""

from aiohttp import web

from trainer.body.samples import SAMPLES


def add_routes(app: web.Application) -> None:
    app.router.add_get(r"/sounds/{file:[a-z0-9-]+\.(?:wav|json)}", _file)


async def _file(request: web.Request) -> web.FileResponse:
    return web.FileResponse(SAMPLES / request.match_info["file"], headers={"Cache-Control": "no-cache"})
