"""A script's lines, read and checked."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Annotated

from pydantic import BeforeValidator, Field, JsonValue, ValidationError

from profiles.settings import MAX_DURATION_S
from sim.codes import TICKS_PER_S
from trainer.bus.messages import ControlsMessage
from trainer.bus.messages.simulator import SimulatorMessage
from trainer.errors import UserError
from trainer.station.validation import describe_validation_error
from trainer.text import one_line

MAX_LINE_BYTES = 65536
MAX_TICKS = MAX_DURATION_S * TICKS_PER_S  # the longest match


def _whole(value: object) -> object:
    """Seconds times 60 is a float in most languages."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Line(SimulatorMessage):
    """All but `ticks` and `command` hold until changed. Null puts a field back as it began."""

    ticks: Annotated[int, Field(ge=0, le=MAX_TICKS, strict=True), BeforeValidator(_whole)] = 1
    input: ControlsMessage | None = None
    command: dict[str, JsonValue] | None = None  # the station judges it, and answers on `reply`


def read_lines(stream: IO[bytes]) -> Iterator[Line]:
    """It reads no further than the line that it gives. Blank ones are passed over."""
    for number, raw in enumerate(iter(partial(stream.readline, MAX_LINE_BYTES + 1), b""), 1):
        if len(raw) > MAX_LINE_BYTES:
            raise UserError(f"Line {number}: over {MAX_LINE_BYTES} bytes. Give one JSON object to a line.")
        try:
            if text := raw.decode("utf-8-sig").strip():
                yield Line.model_validate_json(text)
        except UnicodeError:
            raise UserError(f"Line {number}: the text is not UTF-8.") from None
        except ValidationError as error:
            raise UserError(f"Line {number}: {_cause(error)}") from None


def _cause(error: ValidationError) -> str:
    """The JSON parser sees one line at a time, and a fault within `input` is that topic's."""
    fault = error.errors()[0]
    if len(fault["loc"]) > 1:
        field = ".".join(map(str, fault["loc"]))
        return f"`{one_line(field)[:60]}`: {fault['msg']}."
    return describe_validation_error(error).replace(" at line 1 column ", " at column ")
