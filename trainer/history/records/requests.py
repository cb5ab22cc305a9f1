"""The bodies of `records/ask` and `records/answer`. A request's `kind` names its body."""

from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field, JsonValue

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from trainer.bus.messages import PastSession, Payload, Report
from trainer.errors import UserError
from trainer.history.database.bests import Best
from trainer.history.database.ride import Sample
from trainer.history.database.sessions import StoredSession
from trainer.history.database.trends import Trend

MAX_UPLOAD_CHARACTERS = 4_000_000
CHUNK_CHARACTERS = 48_000
IDENTITIES_AT_ONCE = 1000

IDENTITY = r"^[0-9a-f]{32}$"

Identity = Annotated[str, Field(pattern=IDENTITY)]


class RecordsUnavailableError(UserError):
    """The records cannot be reached just now. Asking again later may work."""

    code = "records_unavailable"


class LockedError(UserError):
    """The rider has a PIN, and it has not been given at this station."""

    code = "rider_locked"


class Request(Payload):
    kind: ClassVar[str]


class Personal(Request):
    """For a locked rider, it is answered only with the ticket that their PIN earned at this station."""

    identity: Identity
    ticket: str | None = Field(default=None, repr=False)


class Changes(Payload):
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


class ListRiders(Request):
    kind = "riders"
    skip: int = Field(ge=0, lt=2**31)


class Join(Request):
    kind = "join"
    joining: Joining


class SignInRequest(Request):
    kind = "admit"
    rider: str = Field(max_length=200)
    pin: str | None = Field(repr=False)


class LookUp(Request):
    """By name, so only of a rider who has no PIN."""

    kind = "look_up"
    rider: str = Field(max_length=200)


class ReadMember(Personal):
    kind = "member"
    with_history: bool


class Change(Personal):
    kind = "change"
    changes: Changes


class SaveComfort(Personal):
    kind = "comfort"
    comfort: Comfort


class ListSessions(Personal):
    kind = "sessions"
    skip: int = Field(ge=0, lt=2**31)


class ReadTrends(Personal):
    kind = "trends"


class ReadRatingsTrend(Personal):
    kind = "ratings_trend"
    group: str = Field(max_length=200)


class ReadRide(Personal):
    kind = "ride"
    session: str = Field(max_length=64)
    skip: int = Field(ge=0, lt=2**31)


class ReadReport(Personal):
    kind = "report"
    session: str = Field(max_length=64)
    skip: int = Field(ge=0, lt=2**31, description="Moments, and then receptions.")
    with_past: bool = False


class ListDeletedRiders(Request):
    kind = "departed"
    identities: list[Identity] = Field(max_length=IDENTITIES_AT_ONCE)


class UploadChunk(Request):
    """One chunk of a packed session."""

    kind = "hand_over"
    digest: str = Field(max_length=64)
    letters: int = Field(gt=0, le=MAX_UPLOAD_CHARACTERS)
    offset: int = Field(ge=0)
    piece: str = Field(max_length=CHUNK_CHARACTERS)


class DeletedRiders(Payload):
    identities: list[Identity]


class Listed(Payload):
    name: str
    locked: bool


class Riders(Payload):
    riders: list[Listed]
    is_all: bool


class StoredRider(Payload):
    """All that a session needs to know of a stored rider."""

    profile: RiderProfile
    identity: Identity
    locked: bool = False
    private: bool = False
    tested: bool = False  # a ramp test has measured their FTP
    past: tuple[PastSession, ...] = ()  # oldest first
    bests: tuple[Best, ...] = ()


class RiderResponse(Payload):
    member: StoredRider | None
    ticket: str | None = Field(default=None, repr=False)
    is_deleted: bool = False  # which is more than not being there
    is_pin_lost: bool = False  # with their record, which is no sign that somebody has changed it
    did_you_mean: str | None = None  # for an unknown name
    may_be_added: bool = True  # by a ride under an unknown name
    is_newly_tested: bool = False  # since this station started

    @property
    def credentials(self) -> dict[str, Any]:
        """The fields of a `Personal` request."""
        assert self.member is not None
        return {"identity": self.member.identity, "ticket": self.ticket}


class Sessions(Payload):
    sessions: list[StoredSession]
    total: int


class NamedGroup(Payload):
    key: str  # for `ReadRatingsTrend`
    title: str
    sessions: int


class Trends(Payload):
    groups: list[NamedGroup]  # the first is the one to show first
    riding: Trend
    situations: Trend
    bests: tuple[Best, ...]


class RidePage(Payload):
    session: StoredSession
    parts: list[str]  # the ids of its whole ride's sessions, in order
    samples: list[Sample]
    is_all: bool


class PastReport(Payload):
    session: StoredSession
    report: Report | None


class ReportPage(PastReport):
    is_all: bool


class Receipt(Payload):
    wanted: int | None = Field(description="The offset to send next. Null: it is safely stored.")
