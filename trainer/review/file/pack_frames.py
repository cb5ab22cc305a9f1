"""A film as packed columns. A number comes back within half its column's step."""

import numpy as np
from pydantic import Field

from trainer.bus.messages import Payload
from trainer.review.file.archive import Archive, damaged, oversized
from trainer.review.file.pack import Packing, pack, unpack
from trainer.review.frames import FRAME_COLUMNS, PLAYER_COLUMNS, FrameTable, Lineup, column

MAX_FRAMES = 100_000
MAX_PLAYER_FRAMES = 1_500_000  # three hours of 11v11 is 1,188,022
MAX_COLUMNS = 64

_HEADING = Packing(period=360, lowest=-180)
_PLACE = Packing(step=0.01, differences=2)
_SPECIAL = {
    "tick": Packing(differences=2),
    "ball_x_m": _PLACE,
    "ball_y_m": _PLACE,
    "ball_z_m": Packing(step=0.01),
    "view_deg": Packing(step=0.5, period=720, lowest=-360),
    "x_m": _PLACE,
    "y_m": _PLACE,
    "facing_deg": _HEADING,
    "gaze_deg": _HEADING,
    "hips_deg": _HEADING,
    "move_phase": Packing(step=1 / 64, period=65),  # 0 and 1 stay apart: a kick's end is not its start
}
PACKINGS = {name: _SPECIAL.get(name, Packing()) for name in FRAME_COLUMNS + PLAYER_COLUMNS}


class PackedFrames(Payload):
    count: int = Field(ge=1, le=MAX_FRAMES)
    columns: dict[str, Packing] = Field(max_length=MAX_COLUMNS, description="With one number to a frame.")
    player_columns: dict[str, Packing] = Field(max_length=MAX_COLUMNS)


def pack_frames(frame_table: FrameTable) -> tuple[PackedFrames, dict[str, bytes]]:
    _check_length(len(frame_table), frame_table.cast)
    packings, members = {}, {}
    for name, packing in PACKINGS.items():
        values = column(frame_table.rows, name).astype(np.float64, order="C")
        if name.endswith("_deg"):
            values %= 360
        packings[name], members[_member(name)] = pack(
            np.rint(values / packing.step).astype(np.int64), packing
        )
    packed = PackedFrames(
        count=len(frame_table),
        columns={name: packings[name] for name in FRAME_COLUMNS},
        player_columns={name: packings[name] for name in PLAYER_COLUMNS},
    )
    return packed, members


def unpack_frames(archive: Archive, packed: PackedFrames, cast: Lineup) -> FrameTable:
    _check_length(packed.count, cast)
    rows = np.empty((packed.count, len(FRAME_COLUMNS) + len(cast.players) * len(PLAYER_COLUMNS)), np.float32)
    for name in PACKINGS:
        packing = (packed.columns if name in FRAME_COLUMNS else packed.player_columns).get(name)
        if packing is None:
            raise damaged(f"its frames have no {name}")
        values = column(rows, name)
        values[:] = unpack(archive, _member(name), packing, len(values), packed.count) * packing.step
    return FrameTable(cast, rows)


def _member(name: str) -> str:
    return f"{'frames' if name in FRAME_COLUMNS else 'players'}/{name}.gz"


def _check_length(frames: int, cast: Lineup) -> None:
    most = min(MAX_FRAMES, MAX_PLAYER_FRAMES // len(cast.players))
    if frames > most:
        raise oversized(f"with {len(cast.players)} players, its film", f"{most:,} frames")
