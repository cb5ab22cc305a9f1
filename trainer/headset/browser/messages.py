"""The messages to a headset's browser. Bytes are in base64, and their floats are little-endian 32-bit."""

from typing import Literal

from pydantic import ConfigDict

from devices.headset.interface import Hand
from trainer.bus.messages import Frame, FrameBall, Payload
from trainer.bus.messages.sound import Sounds
from trainer.headset.renderer.overlay.quad_batch import Follows
from trainer.headset.scene import Beam, Transform, ViewCone

Colour = tuple[float, float, float]  # linear


class _WithBytes(Payload):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class XrSetup(Payload):
    """The first message."""

    kind: Literal["setup"] = "setup"
    vertex_shader: str
    fragment_shader: str
    atlas_px: int
    mark: Colour  # of a player who is pointed out
    wall: Colour  # round the table, where there is no passthrough
    beam: Colour


class XrGlyph(_WithBytes):
    viewport: tuple[int, int, int, int]
    coverage: bytes


class XrSheet(_WithBytes):
    id: int
    follows: Follows
    place: Transform  # in the space of what it follows
    opacity: float
    quads: bytes | None  # only when they have changed


class XrFlat(_WithBytes):
    name: Literal["floor", "rim", "marks", "pointing", "under_ball"]
    corners: bytes


class XrTable(Payload):
    top_to_rider: Transform
    pitch_to_top: Transform
    reach: tuple[float, float]
    figure_size: float
    line_m: float
    ball: FrameBall
    ball_size: float
    off_table: list[int]  # players' ids
    flats: list[XrFlat]  # those that have changed
    beam: Beam | None


class XrView(Payload):
    kind: Literal["view"] = "view"
    frames: (
        list[Frame] | None
    )  # only when they have changed: none, a live one, or those either side of `tick`
    tick: float | None  # of recorded play
    standpoint: tuple[float, float, float]  # a place and a heading, for when nobody on the pitch is the rider
    eye_height_m: float
    yaw_gain: float
    marked: int | None
    view_cone: ViewCone | None
    sounds: Sounds | None
    glyphs: list[XrGlyph]  # new in the atlas
    sheets: list[XrSheet]  # in the order in which they are drawn
    table: XrTable | None


class XrBuzz(Payload):
    kind: Literal["buzz"] = "buzz"
    hand: Hand
    amplitude: float
    seconds: float
    until_ms: float  # on the browser's clock. After that it would mislead


class XrSignal(Payload):
    """`idle` is the sign of life while there is no scene. After `unpaired` or `in_use` the socket closes."""

    kind: Literal["idle", "recentre", "unpaired", "in_use"]
