"""A stretch of a game in progress, packed small so that a long ride takes little memory."""

import gzip
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from trainer.bus.messages import Event
from trainer.review.file.pack import Packing, pack, series_from
from trainer.review.file.pack_frames import PACKINGS
from trainer.review.frames import FRAME_COLUMNS, PLAYER_COLUMNS, FrameTable, Lineup

_EVENTS = TypeAdapter(list[Event])


@dataclass(frozen=True, slots=True)
class FrameChunk:
    """Numbers are rounded to the game file's own steps, so saving loses nothing more."""

    cast: bytes
    frames: int
    packing: Packing
    numbers: bytes
    happenings: bytes

    @classmethod
    def of(cls, frame_table: FrameTable, events: Sequence[Event]) -> Self:
        packing, numbers = pack(
            np.rint(frame_table.rows / _steps(frame_table.cast)).astype(np.int64).T, Packing()
        )
        happenings = zlib.compress(_EVENTS.dump_json(list(events), exclude_defaults=True))
        return cls(
            frame_table.cast.model_dump_json().encode(), len(frame_table), packing, numbers, happenings
        )

    def table(self) -> FrameTable:
        cast = Lineup.model_validate_json(self.cast)
        steps = _steps(cast)
        whole = series_from(gzip.decompress(self.numbers), self.packing, len(steps), self.frames)
        return FrameTable(cast, (whole.T * steps).astype(np.float32))

    def events(self) -> list[Event]:
        return _EVENTS.validate_json(zlib.decompress(self.happenings))


def _steps(cast: Lineup) -> NDArray[np.float64]:
    return np.array([PACKINGS[name].step for name in FRAME_COLUMNS + PLAYER_COLUMNS * len(cast.players)])
