"""The small JSON files that a station keeps, each with a version."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from profiles.file_reader import FileError, MissingFileError, parse, read_bytes
from trainer.atomic_write import make_folder, write_atomically
from trainer.errors import UserError

MAX_FILE_BYTES = 65536

Stored = TypeVar("Stored", bound=BaseModel)


def read(
    path: Path, model: type[Stored], newest: int, afresh: str, max_bytes: int = MAX_FILE_BYTES
) -> tuple[Stored, int]:
    """What it holds, and its version. With no file, the model's defaults.

    Raises UserError for one that is unreadable, damaged or too new. `afresh` is how to start again.
    """
    fix = f"Mend it, or delete it and {afresh}."
    try:
        stored = parse(json.loads, read_bytes(path, max_bytes, fix), "JSON", fix)
        version = stored.pop("version", None) if isinstance(stored, dict) else None
        if type(version) is not int or version < 1:
            raise FileError(f"it has no version. {fix}")
        if version > newest:
            raise UserError(
                f"{path} was written by a newer football-trainer. Upgrade, or move it away and {afresh}."
            )
        return model.model_validate(stored), version
    except MissingFileError:
        return model(), newest
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))[:60] or 'its contents'}: {first['msg']}. {fix}"
    except FileError as error:
        cause = str(error)
    raise UserError(f"{path} is damaged or cannot be read: {cause}")


def write(path: Path, stored: BaseModel, version: int, *, secret: bool = False) -> None:
    text = json.dumps({"version": version, **stored.model_dump()}, indent=2)
    make_folder(path.parent)
    write_atomically(path, f"{text}\n".encode(), secret=secret)
