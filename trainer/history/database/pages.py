"""Reads the rows of a SQLite file page by page, by https://sqlite.org/fileformat.html.

SQLite finds a row by way of other pages, so to it one lost page can hide a whole table. Here it hides itself.
Freed pages are zeroed (`secure_delete`), so nothing deleted comes back.
"""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple

PAGE_BYTES = 4096
FILE_HEADER_BYTES = 100
LOST: Any = object()  # a value that was on a lost page, or is not text as it says

_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_MOST_LOCAL_IN_TABLE = PAGE_BYTES - 35
_MOST_LOCAL_IN_INDEX = (PAGE_BYTES - 12) * 64 // 255 - 23
_MOST_ROW_BYTES = 64_000_000


class Row(NamedTuple):
    rowid: int | None  # None in an index, and in a table WITHOUT ROWID
    values: list[Any]


def read_pages(file: BinaryIO, *, tables_only: bool = False) -> Iterator[list[Row]]:
    """The rows of each page that are whole, in the page's order."""
    number = 1
    while page := _page(file, number):
        start = FILE_HEADER_BYTES if number == 1 else 0
        if page[start] == _TABLE_LEAF or (page[start] in (_INDEX_LEAF, _INDEX_BRANCH) and not tables_only):
            yield list(_rows(file, page, start))
        number += 1


def _page(file: BinaryIO, number: int) -> bytes:
    file.seek((number - 1) * PAGE_BYTES)
    page = file.read(PAGE_BYTES)
    return page if len(page) == PAGE_BYTES else b""


def _rows(file: BinaryIO, page: bytes, start: int) -> Iterator[Row]:
    kind, _, cells = struct.unpack_from(">BHH", page, start)
    pointers = start + (12 if kind == _INDEX_BRANCH else 8)
    for at in struct.unpack_from(f">{min(cells, (PAGE_BYTES - pointers) // 2)}H", page, pointers):
        try:
            yield _row(file, page, at + 4 if kind == _INDEX_BRANCH else at, in_table=kind == _TABLE_LEAF)
        except (IndexError, ValueError):
            continue


def _row(file: BinaryIO, page: bytes, at: int, *, in_table: bool) -> Row:
    size, at = _varint(page, at)
    rowid, at = _varint(page, at) if in_table else (None, at)
    local, most = size, _MOST_LOCAL_IN_TABLE if in_table else _MOST_LOCAL_IN_INDEX
    if size > most:
        local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
        local = local if local <= most else _LEAST_LOCAL
    if at + local > PAGE_BYTES or size > _MOST_ROW_BYTES:
        raise ValueError
    payload = page[at : at + local]
    if size > local:
        payload += _overflow(file, int.from_bytes(page[at + local : at + local + 4]), size - local)
    fields, expected = _layout(payload[: _varint(payload, 0)[0]])
    if expected != size:
        raise ValueError
    there = len(payload)
    return Row(rowid, [read(payload[a:b]) if b <= there or a == b else LOST for read, a, b in fields])


def _overflow(file: BinaryIO, number: int, size: int) -> bytes:
    """As much of it as is there."""
    content = bytearray()
    while number and len(content) < size and any(page := _page(file, number)):
        number = int.from_bytes(page[:4])
        content += page[4:]
    return bytes(content[:size])


@lru_cache(maxsize=4096)
def _layout(header: bytes) -> tuple[list[tuple[Callable[[bytes], object], int, int]], int]:
    """How to read each value and where it lies, and the size of the whole."""
    fields, at, start = [], _varint(header, 0)[1], len(header)
    while at < len(header):
        serial_type, at = _varint(header, at)
        read, size = _kind_of_value(serial_type)
        fields.append((read, start, start + size))
        start += size
    return fields, start


def _kind_of_value(serial_type: int) -> tuple[Callable[[bytes], object], int]:
    if serial_type >= 12:  # we store no blobs, so one is text with a bit changed
        return _text, (serial_type - 12) // 2
    if 1 <= serial_type <= 6:
        return lambda content: int.from_bytes(content, signed=True), (1, 2, 3, 4, 6, 8)[serial_type - 1]
    if serial_type == 7:
        return lambda content: struct.unpack(">d", content)[0], 8
    constant = {0: None, 8: 0, 9: 1}.get(serial_type, LOST)
    return lambda _: constant, 0


def _text(content: bytes) -> object:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return LOST


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """And where it ends. None of ours needs all nine bytes."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | content[end] & 0x7F
        if content[end] < 0x80:
            return value, end + 1
    raise ValueError
