"""The games in an S3 bucket: an object each and no index, since R2 takes one write a second to a key."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from obstore.exceptions import AlreadyExistsError, BaseError, PreconditionError
from obstore.store import S3Store

from trainer.errors import UserError
from trainer.review.file.archive import MAX_FILE_BYTES
from trainer.review.file.game_file import SUFFIX
from trainer.review.library.accounts import Account
from trainer.review.library.folder import PLAIN_ID

GAMES = "football-trainer/games-1/"  # the number is this layout's version
CHECK = "football-trainer/check"
DELETED = b""  # in a game's place, so that a deletion and an edit cannot pass each other
MAX_LISTED = 20_000
BETWEEN_WRITES_S = 1.1
NOWHERE = "http://127.0.0.1:0"
AWAY = "The bucket cannot be reached. Check its address and the network."
_PROBLEMS = {  # by what the service said, the most telling first
    "Quota|StorageFull|cap exceeded|507 Insufficient": "The bucket is full. Make room, or raise its quota.",
    "RequestTimeTooSkewed": "The bucket refuses this station, whose clock is wrong. Set the clock.",
    "NoSuchBucket": "There is no such bucket at that address. Check its name.",
    "HeaderMalformed|PermanentRedirect|InvalidRegion": "The bucket is in another region. Give its own.",
    "SignatureDoesNotMatch": "The bucket refuses that secret. Copy the secret access key again.",
    "401 Unauth|403 Forbidden": "The bucket refuses those keys. Check both, and that they may write to it.",
    "429 Too Many|SlowDown": "The bucket has had too many requests for now.",
    "status code: 5": "The bucket's service is down.",
}


class BucketError(UserError):
    """Its words are ours: the library's hold addresses and the key's id."""


class ChangedError(Exception):
    """Another station wrote first."""


class Stored(NamedTuple):
    content: bytes
    e_tag: str


class Listed(NamedTuple):
    e_tag: str
    is_deleted: bool


class Bucket:
    """Every call blocks. It is for a worker, since it changes the process's environment."""

    def __init__(self, account: Account) -> None:
        for name in [name for name in os.environ if name.upper().startswith("AWS_")]:
            del os.environ[name]  # an endpoint or a token there would win over the rider's
        endpoint = urlsplit(account.endpoint)
        with _explained():
            self._store = S3Store(
                account.bucket,
                endpoint=account.endpoint,
                region=account.region,
                access_key_id=account.key_id,
                secret_access_key=account.secret,
                client_options={
                    "allow_http": endpoint.scheme == "http",
                    "connect_timeout": timedelta(seconds=5),
                    "read_timeout": timedelta(seconds=20),
                    "timeout": timedelta(minutes=4),
                    # It follows any redirect, so other hosts are given a proxy that is not there.
                    "proxy_url": NOWHERE,
                    "proxy_excludes": endpoint.hostname or "",
                },
                retry_config={"max_retries": 1, "retry_timeout": timedelta(seconds=10)},
            )

    def check(self) -> None:
        """That the keys can list and write, and that a write can be made conditional."""
        self.list()
        with _explained():
            self._store.put(CHECK, b"football-trainer keeps saved games here.\n")
            time.sleep(BETWEEN_WRITES_S)
            try:
                self._store.put(CHECK, b"", mode={"e_tag": f'"{"0" * 32}"'})
            except PreconditionError:
                return
        raise BucketError(
            "That service ignores If-Match, so two stations could lose each other's notes. Use another."
        )

    def list(self) -> dict[str, Listed]:
        games, objects = {}, 0
        with _explained():
            for page in self._store.list(GAMES, chunk_size=1000):
                if (objects := objects + len(page)) > MAX_LISTED:
                    raise BucketError(f"The bucket has over {MAX_LISTED} files in {GAMES}. Remove some.")
                for each in page:
                    name = each["path"].removeprefix(GAMES)
                    if name.endswith(SUFFIX) and PLAIN_ID.fullmatch(game_id := name.removesuffix(SUFFIX)):
                        games[game_id] = Listed(each["e_tag"] or "", each["size"] == len(DELETED))
        return games

    def get(self, game_id: str) -> Stored | None:
        with _explained():
            try:
                found = self._store.get(_key(game_id))
            except FileNotFoundError as error:
                if "NoSuchBucket" in str(error):
                    raise
                return None
            if (meta := found.meta)["size"] > MAX_FILE_BYTES:
                raise UserError("Its file in the bucket is too large to be a game.")
            return Stored(bytes(found.bytes()), meta["e_tag"] or "")

    def put(self, game_id: str, content: bytes, over: Stored | None) -> str:
        """Only if the bucket still has what was read. Returns the new tag."""
        with _explained():
            try:
                written = self._store.put(
                    _key(game_id),
                    content,
                    mode={"e_tag": over.e_tag} if over else "create",
                    use_multipart=False,
                )
            except (AlreadyExistsError, PreconditionError):
                raise ChangedError from None
        return written["e_tag"] or ""


def _key(game_id: str) -> str:
    return f"{GAMES}{game_id}{SUFFIX}"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BaseError, OSError) as error:
        said = re.sub(r"https?://\S+", "", str(error).partition("Debug source")[0])
        found = (problem for sign, problem in _PROBLEMS.items() if re.search(sign, said))
        raise BucketError(next(found, AWAY)) from None
