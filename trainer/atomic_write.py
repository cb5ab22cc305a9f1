"""Files that are whole or not there at all, even if the power fails or the disk fills."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainer.errors import UserError

DRAFTS = ".*.ftgame-draft"
FOLDERS_OPEN = hasattr(os, "O_DIRECTORY")  # Windows can neither sync nor lock one
OWNER_ONLY = 0o600
LOCK_FILE = ".ftgame-lock"
LOCK_POLL_S = 0.01


def write_atomically(path: Path, content: bytes, *, secret: bool = False) -> None:
    """A `secret` is never readable by others, even for a moment, and stays its owner's if root renews it."""
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        with open(draft, "xb", opener=_open_for_its_owner if secret else None) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if secret and path.exists() and (before := path.stat()).st_uid != draft.stat().st_uid:
                os.fchown(file.fileno(), before.st_uid, before.st_gid)
        _rename(draft, path)
    except OSError as error:
        raise cannot_write_in(path.parent, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """For a draft that a library has written, and closed."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    _rename(draft, path)


def _rename(draft: Path, path: Path) -> None:
    draft.replace(path)
    if FOLDERS_OPEN:
        with opened_folder(path.parent) as folder:
            os.fsync(folder)


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """One thread of one process at a time. The system drops it however the process ends."""
    from filelock import FileLock, lock_descriptor

    if FOLDERS_OPEN:  # the folder itself, because a lock file that root had made would shut the station out
        with opened_folder(folder) as handle:
            lock_descriptor(handle, poll_interval=LOCK_POLL_S)
            yield
    else:
        with FileLock(folder / LOCK_FILE):
            yield


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write_in(folder, error) from None


def cannot_write_in(folder: Path, error: OSError) -> UserError:
    return UserError(
        f"Cannot write in {folder}: {error.strerror}. "
        "Check that its disk has space and that you may write there."
    )


@contextmanager
def opened_folder(path: Path) -> Iterator[int]:
    folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield folder
    finally:
        os.close(folder)


def _open_for_its_owner(path: str, flags: int) -> int:
    return os.open(path, flags, OWNER_ONLY)


def write_export(path: Path, content: bytes, *, overwrite: bool) -> None:
    target = path.with_name(f".{secrets.token_hex(16)}.part") if overwrite else path
    is_ours = False
    try:
        with target.open("xb") as file:
            is_ours = True
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            target.replace(path)
    except FileExistsError:
        raise UserError(
            f"{path} already exists. Give --out another name, or add --force to replace it."
        ) from None
    except OSError as error:
        if is_ours:
            with suppress(OSError):
                target.unlink()
        raise UserError(f"Cannot write {path}: {error.strerror}. Give --out another path.") from None
