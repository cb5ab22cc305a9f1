"""Reads the small files that people write by hand. It never reads past the limit, whatever the file is."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, AnyStr


class FileError(Exception):
    """The cause and the fix. The caller names the file."""


class MissingFileError(FileError):
    pass


def read_bytes(path: Path, most: int, fix: str) -> bytes:
    """`fix` is for a file that is too long."""
    size = f"{most // 10**6} MB" if most % 10**6 == 0 else f"{most} bytes"
    return bytes(_read(path, most, f"over {size}. {fix}", mode="rb"))


def read_text(path: Path, most: int, fix: str) -> str:
    return str(_read(path, most, f"over {most} characters. {fix}", encoding="utf-8-sig"))


def parse(loads: Callable[[AnyStr], Any], content: AnyStr, language: str, fix: str) -> Any:
    try:
        return loads(content)
    except (ValueError, RecursionError) as error:
        cause = "Nested too deeply" if isinstance(error, RecursionError) else error
        raise FileError(f"not {language}: {cause}. {fix}") from None


def _read(path: Path, most: int, if_too_long: str, **how: Any) -> Any:
    try:
        with path.open(**how) as file:
            content = file.read(most + 1)
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError | NotADirectoryError) else FileError
        raise kind(f"{error.strerror}. Give a file that you can read.") from None
    except UnicodeError:
        raise FileError("the text is not UTF-8. Save it again with the UTF-8 encoding.") from None
    if len(content) > most:
        raise FileError(if_too_long)
    return content
