"""Undoes what editors do to a vendor's file: kloppy takes it only as it was written."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from trainer.errors import UserError
from trainer.tracking.files import read_limited
from trainer.tracking.metrica_text import as_metrica_writes
from trainer.tracking.providers import ProviderName

MOST_MB = 1000


def vendor_contents(name: ProviderName, paths: Sequence[Path]) -> list[bytes]:
    first, second = map(_content, paths)
    if name == ProviderName.METRICA:
        return as_metrica_writes((first, second), paths)
    if name == ProviderName.SPORTEC:
        return [first, second]
    return [first, re.sub(rb"[\r\n]\s*", b"\n", second)]  # a frame to a line


def _content(path: Path) -> bytes:
    content = read_limited(path, MOST_MB).removeprefix(codecs.BOM_UTF8)
    if not content or content.isspace():
        raise UserError(f"{path} is empty. Copy or download it again.")
    return content
