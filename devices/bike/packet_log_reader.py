"""Reads a packet log, which may have been edited, cut short or pasted out of a bug report."""

import re
from collections.abc import Iterator
from pathlib import Path

from devices.bike.packet_log import (
    MAX_DEVICES,
    MAX_LINE_CHARACTERS,
    MAX_LOG_BYTES,
    MAX_PACKET_BYTES,
    MAX_SECONDS,
    TITLE,
    VERSION,
    Connect,
    Drop,
    Entry,
    Event,
    Has,
    Notify,
    Read,
)
from devices.bike.uuids import sig_uuid

_HEADER = re.compile(r"football-trainer\s+packet\s+log\s+(\d{1,9})\b", re.IGNORECASE)
_SECONDS = re.compile(r"[0-9]{1,9}([.,][0-9]+)?")
_SHORT_UUID = re.compile(r"[0-9a-f]{4}")
_FULL_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_REMARKS = ("#", "```")  # A log copied out of a bug report may bring its fences along.


class LogError(Exception):
    """Why a log cannot be read: one line with the cause and the fix."""


def read_log(path: Path) -> list[Entry]:
    """Raises LogError and nothing else."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_LOG_BYTES + 1)
    except OSError as error:
        raise LogError(
            f"Cannot read {path}: {error.strerror}. Give a file made by `trainer bike record`."
        ) from None
    if len(content) > MAX_LOG_BYTES:
        raise LogError(f"{path} is over the limit of {MAX_LOG_BYTES // 10**6} MB. Keep only its first part.")
    try:
        return parse_log(content.decode("utf-8-sig", errors="replace"))
    except LogError as error:
        raise LogError(f"{path}: {error}") from None


def parse_log(text: str) -> list[Entry]:
    """Raises LogError and nothing else."""
    # With one more letter, the last line is whatever follows the final line break.
    *lines, unfinished = f"{text}#".splitlines()
    numbered = enumerate([*lines, unfinished[:-1]], 1)
    _skip_header(numbered)
    entries: list[Entry] = []
    for number, line in numbered:
        if not line.strip() or line.lstrip().startswith(_REMARKS):
            continue
        try:
            entries.append(_entry(line, not_before_s=entries[-1].at_s if entries else 0.0))
        except ValueError as error:
            if number <= len(lines):  # Otherwise the recorder was killed while it wrote this line.
                raise LogError(f"line {number} {error}. Mend or delete that line.") from None
    if not any(isinstance(entry.event, Notify) for entry in entries):
        raise LogError("the log holds no packets. Record again, and pedal while it records.")
    return entries


def _skip_header(numbered: Iterator[tuple[int, str]]) -> None:
    """Whatever stands above it is someone's note."""
    version = next((int(found[1]) for _, line in numbered if (found := _HEADER.search(line))), None)
    if version is None:
        raise LogError(
            f'there is no line "{TITLE} {VERSION}". Give a file made by `trainer bike record`, '
            "as plain text in the UTF-8 encoding."
        )
    if version != VERSION:
        raise LogError(f"the log is of version {version}, and this program reads {VERSION}. Upgrade it.")


def _entry(line: str, not_before_s: float) -> Entry:
    if len(line) > MAX_LINE_CHARACTERS:
        raise ValueError(f"is over {MAX_LINE_CHARACTERS} characters long")
    words = line.split()
    if len(words) < 3 or not _SECONDS.fullmatch(words[0]):
        if _HEADER.search(line):
            raise ValueError("starts a second log, and a file holds one")
        raise ValueError("is neither seconds, a device and an event with spaces between, nor a # remark")
    at_s = float(words[0].replace(",", "."))
    if at_s > MAX_SECONDS:
        raise ValueError(f"is past the limit of {MAX_SECONDS // 3600} hours")
    if at_s < not_before_s:
        raise ValueError("is earlier than the line before it")
    if not (words[1].isdecimal() and 1 <= int(words[1]) <= MAX_DEVICES):
        raise ValueError(f"has no device number from 1 to {MAX_DEVICES}")
    return Entry(at_s, int(words[1]), _event(words[2].lower(), words[3:]))


def _event(kind: str, words: list[str]) -> Event:
    match kind:
        case "connect":
            return Connect(" ".join(words))
        case "has":
            return Has(tuple(_characteristic(word) for word in words))
        case "read":
            return Read(*_value(words))
        case "notify":
            return Notify(*_value(words))
        case "drop":
            return Drop()
    raise ValueError("has an event that is not connect, has, read, notify or drop")


def _value(words: list[str]) -> tuple[str, bytes]:
    if len(words) < 2 or not words[1].isdecimal():
        raise ValueError("has no characteristic and length before its bytes")
    try:
        data = bytes.fromhex(" ".join(words[2:]))
    except ValueError:
        raise ValueError("has bytes that are not hex, two digits each") from None
    if len(data) != int(words[1]):
        raise ValueError(f"has {len(data)} bytes but gives their length as {words[1][:9]}")
    if len(data) > MAX_PACKET_BYTES:
        raise ValueError(f"has more than {MAX_PACKET_BYTES} bytes")
    return _characteristic(words[0]), data


def _characteristic(word: str) -> str:
    word = word.lower()
    if _SHORT_UUID.fullmatch(word):
        return sig_uuid(int(word, 16))
    if _FULL_UUID.fullmatch(word):
        return word
    raise ValueError("has a characteristic that is neither four hex digits nor a full UUID")
