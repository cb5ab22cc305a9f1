"""Files that are whole or not there at all, even if the power fails or the disk fills."""

import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainer.errors import UserError

DRAFTS = ".*.ftgame-draft"
OWNER_ONLY = 0o600
LOCK_FILE = ".ftgame-lock"
LOCK_POLL_S = 0.01
IN_USE_LIMIT_S = 2.0
_IN_USE = (5, 32)  # Windows says "access is denied" or "being used by another process"


def write_atomically(path: Path, content: bytes, *, secret: bool = False) -> None:
    """A `secret` is never readable by others, even for a moment, and stays its owner's if root renews it."""
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        with open(draft, "xb", opener=_open_for_its_owner if secret else None) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if secret and path.exists():
                _keep_owner(file.fileno(), path.stat())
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
    move(draft, path)
    if sys.platform != "win32":  # which can neither sync nor lock a folder
        with opened_folder(path.parent) as folder:
            os.fsync(folder)


def move(source: Path, target: Path) -> None:
    """Over whatever is there."""
    _once_unused(target, lambda: source.replace(target))


def delete(path: Path, *, missing_ok: bool = False) -> None:
    _once_unused(path, lambda: path.unlink(missing_ok))


def _once_unused(path: Path, change: Callable[[], object]) -> None:
    """Windows refuses while a file is open, be it in a reader of ours, a virus scanner or the indexer."""
    deadline_s = time.monotonic() + IN_USE_LIMIT_S
    while True:
        try:
            change()
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            if time.monotonic() > deadline_s:
                cause = f"{path.name} is open in another program, or is read-only"
                raise PermissionError(error.errno, cause, str(path)) from error
            time.sleep(LOCK_POLL_S)
        else:
            return


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """One thread of one process at a time. The system drops it however the process ends."""
    from filelock import FileLock, lock_descriptor

    if sys.platform != "win32":  # the folder, because a lock file that root made would shut the station out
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
    folder = os.open(path, os.O_RDONLY)
    try:
        yield folder
    finally:
        os.close(folder)


def _keep_owner(file: int, before: os.stat_result) -> None:
    if sys.platform != "win32" and before.st_uid != os.fstat(file).st_uid:
        os.fchown(file, before.st_uid, before.st_gid)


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
            move(target, path)
    except FileExistsError:
        raise UserError(
            f"{path} already exists. Give --out another name, or add --force to replace it."
        ) from None
    except OSError as error:
        if is_ours:
            with suppress(OSError):
                target.unlink()
        raise UserError(f"Cannot write {path}: {error.strerror}. Give --out another path.") from None
