"""`ratings` and `report`: the coach's judgement."""

from typing import Literal

from pydantic import Field

from trainer.bus.messages.base import DrillCard, HabitId, LookSource, Message, Payload, Pitch, Side
from trainer.bus.messages.past import PastSession
from trainer.bus.messages.reading import Moment, Reading

Basis = Literal["published", "measured", "target"]


class Habit(Payload):
    id: HabitId
    value: float | None = Field(description="Null when not measured.")
    unit: Literal["per_s", "share"]
    reference: float
    basis: Basis
    score: int | None = Field(description="0-100; null when not measured.")
    samples: int = Field(description="The receptions behind the value.")
    formula: int = Field(default=1, description="It rises when the habit is measured in a new way.")


class Ratings(Message):
    session: str = Field(description="Empty, with no habits, once the rider has left the station.")
    final: bool
    look_source: LookSource
    habits: list[Habit]
    reading: Reading = Reading()


class ReportPoint(Payload):
    x_m: float
    y_m: float


class Scan(Payload):
    before_s: float = Field(description="How long before the ball arrived.")
    gaze_deg: int = Field(description="The furthest the head got, from +x.")
    further_deg: int = Field(description="How far on from there a full shoulder check sees; otherwise 0.")
    well_timed: bool


class Mark(Payload):
    """A habit's value is the sum of `credit` over that of `out_of`. The last four then take off chance."""

    credit: int
    out_of: float
    good: bool = Field(description="This reception alone reaches the reference.")
    done: bool | None = Field(
        default=None, description="The body was open, the far foot took it, or the touch went forward."
    )


class Reception(Payload):
    """One pass received. Angles are from +x, as the ball arrived."""

    clock_s: float
    at: ReportPoint
    passed_from: ReportPoint
    ended_at: ReportPoint = Field(description="Where the first touch and any carry took the ball.")
    attack_deg: int
    torso_deg: int
    gaze_deg: int
    foot: Side | None = Field(description="Null for the head or chest.")
    opponent_m: float | None = Field(description="To the nearest.")
    behind: ReportPoint | None = Field(description="The nearest opponent behind the torso.")
    behind_seen: bool
    held_s: float
    allowed_s: float = Field(description="The time to release it in, under that pressure.")
    ending: str = Field(description="`played`, `lost`, `whistle`, `headed` or `miscontrolled`.")
    scans: list[Scan]
    marks: dict[HabitId, Mark] = Field(description="Only the habits that this reception counts towards.")


class Report(Message):
    """The coach's report, to be read with the same session's ratings. It is blank until that finishes."""

    session: str
    focus: HabitId | None = Field(default=None, description="The habit to work on; null on too little play.")
    tip: str = ""
    reading_tip: str = Field(default="", description="What Picture and Choice say. Show it first.")
    moments: list[Moment] = Field(default=[], description="The worst three at most, worst first.")
    pitch: Pitch | None = Field(default=None, description="Null while the report is blank.")
    past: list[PastSession] = Field(default=[], description="The rider's earlier sessions, oldest first.")
    receptions: list[Reception] = Field(default=[])
    left_out: int = Field(default=0, description="How many earlier receptions there was no room for.")
    drill: DrillCard | None = Field(default=None, description="The one for `focus`; its brief says why.")
