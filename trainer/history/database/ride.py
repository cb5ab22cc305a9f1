"""What is known of a session when it starts, and of each second of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from profiles.riders import RiderProfile
from trainer.bus.messages import Payload
from trainer.history.plans.rides import PlannedPart
from trainer.history.season.league import Fixture


class Part(Payload):
    """A session's place in a programme. It is stored as JSON, so a new field needs a default."""

    ride: str  # an id that all its parts share
    ride_title: str
    is_played_out: bool = False
    more_to_come: bool = False  # as a station told the kiosk, which cannot see the ride's lock
    day: date | None = None  # of the plan, with what it asked
    planned: PlannedPart | None = None
    fixture: Fixture | None = None
    event: int | None = None  # the planned workout, at intervals.icu


@dataclass(frozen=True, slots=True)
class Start:
    id: str
    rider: RiderProfile  # stored too, if they are not there yet
    identity: str  # which says whose it is, whatever they are called by now
    station: str
    at: datetime  # with its zone: datetime.now().astimezone()
    title: str  # the workout's name, or the mode's
    ftp_w: float  # what this session is ridden with, which need not be the profile's
    settings: Mapping[str, Any]  # as JSON values, with the seed that was played
    private: bool = False  # this and the next are for a rider who is not there yet
    locked: bool = False
    part: Part | None = None


class Sample(NamedTuple):
    second: int  # since the start, pauses included, so a pause is a gap
    power_w: int | None
    cadence_rpm: float | None
    heart_rate_bpm: int | None
    target_w: int | None
    lap: int
