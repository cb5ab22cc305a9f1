"""The routes of saved games. Disk work goes to a thread and heavy work to the workshop, never the tick."""

import asyncio
import json
import socket
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, JsonValue, ValidationError

from trainer.bus.messages import Message
from trainer.errors import UserError
from trainer.review.game_file import SUFFIX
from trainer.review.library import Entry, Library, NoSuchGameError, Stamp, Unreadable, download_name
from trainer.review.making import Wanted
from trainer.review.notes import Note
from trainer.review.pack_json import as_json, first_fault
from trainer.review.saved_game import SavedGame
from trainer.review.workshop import BusyError, Workshop
from trainer.web import game_requests as asked
from trainer.web.access import is_own_screen
from trainer.web.game_owners import Asker, NotYoursError, Owners, saved_game_in
from trainer.web.rate_limit import RateLimit
from trainer.web.seating import Seating
from trainer.words import printable

READS_PER_S, READS_AT_ONCE = 50, 300
CHANGES_PER_S, CHANGES_AT_ONCE = 10, 60
MAX_IN_HAND = 64
MAX_UPLOADS = 2
GAMES_KEPT_OPEN = 2
SEND_BUFFER_BYTES = 262_144  # the gateway's own is kept small for live frames, and would slow a download

T = TypeVar("T")
_STATUSES: dict[type[UserError], HTTPStatus] = {
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    asked.TooLargeError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    NotYoursError: HTTPStatus.FORBIDDEN,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
}


