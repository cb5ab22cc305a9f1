"""All that one game file holds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field, JsonValue

from trainer.bus.messages import Event, Payload, Ratings, Report, Score
from trainer.review.frames import FrameTable, Lineup
from trainer.review.notes import Note

MAX_NAME = 80
MAX_TICK = 2**24  # the last that a film's float32 counts exactly


class ReplaySetup(Payload):
    """With the input log, all that decides the game. Plain JSON, so that it opens after its names change."""

    seed: int
    engine: str = Field(description="The fingerprint of the engine that played it.")
    setup: dict[str, JsonValue] = Field(description="The format, the teams and the human's place.")
    settings: dict[str, JsonValue] | None = Field(
        default=None, description="Of the session, if one played it."
    )
    state_hash: str = Field(description="After the last tick.")


class GameHeader(Payload):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    made_at: datetime
    origin: Literal["played", "generated", "tracked"]
    last_tick: int = Field(ge=0, le=MAX_TICK)
    score: Score
    cast: Lineup
    recipe: ReplaySetup | None = Field(description="Null for tracked play.")


class GameEvents(Payload):
    events: tuple[Event, ...] = ()
    ratings: Ratings | None = None
    report: Report | None = None


@dataclass(frozen=True)
class SavedGame:
    about: GameHeader
    frame_table: FrameTable
    story: GameEvents
    input_log: bytes = b""
    notes: tuple[Note, ...] = ()
