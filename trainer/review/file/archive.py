"""The game file's container: a ZIP archive, read within limits. docs/game-file.md describes it."""

import io
import struct
import zipfile
import zlib
from collections.abc import Mapping
from typing import BinaryIO

from trainer.errors import UserError
from trainer.text import quoted

MB = 1_000_000
MAX_FILE_BYTES = 32 * MB
MAX_MEMBERS = 200
MAX_DIRECTORY_BYTES = 65_536
GZIPPED = ".gz"
FOREIGN = "This is not a game file. Choose one that football-trainer saved, ending in .ftgame."

_GZIP = 16 + zlib.MAX_WBITS
_END = struct.Struct("<4s8xI6x")  # the record that closes a ZIP: its signature and its directory's size
_ZIP64_LOCATOR_BYTES = 20
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError, OSError)


def damaged(cause: str) -> UserError:
    return UserError(f"This game file is damaged: {cause}.")


def oversized(what: str, limit: str) -> UserError:
    return UserError(f"This game is too large: {what} may be at most {limit}.")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise oversized("its file", f"{MAX_FILE_BYTES // MB} MB")


def is_archive(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04")


def gzipped(content: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> bytes:
    packer = zlib.compressobj(wbits=_GZIP, strategy=strategy)
    return packer.compress(content) + packer.flush()


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Bulky members come gzipped already, so that a file is rewritten without packing them again."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_STORED if name.endswith(GZIPPED) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    check_size(file.tell())
    return file.getvalue()


class Archive:
    def __init__(self, file: BinaryIO) -> None:
        _check_outline(file)
        try:
            self._zip = zipfile.ZipFile(file)
        except _ZIP_FAULTS:
            raise damaged("its list of contents cannot be read") from None
        members = self._zip.infolist()
        self.names = {each.filename: each for each in members}
        if len(members) > MAX_MEMBERS:
            raise oversized("the number of its parts", str(MAX_MEMBERS))
        if len(self.names) < len(members):
            raise damaged("two of its parts have the same name")
        check_size(sum(each.file_size for each in members))

    def members(self) -> dict[str, bytes]:
        """As `zipped` takes them, those that this release does not know included."""
        return {name: self._stored(name, MAX_FILE_BYTES) for name in self.names}

    def read(self, name: str, max_bytes: int) -> bytes:
        """No more than the limit is ever unpacked, whatever sizes the file claims."""
        if not name.endswith(GZIPPED):
            return self._stored(name, max_bytes)
        unpacker = zlib.decompressobj(_GZIP)
        try:
            content = unpacker.decompress(self._stored(name, MAX_FILE_BYTES), max_bytes + 1)
        except zlib.error:
            raise damaged(f"{quoted(name)} cannot be unpacked") from None
        if len(content) > max_bytes:
            raise oversized(f"{quoted(name)}, unpacked,", f"{max_bytes:,} bytes")
        if not unpacker.eof:
            raise damaged(f"{quoted(name)} is cut short")
        return content

    def _stored(self, name: str, max_bytes: int) -> bytes:
        member = self.names.get(name)
        if member is None:
            raise damaged(f"{quoted(name)} is missing")
        if member.file_size > max_bytes:
            raise oversized(f"{quoted(name)}, unpacked,", f"{max_bytes:,} bytes")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(f"{quoted(name)} is neither stored nor deflated")
        try:
            with self._zip.open(member) as content:
                return content.read(member.file_size + 1)
        except _ZIP_FAULTS:
            raise damaged(f"{quoted(name)} cannot be unpacked") from None


def _check_outline(file: BinaryIO) -> None:
    """zipfile would read a directory of any length before it could be asked how long that is."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if not is_archive(file.read(4)):
        raise UserError(FOREIGN)
    check_size(size)
    file.seek(max(size - _END.size - _ZIP64_LOCATOR_BYTES, 0))
    tail = file.read().rjust(_END.size)
    signature, directory_bytes = _END.unpack(tail[-_END.size :])
    if signature != b"PK\x05\x06" or not tail.endswith(b"\0\0"):
        raise damaged("it is cut short, or has something added at its end. Copy or download it again")
    if directory_bytes > MAX_DIRECTORY_BYTES or tail.startswith(b"PK\x06\x07"):
        raise oversized("the number of its parts", str(MAX_MEMBERS))
