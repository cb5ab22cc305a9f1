"""The routes of saved games. Disk work goes to a thread and heavy work to the worker, never the tick."""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache, partial
from http import HTTPStatus

from aiohttp import hdrs, web

from trainer.errors import UserError
from trainer.review import worker_jobs
from trainer.review.file.game_file import SUFFIX
from trainer.review.file.pack_json import as_json
from trainer.review.key_events import key_events
from trainer.review.library.library import Stamp
from trainer.review.library.owners import Owner
from trainer.review.library.visibility import VisibleGames
from trainer.review.note_edits import edit_note
from trainer.review.recording.generate import GameRequest
from trainer.review.saved_game import SavedGame
from trainer.review.tours.stops import without_tour
from trainer.review.worker import BACKGROUND_NICENESS, BusyError, Worker
from trainer.text import printable
from trainer.web.routes import game_requests as asked
from trainer.web.routes.game_access import GameAccess, GamesHandler, id_of, refusal
from trainer.web.routes.scenarios import add_scenario_routes

MAX_UPLOADS = 2
GAMES_KEPT_OPEN = 2

log = logging.getLogger(__name__)


class Games:
    def __init__(self, access: GameAccess) -> None:
        self._access = access
        self._off_the_loop = access.off_the_loop
        self._library = access.library
        self._data_dir = access.library.folder.parent
        self._worker = Worker(BACKGROUND_NICENESS)
        self._uploads = asyncio.Semaphore(MAX_UPLOADS)
        self._opened = lru_cache(GAMES_KEPT_OPEN)(self._open_version)

    def add_to(self, app: web.Application) -> None:
        routes: list[tuple[str, str, GamesHandler]] = [
            ("GET", "/games", self._list),
            ("POST", "/games", self._make),
            ("POST", "/games/upload", self._upload),
            ("GET", "/unreadable-games", self._unreadable),
            ("GET", "/game-author", self._author),
            ("GET", "/games/{game}", self._details),
            ("PATCH", "/games/{game}", self._rename),
            ("DELETE", "/games/{game}", self._delete),
            ("GET", "/games/{game}/file", self._download),
            ("GET", "/games/{game}/film", self._frame_table),
            ("GET", r"/games/{game}/key-events/{player:[0-9]{0,3}}", self._key_events),
            ("GET", "/games/{game}/notes", self._notes),
            ("PATCH", "/games/{game}/notes/{note}", self._edit_note),
            ("GET", "/games/{game}/staged", self._staged),
            ("GET", "/games/{game}/scenario", self._scenario),
            ("POST", "/games/{game}/tour", self._tour),
            ("DELETE", r"/games/{game}/tour/{player:[0-9]{1,3}}", self._remove_tour),
        ]
        for method, path, handler in routes:
            app.router.add_route(method, path, self._access.guarding(handler))
        add_scenario_routes(app, self._access)
        app.on_startup.append(self._start)
        app.on_cleanup.append(self._close)

    async def _start(self, _: web.Application) -> None:
        try:
            await self._off_the_loop(self._library.owners.upgrade)
        except UserError as error:
            log.warning(
                "The station's games are not yet noted as its own. The next save tries again. %s", error
            )

    async def _close(self, _: web.Application) -> None:
        await self._worker.aclose()
        await self._access.close()

    async def _open(self, request: web.Request, games: VisibleGames) -> SavedGame:
        def open_it() -> SavedGame:
            stored_id = games.to_read(id_of(request))
            return self._opened(stored_id, self._library.stamp(stored_id))

        self._access.note_use()
        return await self._off_the_loop(open_it)

    def _open_version(self, stored_id: str, _: Stamp) -> SavedGame:
        return self._library.open(stored_id)

    async def _list(self, _: web.Request, games: VisibleGames) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.json_array(games.list())))

    async def _unreadable(self, _: web.Request, games: VisibleGames) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.json_array(games.unreadable())))

    async def _author(self, _: web.Request, games: VisibleGames) -> web.Response:
        return web.json_response(
            {"author": games.requester.author, "is_rider": games.requester.identity is not None}
        )

    async def _add(self, games: VisibleGames, job: Callable[[Owner], str]) -> web.Response:
        """The game is stored for its maker even if they have left by the time that it is ready."""
        owner, owners = games.requester.owner, self._library.owners

        async def add() -> web.Response:
            try:
                await self._off_the_loop(owners.upgrade)
                game_id = await self._worker.run(partial(job, owner))
                await self._off_the_loop(games.follow_join)
                return _json(await self._off_the_loop(lambda: as_json(games.entry(game_id))))
            except UserError as error:
                return refusal(error)

        return await asyncio.shield(add())

    async def _make(self, request: web.Request, games: VisibleGames) -> web.Response:
        wanted = GameRequest.model_validate_json(await asked.small_body(request))
        return await self._add(games, partial(worker_jobs.make, self._data_dir, wanted))

    async def _upload(self, request: web.Request, games: VisibleGames) -> web.Response:
        name = asked.Uploading.model_validate(dict(request.query)).name
        if self._uploads.locked():
            raise BusyError("Other files are being uploaded. Try again in a moment.")
        async with self._uploads, asked.spooled_body(request) as path:
            return await self._add(games, partial(worker_jobs.upload, self._data_dir, printable(name), path))

    async def _details(self, request: web.Request, games: VisibleGames) -> web.Response:
        game = await self._open(request, games)
        return _json(await self._off_the_loop(lambda: asked.details(game, games.requester.author)))

    async def _rename(self, request: web.Request, games: VisibleGames) -> web.Response:
        name = asked.Renaming.model_validate_json(await asked.small_body(request)).name
        await self._off_the_loop(lambda: self._library.rename(games.to_change(id_of(request)), name))
        return _json(await self._off_the_loop(lambda: as_json(games.entry(id_of(request)))))

    async def _delete(self, request: web.Request, games: VisibleGames) -> web.Response:
        await self._off_the_loop(lambda: games.delete(id_of(request)))
        return _done()

    async def _download(self, request: web.Request, games: VisibleGames) -> web.Response:
        content = await self._off_the_loop(
            lambda: self._library.path(games.to_read(id_of(request))).read_bytes()
        )
        try:
            name = (await self._off_the_loop(lambda: games.entry(id_of(request)))).about.name
        except UserError:  # a newer release may open what this one cannot
            name = ""
        headers = {hdrs.CONTENT_DISPOSITION: asked.attachment("game", name, SUFFIX)}
        return web.Response(body=content, headers=headers)

    async def _frame_table(self, request: web.Request, games: VisibleGames) -> web.Response:
        wanted = asked.FrameRange.model_validate(dict(request.query))
        rows = (await self._open(request, games)).frame_table.rows
        return web.Response(body=rows[wanted.start : wanted.start + wanted.count].astype("<f4").tobytes())

    async def _key_events(self, request: web.Request, games: VisibleGames) -> web.Response:
        game, player = await self._open(request, games), request.match_info["player"]
        events = key_events(game, int(player) if player else None)
        return _json(await self._off_the_loop(lambda: asked.json_array(events)))

    async def _notes(self, request: web.Request, games: VisibleGames) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.json_array(games.notes(id_of(request)))))

    async def _edit_note(self, request: web.Request, games: VisibleGames) -> web.Response:
        edit = asked.NoteEdit.model_validate_json(await asked.small_body(request))
        if edit.now and edit.now.id != request.match_info["note"]:
            raise UserError("The note's id differs from the one in its address.")
        change = partial(edit_note, note_id=request.match_info["note"], was=edit.was, now=edit.now)
        await self._off_the_loop(lambda: games.change_notes(id_of(request), change))
        return _done()

    async def _staged(self, request: web.Request, games: VisibleGames) -> web.Response:
        staging = asked.Staging.model_validate(dict(request.query))
        stored_id = await self._off_the_loop(lambda: games.to_read(id_of(request)))
        job = partial(worker_jobs.play_on, self._data_dir, stored_id, **staging.model_dump())
        return _json(await self._worker.run(job))

    async def _scenario(self, request: web.Request, games: VisibleGames) -> web.Response:
        wanted = asked.PlayingFrom.model_validate(dict(request.query))
        stored_id = await self._off_the_loop(lambda: games.to_read(id_of(request)))
        job = partial(worker_jobs.scenario, self._data_dir, stored_id, wanted.tick, wanted.player)
        return _json(await self._worker.run(job))

    async def _tour(self, request: web.Request, games: VisibleGames) -> web.Response:
        touring = asked.Touring.model_validate_json(await asked.small_body(request))
        stored_id = await self._off_the_loop(lambda: games.to_change(id_of(request)))
        job = partial(worker_jobs.add_tour, self._data_dir, stored_id, touring.player)
        return _json(await self._worker.run(job))

    async def _remove_tour(self, request: web.Request, games: VisibleGames) -> web.Response:
        change = partial(without_tour, player=int(request.match_info["player"]))
        await self._off_the_loop(lambda: games.change_notes(id_of(request), change))
        return await self._notes(request, games)


def _json(body: bytes) -> web.Response:
    return web.Response(body=body, content_type="application/json")


def _done() -> web.Response:
    return web.Response(status=HTTPStatus.NO_CONTENT)
