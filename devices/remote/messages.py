"""OpenBikeControl version 1. A message has the same bytes over Bluetooth and over TCP."""

from dataclasses import dataclass
from enum import IntEnum

from devices.bike.codecs.packet import PacketError

BUTTONS_UUID = "d273f681-d548-419d-b9d1-fa0472345229"
BUZZ_UUID = "d273f682-d548-419d-b9d1-fa0472345229"
APP_UUID = "d273f683-d548-419d-b9d1-fa0472345229"

APP_FORMAT = 1
MAX_TEXT_BYTES = 32
MAX_PAIRS = 32
UP, DOWN = 0, 1  # Any higher state is analogue.
HALF_TRAVEL = 128
NO_BATTERY = 0xFF
STATUS_BYTES = 3
BUZZ_STEP_S = 0.01


class Kind(IntEnum):
    BUTTONS = 1
    STATUS = 2
    BUZZ = 3
    APP = 4


class Button(IntEnum):
    SHIFT_UP = 0x01
    SHIFT_DOWN = 0x02
    UP = 0x10
    DOWN = 0x11
    LEFT = 0x12
    RIGHT = 0x13
    SELECT = 0x14
    BACK = 0x15
    MENU = 0x16
    HOME = 0x17
    STEER_LEFT = 0x18
    STEER_RIGHT = 0x19
    HARDER = 0x30
    EASIER = 0x31
    PAUSE = 0x33
    RESUME = 0x34


# A gear, a chainring, a sprocket, the bars' angle and a cruising power: numbers, which are never let go.
NOT_BUTTONS = frozenset({0x03, 0x04, 0x05, 0x1B, 0x3C})
_NAMES = {button.value: button.name.lower() for button in Button}


def button_name(button: int) -> str:
    return _NAMES.get(button, f"{button:#04x}")


@dataclass(frozen=True, slots=True)
class Buttons:
    """The ids that have changed, each with its state. One press may change several."""

    states: tuple[tuple[int, int], ...]

    @property
    def changes(self) -> list[tuple[str, bool]]:
        """Each button's name, and whether it is now down."""
        return [
            (button_name(button), state == DOWN or state >= HALF_TRAVEL)
            for button, state in self.states
            if button not in NOT_BUTTONS
        ]

    def encode(self) -> bytes:
        return bytes([Kind.BUTTONS, *(byte for pair in self.states for byte in pair)])


@dataclass(frozen=True, slots=True)
class Status:
    battery_pct: int | None
    is_ready: bool  # An app that bridges other remotes is not, once it has lost them.

    def encode(self) -> bytes:
        return bytes(
            [Kind.STATUS, NO_BATTERY if self.battery_pct is None else self.battery_pct, self.is_ready]
        )


Message = Buttons | Status


def parse(data: bytes) -> Message:
    """One whole message from a remote. Raises PacketError."""
    kind, body = data[:1], data[1:]
    if kind == bytes([Kind.BUTTONS]) and len(body) % 2 == 0 and 0 < len(body) <= 2 * MAX_PAIRS:
        if 0 not in body[::2]:
            return Buttons(tuple(zip(body[::2], body[1::2], strict=True)))
    elif kind == bytes([Kind.STATUS]) and len(data) == STATUS_BYTES:
        battery, ready = body
        if (battery <= 100 or battery == NO_BATTERY) and ready <= 1:
            return Status(None if battery == NO_BATTERY else battery, bool(ready))
    raise PacketError(f"{data[:8].hex(' ')} is neither buttons nor a status")


class Pattern(IntEnum):
    DOUBLE = 2
    LONG = 4


@dataclass(frozen=True, slots=True)
class Buzz:
    pattern: Pattern
    seconds: float
    strength: float  # Up to 1

    def encode(self) -> bytes:
        def as_byte(value: float) -> int:
            return min(max(round(value), 1), 255)  # 0 would ask for the remote's own default.

        return bytes(
            [Kind.BUZZ, self.pattern, as_byte(self.seconds / BUZZ_STEP_S), as_byte(255 * self.strength)]
        )


def app_details(name: str, version: str) -> bytes:
    """Tells the remote who is listening, and which buttons to offer its user."""
    texts = [text.encode()[:MAX_TEXT_BYTES] for text in (name, version)]
    return bytes([Kind.APP, APP_FORMAT]) + b"".join(
        bytes([len(part)]) + part for part in (*texts, bytes(_NAMES))
    )
