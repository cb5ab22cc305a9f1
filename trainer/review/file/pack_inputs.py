"""The input log as one exact column for each field, by name, so that it outlives changes to `EngineInput`."""

import re
from enum import Enum

import numpy as np
from pydantic import Field

from profiles.match import MAX_MINUTES
from sim.codes import TICKS_PER_S
from sim.inputs import LOG_ENTRY, EngineInput
from trainer.bus.messages import Payload
from trainer.review.file.archive import Archive
from trainer.review.file.pack import Packing, pack, unpack

MAX_TICKS = 2 * MAX_MINUTES * 60 * TICKS_PER_S
MAX_FIELDS = 64

_CODES = "".join(code * int(times or 1) for times, code in re.findall(r"(\d*)([\w?])", LOG_ENTRY.format))
_ENTRY = np.dtype([(name, f"<{code}") for name, code in zip(EngineInput._fields, _CODES, strict=True)])


class PackedInputs(Payload):
    count: int = Field(default=0, ge=0, le=MAX_TICKS)
    columns: dict[str, Packing] = Field(default={}, max_length=MAX_FIELDS)


def pack_inputs(input_log: bytes) -> tuple[PackedInputs, dict[str, bytes]]:
    entries = np.frombuffer(input_log, _ENTRY)
    packings, members = {}, {}
    for name, at_rest in EngineInput()._asdict().items():
        if (entries[name] != at_rest).any():
            series = entries[name].astype(np.int64)[np.newaxis]
            packings[name], members[_member(name)] = pack(series, Packing())
    return PackedInputs(count=len(entries), columns=packings), members


def unpack_inputs(archive: Archive, packed: PackedInputs) -> bytes:
    """In today's layout. A field that the file lacks, or a value that this engine lacks, is at rest."""
    entries = np.empty(packed.count, _ENTRY)
    for name, at_rest in EngineInput()._asdict().items():
        entries[name] = at_rest
        if name in packed.columns:
            (values,) = unpack(archive, _member(name), packed.columns[name], 1, packed.count)
            is_known = values.astype(_ENTRY[name]) == values
            if isinstance(at_rest, Enum):
                is_known &= np.isin(values, [each.value for each in type(at_rest)])
            entries[name][is_known] = values[is_known]
    return entries.tobytes()


def _member(name: str) -> str:
    return f"inputs/{name}.gz"
