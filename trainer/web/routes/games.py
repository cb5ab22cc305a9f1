"""The routes of saved games. Disk work goes to a thread and heavy work to the workshop, never the tick."""

import asyncio
import json
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from http import HTTPStatus
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, JsonValue

from trainer.errors import UserError
from trainer.review.file.game_file import SUFFIX
from trainer.review.file.pack_json import as_json
from trainer.review.filming.making import Wanted
from trainer.review.keeping.library import Entry, Library, Stamp, Unreadable, download_name
from trainer.review.keeping.owners import Asker
from trainer.review.notes import Note
from trainer.review.saved_game import SavedGame
from trainer.review.workshop import BusyError, Workshop
from trainer.web.routes import game_requests as asked
from trainer.web.routes.game_door import GameDoor, id_of, refusal
from trainer.words import printable

MAX_UPLOADS = 2
GAMES_KEPT_OPEN = 2


class Games:
    def __init__(self, data_dir: Path, door: GameDoor) -> None:
        self._door = door
        self._owners = door.owners
        self._off_the_loop = door.off_the_loop
        self._library = Library(data_dir)
        self._workshop = Workshop(data_dir)
        self._uploads = asyncio.Semaphore(MAX_UPLOADS)
        self._opened = lru_cache(GAMES_KEPT_OPEN)(self._open_version)

    def add_to(self, app: web.Application) -> None:
        routes: list[tuple[str, str, Handler]] = [
            ("GET", "/games", self._list),
            ("POST", "/games", self._make),
            ("POST", "/games/upload", self._upload),
            ("GET", "/unreadable-games", self._unreadable),
            ("GET", "/games/{game}", self._details),
            ("PATCH", "/games/{game}", self._rename),
            ("DELETE", "/games/{game}", self._delete),
            ("GET", "/games/{game}/file", self._download),
            ("GET", "/games/{game}/film", self._film),
            ("GET", "/games/{game}/notes", self._notes),
            ("PUT", "/games/{game}/notes/{note}", self._put_note),
            ("PATCH", "/games/{game}/notes/{note}", self._swap_note),
            ("DELETE", "/games/{game}/notes/{note}", self._remove_note),
            ("GET", "/games/{game}/staged", self._staged),
            ("POST", "/games/{game}/tour", self._tour),
        ]
        for method, path, handler in routes:
            app.router.add_route(method, path, self._door.guarding(handler))
        app.on_cleanup.append(self._close)

    async def _close(self, _: web.Application) -> None:
        await self._workshop.close()
        await self._door.close()

    def _open(self, game_id: str) -> SavedGame:
        return self._opened(game_id, self._library.stamp(game_id))

    def _open_version(self, game_id: str, _: Stamp) -> SavedGame:
        return self._library.open(game_id)

    async def _list(self, request: web.Request) -> web.Response:
        return await self._listed(self._library.list, self._door.asker(request))

    async def _unreadable(self, request: web.Request) -> web.Response:
        return await self._listed(self._library.unreadable, self._door.asker(request))

    async def _listed(self, find: Callable[[], Iterable[Entry | Unreadable]], asker: Asker) -> web.Response:
        shown = partial(self._owners.shows, asker=asker)
        return _json(
            await self._off_the_loop(lambda: asked.json_array([each for each in find() if shown(each.id)]))
        )

    async def _add(self, request: web.Request, job: str, **arguments: JsonValue) -> web.Response:
        """The game is claimed even if its maker has left by the time that it is ready."""
        seat = self._door.asker(request).seat

        async def add() -> web.Response:
            try:
                entry = await self._workshop.do(job, **arguments)
            except UserError as error:
                return refusal(error)
            await self._off_the_loop(lambda: self._owners.claim(json.loads(entry)["id"], seat))
            return _json(entry)

        return await asyncio.shield(add())

    async def _make(self, request: web.Request) -> web.Response:
        wanted = Wanted.model_validate_json(await asked.small_body(request))
        return await self._add(request, "make", wanted=wanted.model_dump(mode="json"))

    async def _upload(self, request: web.Request) -> web.Response:
        name = asked.Uploading.model_validate(dict(request.query)).name
        if self._uploads.locked():
            raise BusyError("Other files are being uploaded. Try again in a moment.")
        async with self._uploads, asked.spooled_body(request) as path:
            return await self._add(request, "upload", name=printable(name), path=path)

    async def _details(self, request: web.Request) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.details(self._open(id_of(request)))))

    async def _rename(self, request: web.Request) -> web.Response:
        name = asked.Renaming.model_validate_json(await asked.small_body(request)).name
        await self._off_the_loop(lambda: self._library.rename(id_of(request), name))
        return _json(await self._off_the_loop(lambda: as_json(self._library.entry(id_of(request)))))

    async def _delete(self, request: web.Request) -> web.Response:
        await self._off_the_loop(lambda: self._library.delete(id_of(request)))
        await self._off_the_loop(lambda: self._owners.forget(id_of(request)))
        return _done()

    async def _download(self, request: web.Request) -> web.Response:
        content = await self._off_the_loop(lambda: self._library.path(id_of(request)).read_bytes())
        try:
            name = download_name(
                (await self._off_the_loop(lambda: self._library.entry(id_of(request)))).about
            )
        except UserError:  # a newer release may open what this one cannot
            name = f"game{SUFFIX}"
        return web.Response(
            body=content, headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
        )

    async def _film(self, request: web.Request) -> web.Response:
        wanted = asked.FilmRange.model_validate(dict(request.query))
        rows = (await self._off_the_loop(lambda: self._open(id_of(request)))).film.rows
        return web.Response(body=rows[wanted.start : wanted.start + wanted.count].astype("<f4").tobytes())

    async def _notes(self, request: web.Request) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.json_array(self._library.notes(id_of(request)))))

    async def _put_note(self, request: web.Request) -> web.Response:
        note = Note.model_validate_json(await asked.small_body(request))
        if note.id != request.match_info["note"]:
            raise UserError(asked.WRONG_NOTE_ID)
        await self._off_the_loop(lambda: self._library.put_note(id_of(request), note))
        return _json(as_json(note))

    async def _swap_note(self, request: web.Request) -> web.Response:
        swap = asked.NoteSwap.model_validate_json(await asked.small_body(request))
        change = partial(swap.made_to, note_id=request.match_info["note"])
        await self._off_the_loop(lambda: self._library.change_notes(id_of(request), change))
        return _done()

    async def _remove_note(self, request: web.Request) -> web.Response:
        await self._off_the_loop(
            lambda: self._library.remove_note(id_of(request), request.match_info["note"])
        )
        return _done()

    async def _staged(self, request: web.Request) -> web.Response:
        staging = asked.Staging.model_validate(dict(request.query))
        return await self._work_on(request, "stage", staging)

    async def _tour(self, request: web.Request) -> web.Response:
        touring = asked.Touring.model_validate_json(await asked.small_body(request))
        return await self._work_on(request, "guide", touring)

    async def _work_on(self, request: web.Request, job: str, arguments: BaseModel) -> web.Response:
        await self._off_the_loop(lambda: self._library.path(id_of(request)))
        return _json(await self._workshop.do(job, game_id=id_of(request), **arguments.model_dump()))


def _json(body: bytes) -> web.Response:
    return web.Response(body=body, content_type="application/json")


def _done() -> web.Response:
    return web.Response(status=HTTPStatus.NO_CONTENT)
