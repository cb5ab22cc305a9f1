"""Serves the motion studies. Each is found afresh by the engine, in a process of its own."""

from functools import partial

from aiohttp import web

from trainer.errors import UserError
from trainer.motion.studies.catalogue import SITUATIONS
from trainer.motion.studies.messages import MOST_EXAMPLES, Studies, StudyEntry
from trainer.review.worker import BACKGROUND_NICENESS, Worker


def add_routes(app: web.Application) -> None:
    worker = Worker(BACKGROUND_NICENESS)

    async def stop(_: web.Application) -> None:
        await worker.aclose()

    app.on_shutdown.append(stop)
    app.router.add_get("/studies", _list)
    app.router.add_get(r"/studies/{id}/{example:[0-9]{1,9}}", partial(_study, worker))


async def _list(_: web.Request) -> web.Response:
    entries = [StudyEntry.of(name) for name in SITUATIONS]
    return web.json_response(text=Studies(entries=entries).model_dump_json())


async def _study(worker: Worker, request: web.Request) -> web.Response:
    name, example = request.match_info["id"], int(request.match_info["example"])
    if name not in SITUATIONS or not 1 <= example <= MOST_EXAMPLES:
        raise web.HTTPNotFound(text=f"There is no such study. Each has examples 1 to {MOST_EXAMPLES:,}.")
    try:
        answer = web.json_response(text=await worker.run(partial(_found, name, example)))
    except UserError as error:
        raise web.HTTPServiceUnavailable(text=str(error)) from None
    answer.enable_compression()
    return answer


def _found(name: str, example: int) -> str:
    from trainer.motion.studies.finder import study

    return study(name, example).model_dump_json()
