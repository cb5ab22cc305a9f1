"""`sound`: what the rider hears. It knows no sport, and whoever gets it only plays it."""

from pydantic import Field

from trainer.bus.messages.base import Message, Payload, Side


class Sound(Payload):
    name: str = Field(description="The station's page serves it as `/sounds/NAME.wav`.")
    gain: float = Field(default=1, description="0-1. It allows for the distance already.")
    from_deg: float | None = Field(default=None, description="From the rider to its source, from +x.")
    ear: Side | None = Field(default=None, description="It is in this ear, however the head turns.")


class StartedSound(Sound):
    id: int
    time_s: float


class Sounds(Message):
    time_s: float = Field(description="On a clock of the station's, which starts anywhere.")
    started: list[StartedSound] = Field(
        default_factory=list,
        description="In the last 0.3 s, since a message may be dropped. Play those that the last one lacked.",
    )
    background: Sound | None = Field(
        default=None, description="It loops until it is left out, or nothing has come for a second."
    )
    in_headset: bool = Field(default=False, description="The rider wears one, so a screen keeps quiet.")
