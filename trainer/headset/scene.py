"""All that the station tells the headset's renderer, once a tick."""

from typing import Literal

from pydantic import Field

from trainer.bus.messages import Frame, Habit, Payload, Reading, Score
from trainer.bus.messages.hud import Hud
from trainer.bus.messages.sound import Sounds
from trainer.headset.cached_field import Cached
from trainer.review.notes import Arrow, Circle, NoteSpot

Box = tuple[float, float, float, float]  # left, bottom, right, top
Transform = tuple[float, ...]  # a 4x4 matrix, row by row
PipKind = Literal["event", "goal", "note"]
Pip = tuple[PipKind, float]  # and how far along the timeline, 0-1


class Row(Payload):
    label: str
    value: str | None = None  # a row with one is changed by left and right; one without is pressed


class Panel(Payload):
    """The menu, or the ratings. It stands still in rider space, straight ahead."""

    title: str
    reading: Reading | None = None  # Picture and Choice, which come first
    reading_tip: str | None = None
    text: str | None = None
    habits: list[Habit] = Field(default_factory=list)
    rows: list[Row] = Field(default_factory=list)
    chosen: int = 0
    hint: str | None = None  # which controls work it


class Button(Payload):
    label: str
    box: Box
    is_pointed_at: bool = False
    is_usable: bool = True


class Board(Payload):
    """What stands behind the table, but for what changes with every tick."""

    title: str
    score: Score | None
    buttons: tuple[Button, ...]
    timeline: Box
    pips: tuple[Pip, ...]
    notes: tuple[str, ...]
    event: str | None
    error: str | None
    hint: str


class Beam(Payload):
    """From a controller, in rider space."""

    start: tuple[float, float, float]
    end: tuple[float, float, float]
    lands: bool


class Instant(Payload):
    """Of recorded play, whose frames are many ticks apart."""

    tick: float
    before: Cached[Frame]
    after: Cached[Frame] | None  # unless the tick is exactly that of `before`


class Replay(Instant):
    """Recorded play from the rider's place in it, in place of the frame and the HUD."""

    title: str
    text: str
    hint: str


class Table(Instant):
    """Recorded play on a model pitch, in place of the frame and the HUD."""

    top_to_rider: Transform
    reach: tuple[float, float]  # from the middle of the top to its edges, where the pitch is cut off
    pitch_to_top: Transform
    figure_size: float  # times life
    marks: Cached[tuple[Arrow | Circle, ...]] = ()
    stroke: Arrow | Circle | None = None  # being drawn
    cursor: NoteSpot | None = None
    beam: Beam | None = None
    board_to_rider: Transform
    board: Cached[Board]
    played: float  # 0-1
    clock: str


class ViewCone(Payload):
    """Where the rider's player was looking. The grass outside it is shaded."""

    heading_deg: float  # from +x
    half_deg: float


class Scene(Payload):
    frame: Frame | None = None
    eye_height_m: float = 1.7
    yaw_gain: float = 1  # the picture turns this many degrees for each of the head's
    vignette: float = 0  # 0 is none, and 1 leaves only the middle of the view
    tank: float = 1  # it changes with every tick, so it is no part of the HUD
    hud: Cached[Hud] = Hud()
    sounds: Sounds | None = None
    reading: Cached[Reading] | None = None  # in play, once either is measured
    panel: Panel | None = None
    replay: Replay | None = None
    table: Table | None = None
    marked: int | None = None  # the id of a player to point out
    view_cone: ViewCone | None = None
