"""The files in the folder of saved games, and the id of each."""

import hashlib
import os
import re
import secrets
from pathlib import Path

from trainer.atomic_write import DRAFTS
from trainer.errors import UserError
from trainer.review.file.game_file import SUFFIX

FOLDER_NAME = "games"
PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
OWNED_ID = re.compile(r"g[0-9a-f]{11}")  # only a game that was stored after its owner has such an id


def new_id() -> str:
    return _owned_id(secrets.token_hex())


def id_of_copy(game_id: str, owner_id: str) -> str:
    """Always the same, so that a person has one copy of a game and it is found without a search."""
    return _owned_id(hashlib.sha256(f"{owner_id} {game_id}".encode(errors="replace")).hexdigest())


def id_of(path: Path) -> str:
    """A file copied in by hand may be called anything."""
    if path.suffix == SUFFIX and PLAIN_ID.fullmatch(path.stem):
        return path.stem
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]


def file_of(folder: Path, plain_id: str) -> Path:
    return folder / f"{plain_id}{SUFFIX}"


def files_in(folder: Path) -> dict[str, Path]:
    try:
        paths = (path for path in sorted(folder.iterdir()) if path.suffix.lower() == SUFFIX)
        return {id_of(path): path for path in paths if not path.name.startswith(".") and path.is_file()}
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}.") from None


def remove_drafts(folder: Path) -> None:
    """With the folder locked, any draft was left by a crash."""
    for draft in folder.glob(DRAFTS):
        draft.unlink()


def _owned_id(digits: str) -> str:
    return f"g{digits[:11]}"
