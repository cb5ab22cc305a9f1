"""Puts the chunks of each station's session together, however often and in whatever order they come."""

from pathlib import Path

from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.records.requests import Receipt, UploadChunk
from trainer.history.records.session_upload import digest_of, store_once, unpack

MAX_BEGUN = 500
MAX_HELD_CHARACTERS = 32_000_000


class ChunkAssembler:
    """Chunks are kept only in memory: after a restart, the receipt asks for the first one again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._begun: dict[tuple[str, str], str] = {}  # by station and digest, the least recent first

    def take(self, station: str, sent: UploadChunk) -> Receipt:
        key = station, sent.digest
        packed = self._begun.pop(key, "")
        if sent.offset == len(packed):
            packed += sent.piece
        if len(packed) < sent.letters:
            self._hold(key, packed)
            return Receipt(wanted=len(packed))
        if digest_of(packed) != sent.digest:
            raise UserError("The session was damaged on its way.")
        upload = unpack(packed)
        with open_database(self._folder, create=True) as database:
            store_once(database, station, upload)
        return Receipt(wanted=None)

    def _hold(self, key: tuple[str, str], packed: str) -> None:
        if packed:
            self._begun[key] = packed
        while len(self._begun) > MAX_BEGUN or sum(map(len, self._begun.values())) > MAX_HELD_CHARACTERS:
            del self._begun[next(iter(self._begun))]
