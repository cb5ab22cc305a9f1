"""What a person adds to a saved game. Everything is in pitch metres."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from profiles.match import MAX_SEED
from trainer.bus.messages import Payload

MAX_NOTES = 1000
MAX_MARKS = 20
MAX_TEXT = 500
SNAP_M = 2.0
FURTHEST_M = 100

Metres = Annotated[float, Field(ge=-FURTHEST_M, le=FURTHEST_M)]
StopKind = Literal["moment", "check", "stand", "shout"]


class SimRun(Payload):
    """One playing-on in the sim, which the same tick and seed always repeat."""

    tick: int = Field(ge=0)
    seed: int = Field(ge=0, le=MAX_SEED)


class NoteSpot(Payload):
    model_config = ConfigDict(title="NoteSpot")  # the page already has a type called Spot

    x_m: Metres
    y_m: Metres
    player: int | None = Field(default=None, ge=0, description="Who it was snapped to.")
    sim: SimRun | None = Field(
        default=None,
        exclude_if=lambda run: run is None,  # a stop's id is a digest of its JSON
        description="Set if this is where the sim had that player, and not where he was.",
    )


class Arrow(Payload):
    kind: Literal["arrow"] = "arrow"
    start: NoteSpot
    end: NoteSpot


class Circle(Payload):
    kind: Literal["circle"] = "circle"
    at: NoteSpot
    radius_m: float = Field(default=2, gt=0, le=50)


class Stop(Payload):
    """What makes a note one stop of a player's guided tour."""

    player: int = Field(ge=0)
    kind: StopKind


class Note(Payload):
    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,40}$", description="Chosen at random by whoever writes it.")
    tick: int = Field(ge=0)
    text: str = Field(default="", max_length=MAX_TEXT)
    marks: tuple[Arrow | Circle, ...] = Field(default=(), max_length=MAX_MARKS)
    source: Literal["page", "headset", "tour"] = "page"
    stop: Stop | None = None

    @property
    def spots(self) -> list[NoteSpot]:
        ends = ((mark.start, mark.end) if isinstance(mark, Arrow) else (mark.at,) for mark in self.marks)
        return [spot for spots in ends for spot in spots]

    @property
    def marked_players(self) -> set[int]:
        return {spot.player for spot in self.spots if spot.player is not None}
