"""The requests about a rider's plan, season and uploads, and their answers. `day` is the station's date."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from profiles.names import FormatName, LevelName
from trainer.bus.messages import Payload
from trainer.history.plans.calendar import Calendar
from trainer.history.plans.plan import Availability
from trainer.history.plans.rides import PlannedRide
from trainer.history.records.requests import Personal, Request
from trainer.history.season.league import Fixture
from trainer.history.season.view import LeagueView
from trainer.history.uploads.connections import PlannedWorkout, ServiceName

Day = Annotated[date, Field(ge=date(1970, 1, 1), le=date(9000, 1, 1))]


class OnADay(Personal):
    day: Day
    cap_w: float | None = Field(default=None, gt=0, description="The station's own load cap.")


class ReadAgenda(OnADay):
    kind = "agenda"


class ReadTraining(OnADay):
    kind = "training"


class ReadProgress(OnADay):
    kind = "progress"


class SavePlan(OnADay):
    kind = "plan"
    availability: Availability | None = Field(description="Null ends the plan.")
    is_new: bool = Field(default=True, description="False keeps its first day.")


class Division(Payload):
    level: LevelName = LevelName.AMATEUR
    format: FormatName = FormatName.EIGHT


class SaveLeague(OnADay):
    kind = "league"
    division: Division | None = Field(description="Null leaves the league.")


class ReadServices(Personal):
    kind = "services"


class ReadPublicKey(Request):
    kind = "public_key"


class ChangeService(Personal):
    kind = "service"
    service: ServiceName
    action: Literal["connect", "retry", "disconnect"]
    sealed: str = Field(default="", max_length=4000, repr=False, description="The keys, to connect.")


class PublicKey(Payload):
    key: str = Field(pattern=r"^[0-9a-f]{64}$")


class PlanToday(Payload):
    title: str
    why: str
    ride: PlannedRide | None
    is_over: bool
    rides_before: int  # lately, which tells one drill's turn from another's


class Agenda(Payload):
    """What there is for a rider to ride on one day."""

    day: date
    plan: PlanToday | None = None
    fixture: Fixture | None = None
    fixture_line: str | None = None
    workout: PlannedWorkout | None = None  # from intervals.icu, until it has been ridden


class Training(Payload):
    day: date
    today: PlanToday | None
    calendar: Calendar | None
    league: LeagueView | None


class ServiceState(Payload):
    """With no key in it."""

    name: ServiceName
    state: Literal["off", "checking", "on", "stopped"]  # it is stopped until the rider mends the problem
    waiting: int = 0
    last_sent: str | None = None
    problems: Sequence[str] = ()


class Services(Payload):
    services: list[ServiceState]
