"""A vendor's files as bytes, and what is wrong with them in plain words."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from trainer.errors import UserError
from trainer.realism.tracking.files import read_limited
from trainer.realism.tracking.providers import PROVIDERS, ProviderName
from trainer.text import quoted

MOST_MB = 1000
SIGN_BYTES = 1_000_000  # how far into a file its sign is looked for
AGAIN = "Copy or download it again."


class VendorFile(NamedTuple):
    path: Path
    content: bytes

    def holds(self, sign: bytes) -> bool:
        return bool(re.search(sign, self.content[:SIGN_BYTES]))

    @property
    def lines(self) -> bytes:
        """A frame to a line, whatever an editor has done to the line ends."""
        return b"\n".join(filter(None, map(bytes.strip, self.content.splitlines())))


def read_vendor_file(path: Path) -> VendorFile:
    content = read_limited(path, MOST_MB).removeprefix(codecs.BOM_UTF8)
    if not content or content.isspace():
        raise UserError(f"{path} is empty. {AGAIN}")
    if b"\0" in content[:SIGN_BYTES]:
        raise UserError(f"{path} is not UTF-8 text. Unpack it if it is an archive, or save it as UTF-8.")
    return VendorFile(path, content)


def check_count(name: ProviderName, paths: Sequence[Path]) -> None:
    provider = PROVIDERS[name]
    if len(paths) < len(provider.signs) or (len(paths) > len(provider.signs) and not provider.many):
        wanted = f"{('two', 'three')[len(provider.signs) - 2]} files{' or more' if provider.many else ''}"
        raise UserError(f"A {name} match is {wanted}, not {len(paths)}. Give {provider.files}.")


def check_signs(name: ProviderName, files: Sequence[VendorFile]) -> None:
    """Each file is of the kind that belongs in its place."""
    signs = PROVIDERS[name].signs
    for place, file in enumerate(files):
        if not file.holds(signs[min(place, len(signs) - 1)]):
            check_vendor(name, files)
            is_ours = any(map(file.holds, signs))
            raise unreadable(
                name, file.path, "it is out of order" if is_ours else "it is another kind of file"
            )


def check_vendor(name: ProviderName, files: Iterable[VendorFile]) -> None:
    """Says whose tracking it is, if it is another vendor's."""
    for file in files:
        owners = [other for other, provider in PROVIDERS.items() if file.holds(provider.signs[-1])]
        if owners and name not in owners:
            raise UserError(
                f"Cannot read {file.path} as {name} tracking (it looks like {owners[0]}'s). "
                f"Give the provider as {owners[0]}, with {PROVIDERS[owners[0]].files}."
            )


def unreadable(name: ProviderName, what: Path | str, cause: str) -> UserError:
    return UserError(
        f"Cannot read {what} as {name} tracking ({cause}). "
        f"Give {PROVIDERS[name].files}, as the vendor wrote them."
    )


@contextmanager
def plain_refusals(name: ProviderName, files: Sequence[VendorFile]) -> Iterator[None]:
    """kloppy's parsers let through whatever a damaged file happens to raise, so the damage is looked for."""
    try:
        yield
    except (UserError, ImportError):
        raise
    except MemoryError:
        raise UserError(
            f"{files[-1].path} does not fit in memory. Split it into shorter stretches."
        ) from None
    except Exception as error:
        for file in files:
            if damage := _damage(file):
                raise UserError(f"Cannot read {file.path} as {name} tracking ({damage}). {AGAIN}") from None
        cause = "a value is missing, or is not of the kind that the vendor writes"
        if isinstance(error, KeyError) and error.args:
            cause = f"there is no entry for {quoted(str(error.args[0]))}"
        raise unreadable(name, " and ".join(str(file.path) for file in files), cause) from None


def _damage(file: VendorFile) -> str | None:
    start = file.content.lstrip()[:1]
    try:
        text = "" if start == b"<" else file.content.decode()  # XML names its own encoding
    except UnicodeDecodeError as error:
        return f"line {len(file.content[: error.start + 1].splitlines())} is not UTF-8 text"
    line = (
        _bad_xml(file.content) if start == b"<" else _bad_json(text) if start in b"[{" else _bad_frame(text)
    )
    return None if line is None else f"line {line} is damaged or cut short"


def _bad_xml(content: bytes) -> int | None:
    try:
        expat.ParserCreate().Parse(content.lstrip(), True)
    except expat.ExpatError as error:
        return error.lineno
    except (LookupError, ValueError):  # the encoding that it names
        return 1
    return None


def _bad_json(text: str) -> int | None:
    """One value, or a value to a line."""
    decoder, at, next_value = json.JSONDecoder(), 0, re.compile(r"\S")
    while start := next_value.search(text, at):
        try:
            _, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            return error.lineno
        except (RecursionError, ValueError):  # too deep, or a number too long
            return text.count("\n", 0, start.start()) + 1
    return None


def _bad_frame(text: str) -> int | None:
    """In the formats of colons, semicolons and commas, each frame ends as the first does."""
    shapes = [
        (number, (line.isascii(), "closed" if line.endswith((";", ":")) else line.count(":")))
        for number, line in enumerate(map(str.strip, text.splitlines()), 1)
        if line
    ]
    return next((number for number, shape in shapes if shape != shapes[0][1]), None)
