"""The bodies of `records/ask` and `records/answer`. An ask's `kind` names its question."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field, JsonValue

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from trainer.bus.messages import HabitId, LookSource, Part, PastSession, Report, SituationsSummary
from trainer.errors import UserError
from trainer.store.bests import Best
from trainer.store.ride import Sample
from trainer.store.sessions import StoredSession

MAX_PARCEL_LETTERS = 4_000_000
PIECE_LETTERS = 48_000
IDENTITIES_AT_ONCE = 1000

IDENTITY = r"^[0-9a-f]{32}$"

Identity = Annotated[str, Field(pattern=IDENTITY)]


class AwayError(UserError):
    """The records cannot be reached just now. Asking again later may work."""


class LockedError(UserError):
    """The rider has a PIN, and it has not been given at this station."""


class Question(Part):
    kind: ClassVar[str]


class Personal(Question):
    """For a locked rider, it is answered only with the ticket that their PIN earned at this station."""

    identity: Identity
    ticket: str | None = Field(default=None, repr=False)


class Changes(Part):
    """What is left out stays as it is. The profile checks its own values."""

    model_config = ConfigDict(extra="forbid")

    ftp_w: JsonValue = None
    weight_kg: JsonValue = None
    foot: JsonValue = None
    position: JsonValue = None
    load_cap_w: JsonValue = None
    pin: str | None = Field(default=None, repr=False, description="Null unlocks.")
    current_pin: str | None = Field(default=None, repr=False, description="Needed to change `pin`.")
    private: bool = False


class Joining(Changes):
    name: str


class ListRiders(Question):
    kind = "riders"
    skip: int = Field(ge=0, lt=2**31)


class Join(Question):
    kind = "join"
    joining: Joining


class Admit(Question):
    kind = "admit"
    rider: str = Field(max_length=200)
    pin: str | None = Field(repr=False)


class LookUp(Question):
    """By name, so only of a rider who has no PIN."""

    kind = "look_up"
    rider: str = Field(max_length=200)


class ReadMember(Personal):
    kind = "member"
    with_history: bool


class Change(Personal):
    kind = "change"
    changes: Changes


class KeepComfort(Personal):
    kind = "comfort"
    comfort: Comfort


class ListSessions(Personal):
    kind = "sessions"
    skip: int = Field(ge=0, lt=2**31)


class ReadTrends(Personal):
    kind = "trends"


class ReadRide(Personal):
    kind = "ride"
    session: str = Field(max_length=64)
    skip: int = Field(ge=0, lt=2**31)


class ReadReport(Personal):
    kind = "report"
    session: str = Field(max_length=64)
    skip: int = Field(ge=0, lt=2**31, description="Receptions.")


class WhoHasLeft(Question):
    kind = "departed"
    identities: list[Identity] = Field(max_length=IDENTITIES_AT_ONCE)


class HandOver(Question):
    """One piece of a packed session."""

    kind = "hand_over"
    digest: str = Field(max_length=64)
    letters: int = Field(gt=0, le=MAX_PARCEL_LETTERS)
    offset: int = Field(ge=0)
    piece: str = Field(max_length=PIECE_LETTERS)


class Departed(Part):
    identities: list[Identity]


class Listed(Part):
    name: str
    locked: bool


class Riders(Part):
    riders: list[Listed]
    is_all: bool


class Member(Part):
    """All that a session needs to know of a stored rider."""

    profile: RiderProfile
    identity: Identity
    locked: bool = False
    private: bool = False
    tested: bool = False  # a ramp test has measured their FTP
    past: tuple[PastSession, ...] = ()  # oldest first
    bests: tuple[Best, ...] = ()


class Found(Part):
    member: Member | None
    ticket: str | None = Field(default=None, repr=False)
    is_deleted: bool = False  # which is more than not being there
    is_pin_lost: bool = False  # with their record, which is no sign that somebody has changed it
    did_you_mean: str | None = None  # for an unknown name
    may_be_added: bool = True  # by a ride under an unknown name
    is_newly_tested: bool = False  # since this station started

    @property
    def credentials(self) -> dict[str, Any]:
        """The fields of a `Personal` question."""
        assert self.member is not None
        return {"identity": self.member.identity, "ticket": self.ticket}


class Sessions(Part):
    sessions: list[StoredSession]
    total: int


class TrendPoint(Part):
    session: str
    started_at: datetime
    ftp_w: float
    ride_s: int
    work_kj: float | None
    average_power_w: int | None
    look_source: LookSource | None
    scores: dict[HabitId, int]
    speed: int | None = None  # this and the next are of Situations
    situations: SituationsSummary | None = None


class Trends(Part):
    points: list[TrendPoint]
    bests: tuple[Best, ...]


class RidePage(Part):
    session: StoredSession
    samples: list[Sample]
    is_all: bool


class PastReport(Part):
    session: StoredSession
    report: Report | None


class ReportPage(PastReport):
    is_all: bool


class Receipt(Part):
    wanted: int | None = Field(description="The offset to send next. Null: it is safely stored.")
