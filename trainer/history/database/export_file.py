"""Writes an exported file whole or not at all, and over another only when told to."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from trainer.errors import UserError


def write_export(path: Path, content: bytes, *, overwrite: bool) -> None:
    target = path.with_name(f".{uuid.uuid4().hex}.part") if overwrite else path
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
