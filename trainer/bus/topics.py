"""The one table of topics, all under `trainer/<station>/`."""

import re
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from trainer.bus.messages import (
    Command,
    Event,
    Frame,
    Input,
    Message,
    Ratings,
    Reply,
    Report,
    Session,
    Situation,
    Status,
    Telemetry,
)
from trainer.errors import UserError

M = TypeVar("M", bound=Message)

MAX_BYTES_TO_STATION = 4096
MAX_BYTES_FROM_STATION = 65536
_STATION_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


@dataclass(frozen=True)
class Topic(Generic[M]):
    name: str
    model: type[M]
    qos: int
    retain: bool = False
    rate_hz: int | None = None  # the steady rate, where there is one
    to_station: bool = False

    @property
    def is_stream(self) -> bool:
        """Whether only the newest message matters, so that a late one is better dropped."""
        return self.qos == 0

    @property
    def max_bytes(self) -> int:
        return MAX_BYTES_TO_STATION if self.to_station else MAX_BYTES_FROM_STATION

    def path(self, station: str) -> str:
        return f"trainer/{station}/{self.name}"


STATUS = Topic("status", Status, qos=1, retain=True)
SESSION = Topic("session", Session, qos=1, retain=True, rate_hz=1)
TELEMETRY = Topic("telemetry", Telemetry, qos=0, rate_hz=10)
FRAME = Topic("frame", Frame, qos=0, rate_hz=30)
EVENT = Topic("event", Event, qos=1)
RATINGS = Topic("ratings", Ratings, qos=1, retain=True)
REPORT = Topic("report", Report, qos=1, retain=True)
SITUATION = Topic("situation", Situation, qos=1)
INPUT = Topic("input", Input, qos=0, rate_hz=20, to_station=True)
COMMAND = Topic("command", Command, qos=1, to_station=True)
REPLY = Topic("reply", Reply, qos=1)

TOPICS: tuple[Topic[Any], ...] = (
    STATUS,
    SESSION,
    TELEMETRY,
    FRAME,
    EVENT,
    RATINGS,
    REPORT,
    SITUATION,
    INPUT,
    COMMAND,
    REPLY,
)


def check_station_name(name: str) -> str:
    """The name, if it can be one level of a topic."""
    if not _STATION_NAME.fullmatch(name):
        raise UserError(
            f"The station name {name[:50]!r} cannot be part of an MQTT topic: give --station 1 to 40 "
            "of the characters a-z, A-Z, 0-9, - and _, starting with a letter or digit."
        )
    return name
