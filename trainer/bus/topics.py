"""The one table of topics, all under `trainer/<station>/`."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from trainer.bus.messages import (
    Command,
    ControlsMessage,
    Event,
    Frame,
    HeartRate,
    Message,
    Next,
    Question,
    Ratings,
    Reply,
    Report,
    SessionMessage,
    Situation,
    Status,
    Telemetry,
)
from trainer.bus.messages.hud import Hud
from trainer.bus.messages.pairing import PairingCommand, Pairings
from trainer.bus.messages.records import RecordsRequest, RecordsResponse, SignedIn
from trainer.bus.messages.simulator import SimulatorMessage
from trainer.bus.messages.sound import Sounds
from trainer.errors import UserError

M = TypeVar("M", bound=Message)

MAX_BYTES_TO_STATION = 4096
MAX_BYTES_FROM_STATION = 65536
_STATION_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
KIOSK = "_kiosk"  # its user name and its place among the stations, none of which can be called this


class Audience(Enum):
    """Who may read a topic, besides its station and the kiosk."""

    DISPLAYS = auto()
    CONTROLLERS = auto()  # whoever may command the station
    RIDER = auto()  # on the station's own page
    NOBODY = auto()


@dataclass(frozen=True, slots=True)
class Route:
    """A full MQTT topic, and how messages travel on it."""

    path: str
    qos: int
    retain: bool = False
    perishable: bool = False  # better dropped than sent after an outage

    @property
    def is_stream(self) -> bool:
        return self.qos == 0


@dataclass(frozen=True)
class Topic(Generic[M]):
    name: str
    model: type[M]
    summary: str
    qos: int
    retain: bool = False
    rate_hz: int | None = None  # the steady rate, where there is one
    to_station: bool = False
    audience: Audience = Audience.DISPLAYS

    @property
    def is_stream(self) -> bool:
        """Whether only the newest message matters, so that a late one is better dropped."""
        return self.qos == 0

    @property
    def for_browsers(self) -> bool:
        """Whether a station's gateway relays it. The records carry PINs and other riders' history."""
        return self.audience is not Audience.NOBODY

    @property
    def max_bytes(self) -> int:
        return MAX_BYTES_TO_STATION if self.to_station and self.for_browsers else MAX_BYTES_FROM_STATION

    def path(self, station: str) -> str:
        return f"trainer/{station}/{self.name}"

    def route(self, station: str) -> Route:
        perishable = self.is_stream or self.to_station or not self.for_browsers
        return Route(self.path(station), self.qos, self.retain, perishable)


STATUS = Topic("status", Status, "Whether the station is there, and its devices.", qos=1, retain=True)
SESSION = Topic("session", SessionMessage, "What is being played.", qos=1, retain=True, rate_hz=1)
TELEMETRY = Topic("telemetry", Telemetry, "The rider's figures; also the heartbeat.", qos=0, rate_hz=10)
FRAME = Topic("frame", Frame, "The ball and the players.", qos=0, rate_hz=30)
EVENT = Topic("event", Event, "Something that happened on the pitch.", qos=1)
RATINGS = Topic("ratings", Ratings, "Picture, Choice and the seven habits.", qos=1, retain=True)
REPORT = Topic("report", Report, "The coach's report.", qos=1, retain=True, audience=Audience.RIDER)
SITUATION = Topic("situation", Situation, "The choices in Situations, and their grades.", qos=1)
QUESTION = Topic("question", Question, "What the rider is asked they saw, and the answer.", qos=1)
SEAT = Topic("seat", SignedIn, "Who is signed in.", qos=1, retain=True, audience=Audience.RIDER)
NEXT = Topic("next", Next, "What will be played next.", qos=1, retain=True, audience=Audience.RIDER)
HEART_RATE = Topic(
    "heart_rate", HeartRate, "A private rider's heart rate.", qos=0, rate_hz=1, audience=Audience.RIDER
)
HUD = Topic(
    "hud", Hud, "What to show over the play; also sent on change.", qos=0, rate_hz=2, audience=Audience.RIDER
)
SOUND = Topic("sound", Sounds, "What the rider hears, while there is anything.", qos=0)
INPUT = Topic(
    "input",
    ControlsMessage,
    "The rider's controls.",
    qos=0,
    rate_hz=20,
    to_station=True,
    audience=Audience.RIDER,
)
COMMAND = Topic(
    "command", Command, "Something for the station to do.", qos=1, to_station=True, audience=Audience.RIDER
)
REPLY = Topic("reply", Reply, "What came of a command.", qos=1, audience=Audience.CONTROLLERS)
PAIRING = Topic(
    "pairing",
    Pairings,
    "The devices paired and in range, and the buttons.",
    qos=1,
    retain=True,
    audience=Audience.RIDER,
)
PAIRING_COMMAND = Topic(
    "pairing/command",
    PairingCommand,
    "A change of pairing or of buttons.",
    qos=1,
    to_station=True,
    audience=Audience.RIDER,
)
SIMULATOR = Topic(
    "simulator", SimulatorMessage, "Rides a simulated bike.", qos=1, to_station=True, audience=Audience.RIDER
)
RECORDS_ASK = Topic(
    "records/ask",
    RecordsRequest,
    "A request to the keeper of the riders' records.",
    qos=1,
    audience=Audience.NOBODY,
)
RECORDS_ANSWER = Topic(
    "records/answer", RecordsResponse, "The kiosk's answer.", qos=1, to_station=True, audience=Audience.NOBODY
)

TOPICS: tuple[Topic[Any], ...] = (
    STATUS,
    SESSION,
    TELEMETRY,
    FRAME,
    EVENT,
    RATINGS,
    REPORT,
    SITUATION,
    QUESTION,
    SEAT,
    NEXT,
    HEART_RATE,
    HUD,
    SOUND,
    INPUT,
    COMMAND,
    REPLY,
    PAIRING,
    PAIRING_COMMAND,
    SIMULATOR,
    RECORDS_ASK,
    RECORDS_ANSWER,
)


def is_station_name(name: str) -> bool:
    return _STATION_NAME.fullmatch(name) is not None


def check_station_name(name: str) -> str:
    """The name, if it can be one level of a topic."""
    if not is_station_name(name):
        raise UserError(
            f"The station name {name[:50]!r} cannot be part of an MQTT topic: give --station 1 to 40 "
            "of the characters a-z, A-Z, 0-9, - and _, starting with a letter or digit."
        )
    return name
