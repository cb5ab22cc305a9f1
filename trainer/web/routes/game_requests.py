"""What the routes of saved games take and give, and how they refuse."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from pydantic import BaseModel, Field

from profiles.match import MAX_SEED
from trainer.bus.messages import Payload
from trainer.errors import UserError
from trainer.review.file.archive import MAX_FILE_BYTES
from trainer.review.file.pack_json import as_json, giving_way
from trainer.review.library.library import download_name
from trainer.review.notes import Note
from trainer.review.saved_game import GameEvents, GameHeader, SavedGame

MAX_JSON_BYTES = 16_384
MAX_ROWS = 600
MAX_STAGED_S = 30
CHUNK_BYTES = 262_144
SILENCE_LIMIT_S = 30


class TooLargeError(UserError):
    pass


class GameDetails(BaseModel):
    about: GameHeader
    story: GameEvents = Field(description="With no events: the key ones have a route of their own.")
    notes: list[Note]
    frames: int = Field(description="How many.")
    author: str = Field(description="Of whoever asks. A request that gives it is refused for anyone else.")


class Renaming(Payload):
    name: str


class NoteEdit(Payload):
    was: Note | None
    now: Note | None


class Uploading(Payload):
    name: str = Field(default="Upload", max_length=255)


class FrameRange(Payload):
    start: int = Field(default=0, ge=0)
    count: int = Field(default=MAX_ROWS, ge=1, le=MAX_ROWS)


class Staging(Payload):
    tick: int = Field(ge=0)
    seed: int = Field(default=0, ge=0, le=MAX_SEED)
    seconds: float = Field(default=8, gt=0, le=MAX_STAGED_S)


class PlayingFrom(Payload):
    tick: int = Field(ge=0)
    player: int = Field(ge=0)


class Touring(Payload):
    player: int = Field(ge=0)


def json_array(items: Iterable[BaseModel]) -> bytes:
    """Item by item, because one call for a long list would hold the GIL throughout."""
    return b"[%b]" % b",".join([as_json(item) for item in giving_way(items)])


def details(game: SavedGame, author: str) -> bytes:
    """A `GameDetails`."""
    story = as_json(game.story.model_copy(update={"events": ()}))
    parts = as_json(game.about), story, json_array(game.notes), len(game.frame_table), author.encode()
    return b'{"about":%b,"story":%b,"notes":%b,"frames":%d,"author":"%b"}' % parts


def attachment(kind: str, name: str, suffix: str) -> str:
    """As RFC 6266 has it: a name in ASCII for any client, and the true one if that differs."""
    plain, whole = download_name(kind, name, suffix, ascii_only=True), download_name(kind, name, suffix)
    return f'attachment; filename="{plain}"' + (
        "" if whole == plain else f"; filename*=UTF-8''{quote(whole)}"
    )


async def small_body(request: web.Request, max_bytes: int = MAX_JSON_BYTES) -> bytes:
    return b"".join([chunk async for chunk in _chunks(request, max_bytes)])


@asynccontextmanager
async def spooled_body(request: web.Request) -> AsyncIterator[Path]:
    """The path of a file that holds it, for as long as the block lasts."""
    # Windows would let no other process open a NamedTemporaryFile.
    with tempfile.TemporaryDirectory(prefix="football-trainer-upload-", ignore_cleanup_errors=True) as folder:
        with (path := Path(folder, "body")).open("wb") as spool:
            async for chunk in _chunks(request, MAX_FILE_BYTES):
                await asyncio.to_thread(spool.write, chunk)
            await asyncio.to_thread(spool.flush)
        yield path


async def _chunks(request: web.Request, max_bytes: int) -> AsyncIterator[bytes]:
    if "Content-Encoding" in request.headers:
        raise UserError("Send it as it is, with no Content-Encoding.")
    size = 0
    while max(size, request.content_length or 0) <= max_bytes:
        try:
            chunk = await asyncio.wait_for(request.content.read(CHUNK_BYTES), SILENCE_LIMIT_S)
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise UserError("It stopped arriving before its end. Send it again.") from None
        if not chunk:
            return
        size += len(chunk)
        yield chunk
    most = f"{max_bytes // 10**6} MB" if max_bytes >= 10**6 else f"{max_bytes:,} bytes"
    raise TooLargeError(f"That is too large: send at most {most}.")
