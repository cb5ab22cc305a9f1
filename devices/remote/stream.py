"""Finds the messages in a TCP stream.

A button message has no length, and the two kinds of message begin with bytes that are also buttons' ids. So
joined or split reads can often be read in several ways, and the one with the fewest oddities is taken.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from devices.bike.codecs.packet import PacketError
from devices.remote.messages import DOWN, MAX_PAIRS, Button, Kind, Message, Status, parse

MAX_PENDING_BYTES = 1024
MAX_FRAGMENT_BYTES = 2  # A message's kind and half a pair
FLAT_PCT = 1  # So low a battery is more likely the state of Shift Down.
_NEVER_ANALOGUE = (Button.SHIFT_UP, Button.SHIFT_DOWN)


class _Reading(NamedTuple):
    oddities: int
    messages: tuple[Message, ...]


class Deframer:
    def __init__(self) -> None:
        self._pending = b""
        self._openings: list[bytes] = []  # Of a message that the bytes already taken may have begun

    @property
    def is_waiting(self) -> bool:
        return bool(self._pending)

    def feed(self, data: bytes) -> list[Message]:
        """The messages so far, if they can be read with no oddity. Raises PacketError."""
        self._pending += data
        if len(self._pending) > MAX_PENDING_BYTES:
            raise PacketError(f"no message ends within {MAX_PENDING_BYTES} bytes")
        readings = self._readings()
        if max(readings) < len(self._pending) - MAX_FRAGMENT_BYTES:
            raise PacketError(f"{self._pending[max(readings) :][:8].hex(' ')} begins no message")
        whole = readings.get(len(self._pending))
        return self._take(whole) if whole and not whole.oddities else []

    def settle(self) -> list[Message]:
        """The stream has paused: the likeliest messages, unless they stop part of the way through one."""
        whole = self._readings().get(len(self._pending))
        return self._take(whole) if whole else []

    def _take(self, whole: _Reading) -> list[Message]:
        if whole.messages:
            self._pending, self._openings = b"", _openings_after(whole.messages[-1])
        return list(whole.messages)

    def _readings(self) -> dict[int, _Reading]:
        """The best for each length at which a message can end."""
        pending, best = self._pending, {0: _Reading(0, ())}

        def extend(start: int, end: int, message: Message, oddities: int) -> None:
            before = best[start]
            reading = _Reading(before.oddities + oddities + _oddities(message), (*before.messages, message))
            if end not in best or reading.oddities < best[end].oddities:
                best[end] = reading

        for opening in self._openings:
            if not _is_analogue_shift((opening + pending)[1:3]):
                for length, message in _messages_from(opening + pending):
                    extend(0, length - len(opening), message, len(opening))
        for start in range(len(pending)):
            if start in best:
                for length, message in _messages_from(pending[start:]):
                    extend(start, start + length, message, 0)
        return best


def _openings_after(last: Message) -> list[bytes]:
    """More pairs may follow. And a final 01, taken as Shift Up's state, may have been its id."""
    if isinstance(last, Status):
        return []
    more_pairs = bytes([Kind.BUTTONS])
    is_doubtful = last.states[-1] == (Button.SHIFT_UP, DOWN)
    return [more_pairs, more_pairs + bytes([Button.SHIFT_UP])] if is_doubtful else [more_pairs]


def _messages_from(data: bytes) -> Iterator[tuple[int, Message]]:
    """Each that these bytes may begin with, and its length."""
    with suppress(PacketError):
        for length in range(3, min(len(data), 1 + 2 * MAX_PAIRS) + 1, 2):
            yield length, parse(data[:length])


def _is_analogue_shift(pair: bytes) -> bool:
    """So it is the start of a new message, however long the rest of that takes to come."""
    return len(pair) == 2 and pair[0] in _NEVER_ANALOGUE and pair[1] > DOWN


def _oddities(message: Message) -> int:
    if isinstance(message, Status):
        return int(message.battery_pct is not None and message.battery_pct <= FLAT_PCT)
    repeats = len(message.states) - len(dict(message.states))
    analogue = sum(3 if button in _NEVER_ANALOGUE else 1 for button, state in message.states if state > DOWN)
    return 2 * repeats + analogue
