"""The moves that a user has baked from motion capture, and the file in the data folder that holds them."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from trainer.body.moves import MOVES, gaits
from trainer.body.moves.curves import through
from trainer.body.moves.gaits import Cycle
from trainer.body.moves.kicks import SHOOT, Key, kicks
from trainer.body.moves.move import KEYS, Move
from trainer.body.moves.pose import Pose
from trainer.body.moves.postures import FREE, STYLES
from trainer.errors import UserError

FILE_NAME = "moves.json"
MOST_BYTES = 2**20
_CHANNELS = len(Pose().channels())

Row = Annotated[
    tuple[Annotated[float, Field(ge=-400, le=400)], ...], Field(min_length=_CHANNELS, max_length=_CHANNELS)
]
Keys = Annotated[tuple[Row, ...], Field(min_length=2, max_length=KEYS)]

log = logging.getLogger(__name__)


class Clip(BaseModel):
    model_config = ConfigDict(frozen=True)

    move: str
    takes: tuple[str, ...]
    keys: Keys  # poses, evenly from phase 0 to 1


class Baked(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    clips: tuple[Clip, ...]


def with_baked(baked: Baked | None) -> dict[str, Move]:
    """Each keeps the stride, timing and touch of the move that it replaces, so the director need not know."""
    clips = {clip.move: clip.keys for clip in baked.clips} if baked else {}
    cycles = {legs: _cycle(clips[name]) for name, legs, _ in FREE.gaits if name in clips}
    moves = dict(MOVES)
    for style in STYLES:
        for name, legs, _ in style.gaits:
            if name in clips:
                moves[name] = gaits.gait(legs, gaits.freely, _cycle(clips[name]))
            elif legs in cycles:
                moves[name] = gaits.gait(legs, style.carriage, cycles[legs])
    if "shoot" in clips:
        keys = {phase: Key(*pose[:4], pose.right_boot) for phase, pose in _by_phase(clips["shoot"]).items()}
        moves |= kicks(SHOOT._replace(keys=keys))
    return moves


def read_baked(data_dir: Path) -> Baked | None:
    path = data_dir / FILE_NAME
    try:
        with path.open("rb") as file:
            return Baked.model_validate_json(file.read(MOST_BYTES))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise UserError(f"{path} is damaged, or from a later release. Bake again, or delete it.") from None


def baked_for_playing(data_dir: Path) -> Baked | None:
    """A bad file must not stop a ride."""
    try:
        return read_baked(data_dir)
    except UserError as error:
        log.warning("%s The built-in moves are shown.", error)
        return None


def _by_phase(keys: Sequence[Sequence[float]]) -> dict[float, Pose]:
    return {key / (len(keys) - 1): Pose.of(row) for key, row in enumerate(keys)}


def _cycle(keys: Sequence[Sequence[float]]) -> Cycle:
    return through(_by_phase(keys))
