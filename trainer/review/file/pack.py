"""Series of whole numbers as compact bytes: differences, zigzag, byte planes, gzip."""

import zlib

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from trainer.bus.messages import Payload
from trainer.review.file.archive import Archive, damaged, gzipped

MAX_WHOLE = 2**24  # the last that float32 counts exactly


class Packing(Payload):
    """How one column is stored. Each file says so for itself, so later releases may choose otherwise."""

    step: float = Field(default=1, ge=1e-6, le=1e6, description="What one whole number is worth.")
    differences: int = Field(default=1, ge=0, le=2)
    period: int | None = Field(default=None, ge=1, le=MAX_WHOLE, description="Steps before it wraps round.")
    lowest: int = Field(default=0, ge=-MAX_WHOLE, le=MAX_WHOLE, description="Where the period starts.")
    planes: int = Field(default=4, ge=1, le=4, description="Bytes to a number.")


def pack(series: NDArray[np.int64], packing: Packing) -> tuple[Packing, bytes]:
    """Time runs along each row. The packing comes back with the fewest planes that will do."""
    for _ in range(packing.differences):
        series = np.diff(series, prepend=0)
    if packing.period:
        series = _wrapped(series, -(packing.period // 2), packing.period)
    zigzag = ((series << 1) ^ (series >> 63)).ravel().astype("<u4")
    planes = max((int(zigzag.max(initial=0)).bit_length() + 7) // 8, 1)
    content = zigzag.view(np.uint8).reshape(-1, 4)[:, :planes].T.tobytes()
    # Movement is noise with still spells, in which looking for repeated phrases costs both time and bytes.
    return packing.model_copy(update={"planes": planes}), gzipped(content, zlib.Z_RLE)


def unpack(archive: Archive, name: str, packing: Packing, rows: int, length: int) -> NDArray[np.int64]:
    expected = packing.planes * rows * length
    content = archive.read(name, expected)
    if len(content) != expected:
        raise damaged(f"{name} has fewer numbers than game.json says")
    return series_from(content, packing, rows, length)


def series_from(content: bytes, packing: Packing, rows: int, length: int) -> NDArray[np.int64]:
    zigzag = np.zeros((rows, length), np.int64)
    for place, plane in enumerate(np.frombuffer(content, np.uint8).reshape(packing.planes, rows, length)):
        zigzag |= plane.astype(np.int64) << 8 * place
    series = (zigzag >> 1) ^ -(zigzag & 1)
    for _ in range(packing.differences):
        series = series.cumsum(axis=1)
    return _wrapped(series, packing.lowest, packing.period) if packing.period else series


def _wrapped(series: NDArray[np.int64], lowest: int, period: int) -> NDArray[np.int64]:
    return (series - lowest) % period + lowest
