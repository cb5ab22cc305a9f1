"""`status` and `telemetry`: the station, its devices and their readings."""

from typing import Literal

from pydantic import Field

from devices.status import DeviceState
from trainer.bus.messages.base import DrillCard, Message, Payload


class Device(Payload):
    state: DeviceState
    name: str | None = None
    problem: str | None = None
    fix: str | None = None


class AvailableChoices(Payload):
    """The names that `start` can choose between at this station."""

    modes: list[str] = Field(default=[])
    workouts: list[str] = Field(default=[])
    riders: list[str] = Field(default=[], description="None who is private or locked, and none in a gym.")
    drills: list[DrillCard] = Field(default=[], description="Those of `modes` that are drills.")
    programmes: list[str] = Field(default=[])
    formations: dict[str, list[str]] = Field(default={}, description="By format. The first is its default.")
    mode: str | None = Field(default=None, description="The station's own, for a `start` that names none.")
    rider: str | None = Field(default=None, description="The same, if they are one of `riders`.")
    programme: str | None = Field(
        default=None, description="The same. It takes the mode's place, unless `none`."
    )


class Status(Message):
    state: Literal["online", "offline", "lost"]
    devices: dict[str, Device] = Field(default={})
    loading: bool = Field(default=False, description="The engine is loading, and commands wait for it.")
    pedal_to_start: bool = Field(default=False, description="Pedalling starts a session.")
    offer: AvailableChoices = AvailableChoices()


class Telemetry(Message):
    power_w: int | None
    cadence_rpm: float | None
    heart_rate_bpm: int | None = Field(description="Null for a private rider.")
    head_yaw_deg: float | None = Field(description="From the recentred forward.")
    tank: float = Field(ge=0, le=1)
    load_w: int | None = Field(default=None, description="What the bike is asked for; null is light.")
    target_w: int | None = Field(default=None, description="The power that a workout asks the rider to hold.")
    zone: int | None = Field(default=None, description="The power zone of `power_w`, from 1.")


class HeartRate(Message):
    bpm: int | None
