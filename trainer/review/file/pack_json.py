"""The JSON in a game file. Long lists go one item to a line, so no single parse holds the GIL for long."""

import io
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from trainer.review.file.archive import MB, Archive, damaged, oversized
from trainer.text import one_line

MAX_LIST_BYTES = 12 * MB
MAX_LINE_BYTES = 16_384
MAX_VALUES = 10_000
ITEMS_AT_A_STRETCH = 50

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def first_fault(error: ValidationError) -> str:
    fault = error.errors(include_url=False, include_input=False, include_context=False)[0]
    place = ".".join(map(str, fault["loc"]))[:80]
    return one_line(f"{place}: {fault['msg']}" if place else fault["msg"])[:240].rstrip(".")


def parse(model: type[M], text: bytes, where: str) -> M:
    if sum(map(text.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise oversized(where, f"{MAX_VALUES:,} values")
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise damaged(f"in {where}, {first_fault(error)}") from None


def as_json(item: BaseModel) -> bytes:
    return item.model_dump_json().encode()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Left alone, a busy thread makes the tick wait 5 ms each time that it needs the GIL back."""
    for count, item in enumerate(items, 1):
        yield item
        if not count % ITEMS_AT_A_STRETCH:
            time.sleep(0)


def joined(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


def read_lines(archive: Archive, name: str, max_lines: int) -> list[bytes]:
    text = archive.read(name, MAX_LIST_BYTES)
    if text.count(b"\n", 0, -1) >= max_lines:
        raise oversized(name, f"{max_lines:,} lines")
    lines = [line.strip() for line in io.BytesIO(text) if not line.isspace()]
    if max(map(len, lines), default=0) > MAX_LINE_BYTES:
        raise oversized(f"a line of {name}", f"{MAX_LINE_BYTES:,} bytes")
    return lines


def parse_lines(model: type[M], lines: list[bytes], name: str) -> tuple[M, ...]:
    numbered = enumerate(giving_way(lines), 1)
    return tuple(parse(model, line, f"line {number} of {name}") for number, line in numbered)