class Games:
    def __init__(self, data_dir: Path, seating: Seating) -> None:
        self._seating = seating
        self._owners = Owners(data_dir)
        self._library = Library(data_dir)
        self._workshop = Workshop(data_dir)
        self._disk = ThreadPoolExecutor(1, "games")  # more would only take the GIL from the tick more often
        self._reads = RateLimit(READS_PER_S, READS_AT_ONCE)
        self._changes = RateLimit(CHANGES_PER_S, CHANGES_AT_ONCE)
        self._in_hand = 0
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
            ("DELETE", "/games/{game}/notes/{note}", self._remove_note),
            ("GET", "/games/{game}/staged", self._staged),
            ("POST", "/games/{game}/tour", self._tour),
        ]
        for method, path, handler in routes:
            app.router.add_route(method, path, self._within_limits(handler))
        app.on_cleanup.append(self._close)

    def hear(self, message: Message) -> None:
        if game_id := saved_game_in(message):
            self._disk.submit(self._owners.claim, game_id, self._seating.seat)

    def _within_limits(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            limit = self._reads if request.method == hdrs.METH_GET else self._changes
            if connection := request.get_extra_info("socket"):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            self._in_hand += 1
            try:
                if self._in_hand > MAX_IN_HAND or not limit.allows(time.monotonic()):
                    raise BusyError("Too many requests at once. Try again in a moment.")
                if "game" in request.match_info:
                    changes, asker = request.method != hdrs.METH_GET, self._asker(request)
                    await self._off_the_loop(lambda: self._owners.check(_id(request), asker, changes=changes))
                return await handler(request)
            except ValidationError as error:
                return _refusal(UserError(f"{first_fault(error)}."))
            except OSError as error:
                return _refusal(UserError(f"The station's disk failed: {error.strerror}."))
            except UserError as error:
                return _refusal(error)
            finally:
                self._in_hand -= 1

        return handle

    async def _close(self, _: web.Application) -> None:
        await self._workshop.close()
        await asyncio.to_thread(self._disk.shutdown)

    async def _off_the_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._disk, work)

    def _open(self, game_id: str) -> SavedGame:
        return self._opened(game_id, self._library.stamp(game_id))

    def _open_version(self, game_id: str, _: Stamp) -> SavedGame:
        return self._library.open(game_id)

    def _asker(self, request: web.Request) -> Asker:
        return Asker(self._seating.seat, is_own_screen(request))

    async def _list(self, request: web.Request) -> web.Response:
        return await self._listed(self._library.list, self._asker(request))

    async def _unreadable(self, request: web.Request) -> web.Response:
        return await self._listed(self._library.unreadable, self._asker(request))

    async def _listed(self, find: Callable[[], Iterable[Entry | Unreadable]], asker: Asker) -> web.Response:
        shown = partial(self._owners.shows, asker=asker)
        return _json(
            await self._off_the_loop(lambda: asked.json_array([each for each in find() if shown(each.id)]))
        )

    async def _add(self, job: str, **arguments: JsonValue) -> web.Response:
        """The game is claimed even if its maker has left by the time that it is ready."""
        seat = self._seating.seat

        async def add() -> web.Response:
            try:
                entry = await self._workshop.do(job, **arguments)
            except UserError as error:
                return _refusal(error)
            await self._off_the_loop(lambda: self._owners.claim(json.loads(entry)["id"], seat))
            return _json(entry)

        return await asyncio.shield(add())

    async def _make(self, request: web.Request) -> web.Response:
        wanted = Wanted.model_validate_json(await asked.small_body(request))
        return await self._add("make", wanted=wanted.model_dump(mode="json"))

    async def _upload(self, request: web.Request) -> web.Response:
        name = asked.Uploading.model_validate(dict(request.query)).name
        if self._uploads.locked():
            raise BusyError("Other files are being uploaded. Try again in a moment.")
        async with self._uploads, asked.spooled_body(request) as path:
            return await self._add("upload", name=printable(name), path=path)

    async def _details(self, request: web.Request) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.details(self._open(_id(request)))))

    async def _rename(self, request: web.Request) -> web.Response:
        name = asked.Renaming.model_validate_json(await asked.small_body(request)).name
        await self._off_the_loop(lambda: self._library.rename(_id(request), name))
        return _json(await self._off_the_loop(lambda: as_json(self._library.entry(_id(request)))))

    async def _delete(self, request: web.Request) -> web.Response:
        await self._off_the_loop(lambda: self._library.delete(_id(request)))
        await self._off_the_loop(lambda: self._owners.forget(_id(request)))
        return _done()

    async def _download(self, request: web.Request) -> web.Response:
        content = await self._off_the_loop(lambda: self._library.path(_id(request)).read_bytes())
        try:
            name = download_name((await self._off_the_loop(lambda: self._library.entry(_id(request)))).about)
        except UserError:  # a newer release may open what this one cannot
            name = f"game{SUFFIX}"
        return web.Response(
            body=content, headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
        )

    async def _film(self, request: web.Request) -> web.Response:
        wanted = asked.FilmRange.model_validate(dict(request.query))
        rows = (await self._off_the_loop(lambda: self._open(_id(request)))).film.rows
        return web.Response(body=rows[wanted.start : wanted.start + wanted.count].astype("<f4").tobytes())

    async def _notes(self, request: web.Request) -> web.Response:
        return _json(await self._off_the_loop(lambda: asked.json_array(self._library.notes(_id(request)))))

    async def _put_note(self, request: web.Request) -> web.Response:
        note = Note.model_validate_json(await asked.small_body(request))
        if note.id != request.match_info["note"]:
            raise UserError("The note's id differs from the one in its address.")
        await self._off_the_loop(lambda: self._library.put_note(_id(request), note))
        return _json(as_json(note))

    async def _remove_note(self, request: web.Request) -> web.Response:
        await self._off_the_loop(lambda: self._library.remove_note(_id(request), request.match_info["note"]))
        return _done()

    async def _staged(self, request: web.Request) -> web.Response:
        staging = asked.Staging.model_validate(dict(request.query))
        return await self._work_on(request, "stage", staging)

    async def _tour(self, request: web.Request) -> web.Response:
        touring = asked.Touring.model_validate_json(await asked.small_body(request))
        return await self._work_on(request, "guide", touring)

    async def _work_on(self, request: web.Request, job: str, arguments: BaseModel) -> web.Response:
        await self._off_the_loop(lambda: self._library.path(_id(request)))
        return _json(await self._workshop.do(job, game_id=_id(request), **arguments.model_dump()))


def _id(request: web.Request) -> str:
    return request.match_info["game"]


def _json(body: bytes) -> web.Response:
    return web.Response(body=body, content_type="application/json")


def _done() -> web.Response:
    return web.Response(status=HTTPStatus.NO_CONTENT)


def _refusal(error: UserError) -> web.Response:
    return web.json_response({"error": str(error)}, status=_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))
