"""What the kiosk's page is sent, and may send.

The page is `/`, from the bundle's `kiosk.html`, and its files are under `/static/`. A link ends in
`#join=TOKEN`: post that to `/join` as a bearer token, as a phone does, and it becomes a cookie. A browser on
the kiosk's own computer watches with no token. Only the staff's token commands, wherever the browser is.

On its link the kiosk sends nothing but `WallUpdate`, at most ten times a second and at least once, so
a longer silence means that the link is dead. The first on each link holds everything: forget what was known
before it. Later ones hold what has changed, and a slow page is sent only the newest of each thing.

The page sends `WallWatch` on connecting and whenever the pitches in view change, and staff send `WallOrder`.
Each of those gets one `WallReply`. Anything else, or a flood of over 20 a second, closes the link.
"""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from profiles.names import TeamName
from trainer.bus.messages import (
    AvailableChoices,
    Device,
    LookSource,
    Payload,
    Pitch,
    Ratings,
    Score,
    SessionChoices,
    SessionPhase,
)

MAX_PITCHES = 32

Role = Literal["wall", "staff"]
Presence = Literal["live", "silent", "offline", "lost"]
StationName = Annotated[str, Field(max_length=40)]


class WallStation(Payload):
    """What changes about once a second, or less."""

    name: str
    presence: Presence = Field(description="`offline` was shut down. Grey out all but `live`.")
    loading: bool = False
    devices: dict[str, Device] = Field(default={}, description="A fault has a `problem`, and mostly a `fix`.")
    phase: SessionPhase = "idle"
    occupied: bool = Field(default=False, description="Someone has it, so staff may not start it.")
    in_break: bool = Field(default=False, description="Between the parts of a programme, which `stop` ends.")
    pause_reason: str | None = None
    rider: str | None = Field(
        default=None, description="Null unless `live`, and for a guest or a private rider."
    )
    private: bool = Field(default=False, description="No name, meters, score, pitch or ratings are sent.")
    mode: str | None = None
    level: str | None = None
    workout: str | None = None
    team: TeamName = Field(default=TeamName.HOME, description="The rider's.")
    clock_s: int = 0
    score: Score = Score()


class WallMeters(Payload):
    power_w: int | None
    cadence_rpm: int | None
    zone: int | None = Field(description="The power zone, from 1.")
    target_w: int | None
    tank: float = Field(description="0-1.")


class WallPitch(Payload):
    """Metres from the centre spot. Home attacks +x, and +y is to its left. Players keep their order."""

    pitch: Pitch
    ball: list[float] = Field(description="x, y and height.")
    home: list[list[float]] = Field(description="The x and y of each.")
    away: list[list[float]]
    you: list[float] | None = Field(description="The rider's x, y and gaze in degrees from +x.")


class WallRatings(Payload):
    """The coach's final word on a session."""

    station: str
    rider: str | None
    mode: str | None
    ratings: Ratings


class WallLeader(Payload):
    rider: str
    look_source: LookSource = Field(description="Each is ranked apart.")
    rating: int | None = Field(
        description="0-100: the mean of the low ends of the two intervals, weighted for the level."
    )
    picture: int | None = Field(description="This and `choice` pool all the day's matches.")
    choice: int | None
    work_kj: int = Field(description="All day.")
    sessions: int


class WallGym(Payload):
    broker: Device = Field(description="Unless it is `connected`, say so: no station can be reached.")
    featured: str | None = Field(description="The station whose match to show large.")
    last_ratings: list[WallRatings] = Field(description="Newest first, at most one for each station.")
    leaderboard: list[WallLeader] = Field(
        description="Today's: heads and then glance buttons, each best first."
    )


class WallReply(Payload):
    id: int = Field(description="The command's.")
    station: str
    ok: bool
    error: str | None = None


class WallUpdate(Payload):
    role: Role
    gym: WallGym | None = Field(default=None, description="Null when unchanged.")
    stations: dict[str, WallStation | None] = Field(default={}, description="By name. Null: it is gone.")
    meters: dict[str, WallMeters | None] = Field(default={}, description="Null: there are none to show.")
    pitches: dict[str, WallPitch | None] = Field(default={}, description="Of those watched. Null: no match.")
    offers: dict[str, AvailableChoices | None] = Field(
        default={}, description="What `start` may choose. Staff only."
    )
    replies: list[WallReply] = Field(default=[], description="To this page's commands.")


class WallWatch(Payload):
    """The stations whose pitches are in view, the featured one included. It replaces the last list."""

    model_config = ConfigDict(extra="forbid")

    kind: Literal["watch"]
    stations: list[StationName] = Field(max_length=MAX_PITCHES)


class WallOrder(Payload):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["order"]
    id: int = Field(ge=0, lt=2**53)
    station: StationName
    action: Literal["start", "pause", "resume", "stop"]
    choices: SessionChoices = Field(default=SessionChoices(), description="For `start`.")
