"""The packet log: what some devices said and when, as lines of text that can go in a bug report.

football-trainer packet log 1
0.000 1 connect KICKR CORE
0.000 1 has 2acc 2ad2 2ad9
0.031 1 read 2acc 8 024000000c200000
0.912 1 notify 2ad2 8 4400b80bb400d200
7.250 1 drop
"""

from dataclasses import dataclass

from devices.bike.uuids import sig_uuid

VERSION = 1
TITLE = "football-trainer packet log"
MAX_LOG_BYTES = 20_000_000
MAX_LINE_CHARACTERS = 4096
MAX_PACKET_BYTES = 512  # The longest value that ATT allows.
MAX_DEVICES = 8
MAX_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Connect:
    name: str


@dataclass(frozen=True, slots=True)
class Has:
    characteristics: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Read:
    characteristic: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Notify:
    characteristic: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Drop:
    pass


Event = Connect | Has | Read | Notify | Drop


@dataclass(frozen=True, slots=True)
class Entry:
    at_s: float
    device: int  # From 1. A log holds no address.
    event: Event


def header() -> str:
    return f"{TITLE} {VERSION}\n# seconds, device, event; a value is its characteristic, length and bytes\n"


def line_of(entry: Entry) -> str:
    event = entry.event
    match event:
        case Connect():
            words = event.name.split()
        case Has():
            words = [_shortened(uuid) for uuid in event.characteristics]
        case Read() | Notify():
            # With its length, a line that was cut cannot pass for a short packet.
            words = [_shortened(event.characteristic), str(len(event.data)), event.data.hex()]
        case Drop():
            words = []
    kind = type(event).__name__.lower()
    return " ".join([f"{entry.at_s:.3f}", str(entry.device), kind, *words]).rstrip() + "\n"


def _shortened(uuid: str) -> str:
    return uuid[4:8] if uuid == sig_uuid(int(uuid[4:8], 16)) else uuid
