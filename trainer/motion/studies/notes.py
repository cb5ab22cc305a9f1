"""The file of notes that the studies' page exports."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from profiles.names import LevelName
from trainer.errors import UserError
from trainer.text import one_line

SUFFIX = ".ftstudy"
MOST_BYTES = 8 * 2**20

Name = Annotated[str, Field(max_length=100)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class StudyCamera(_Part):
    round_deg: float  # from in front of him
    up_deg: float
    away_m: float


class StudyNote(_Part):
    study: Name
    title: Name
    example: int
    level: LevelName
    frame: int
    move: Name
    phase: float = Field(ge=0, le=1)
    joint: Name | None  # the nearest to what was drawn
    text: str = Field(max_length=2000)
    camera: StudyCamera
    strokes: list[list[tuple[float, float]]]  # from the picture's middle, in its heights; y is down


class StudyNotes(_Part):
    format: Literal[1]
    notes: list[StudyNote]


def read_study_notes(path: Path) -> StudyNotes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise UserError(f"{path} is over {MOST_BYTES // 2**20} MiB.")
        return StudyNotes.model_validate_json(content.decode("utf-8-sig"))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Export it again.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise UserError(
            f"{path} is not study notes that this release reads: {where}: {first['msg']}."
        ) from None


def notes_lines(notes: StudyNotes) -> Iterator[str]:
    yield f"Motion studies: {len(notes.notes)} note{'' if len(notes.notes) == 1 else 's'}"
    for number, note in enumerate(notes.notes, 1):
        yield ""
        yield one_line(
            f"Note {number}: {note.title} (study {note.study}, example {note.example}, {note.level})"
        )
        joint = f"joint {note.joint}" if note.joint else "nothing drawn"
        yield "  " + one_line(f"Frame {note.frame}: move {note.move}, phase {note.phase:.2f}, {joint}")
        # Each line is marked, so that nobody's text can pass for the reader's own.
        yield from (f"  > {one_line(line)}" for line in note.text.splitlines() if line.strip())
