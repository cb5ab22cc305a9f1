"""Tracking files on disk: packed if the name says so, limited in size, and never written over."""

import bz2
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from trainer.errors import UserError

PACKINGS = {".gz": "gzip", ".bz2": "bzip2"}


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_limited(path: Path, most_mb: int, sent: bytes | None = None) -> bytes:
    """A file that was `sent` is not on this disk, and `path` only names it."""
    most_bytes = most_mb * 1_000_000
    try:
        with path.open("rb") if sent is None else io.BytesIO(sent) as file:
            content = _unpacked(path, file, most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give the path of a file.") from None
    if len(content) > most_bytes:
        raise UserError(f"{path} holds more than the limit of {most_mb} MB. Split it into shorter stretches.")
    return content


def packed(path: Path, content: bytes) -> bytes:
    if path.suffix.lower() not in PACKINGS:
        return content
    return gzip.compress(content, mtime=0) if is_gzipped(path) else bz2.compress(content)


def _unpacked(path: Path, file: BinaryIO, most_bytes: int) -> bytes:
    suffix = path.suffix.lower()
    if suffix not in PACKINGS:
        return file.read(most_bytes)
    try:
        return (gzip.GzipFile(fileobj=file) if is_gzipped(path) else bz2.BZ2File(file)).read(most_bytes)
    except (OSError, EOFError, zlib.error):
        raise UserError(
            f"{path} is not a whole {PACKINGS[suffix]} file. "
            f"Copy it again, or drop {suffix} from its name if it is plain text."
        ) from None


def protect_inputs(inputs: Iterable[Path], outputs: Iterable[Path], option: str) -> None:
    """Refuses an output that is an input, under whatever name or link."""
    sources = {identity: path for path in inputs if (identity := _identity(path))}
    for output in outputs:
        if (identity := _identity(output)) in sources:
            raise UserError(f"{option} would overwrite the input {sources[identity]}. Give it another path.")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.resolve().stat()
    except (OSError, RuntimeError):  # RuntimeError: a loop of links
        return None
    return status.st_dev, status.st_ino


@contextmanager
def writing(path: Path, option: str) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Give {option} another path.") from None
