"""Files that are whole or not there at all, even if the power fails or the disk fills."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainer.errors import UserError

DRAFTS = ".*.ftgame-draft"
FOLDERS_OPEN = hasattr(os, "O_DIRECTORY")  # Windows can neither sync nor lock one


def write_durably(path: Path, content: bytes) -> None:
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        if FOLDERS_OPEN:
            with opened_folder(path.parent) as folder:
                os.fsync(folder)
    except OSError as error:
        raise UserError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def opened_folder(path: Path) -> Iterator[int]:
    folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield folder
    finally:
        os.close(folder)
