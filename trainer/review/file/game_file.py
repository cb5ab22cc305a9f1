"""The game file, as docs/game-file.md describes it. Version 1 must open in every later release."""

import io
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import MAXYEAR, MINYEAR
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import BaseModel, StrictInt, ValidationError

from trainer.atomic_write import write_atomically
from trainer.bus.messages import Event, Payload, Ratings, Reception, Report
from trainer.errors import UserError
from trainer.review.file.archive import FOREIGN, MB, Archive, damaged, gzipped, zipped
from trainer.review.file.consistency import fault_in, fault_in_notes, refuse_to_save
from trainer.review.file.pack_frames import PackedFrames, pack_frames, unpack_frames
from trainer.review.file.pack_inputs import PackedInputs, pack_inputs, unpack_inputs
from trainer.review.file.pack_json import as_json, joined, parse, parse_lines, read_lines
from trainer.review.notes import MAX_NOTES, Note
from trainer.review.saved_game import GameEvents, GameHeader, SavedGame

SUFFIX = ".ftgame"
VERSION = 1
MAX_EVENTS = 50_000
MAX_RECEPTIONS = 5000
MAX_HEAD_BYTES = 65_536
MAX_COACH_BYTES = MB

HEAD = "game.json"
NOTES = "notes.jsonl"
EVENTS = "events.jsonl.gz"
COACH = "coach.json.gz"
RECEPTIONS = "receptions.jsonl.gz"


class _Label(BaseModel):
    """All that every version promises."""

    format: Literal["football-trainer game"] = "football-trainer game"
    version: StrictInt


class _Head(_Label):
    about: GameHeader
    frames: PackedFrames
    inputs: PackedInputs


class _Coach(Payload):
    ratings: Ratings | None = None
    report: Report | None = None


class GameFile:
    """An open file. Only the parts asked for are unpacked."""

    def __init__(self, file: BinaryIO) -> None:
        self._archive = Archive(file)
        if HEAD not in self._archive.names:
            raise UserError(_why_headless(self._archive.names))
        self._head_text = self._archive.read(HEAD, MAX_HEAD_BYTES)
        _check_label(self._head_text)
        self._head = parse(_Head, self._head_text, HEAD)
        self.about = self._head.about
        if self.about.made_at.year in (MINYEAR, MAXYEAR):  # in local time it may be off the calendar
            raise damaged(f"it says that it was made in the year {self.about.made_at.year}")

    def note_lines(self) -> list[bytes]:
        return read_lines(self._archive, NOTES, MAX_NOTES)

    def notes(self) -> tuple[Note, ...]:
        notes = parse_lines(Note, self.note_lines(), NOTES)
        if fault := fault_in_notes(notes, self.about):
            raise damaged(fault)
        return notes

    def story(self) -> GameEvents:
        coach = parse(_Coach, self._archive.read(COACH, MAX_COACH_BYTES), COACH)
        events = parse_lines(Event, read_lines(self._archive, EVENTS, MAX_EVENTS), EVENTS)
        receptions = parse_lines(Reception, read_lines(self._archive, RECEPTIONS, MAX_RECEPTIONS), RECEPTIONS)
        return GameEvents(
            events=events, ratings=coach.ratings, report=_with_receptions(coach.report, receptions)
        )

    def game(self) -> SavedGame:
        game = SavedGame(
            about=self.about,
            notes=self.notes(),
            story=self.story(),
            frame_table=unpack_frames(self._archive, self._head.frames, self.about.cast),
            input_log=unpack_inputs(self._archive, self._head.inputs),
        )
        if fault := fault_in(game):
            raise damaged(fault)
        return game

    def with_notes(self, notes: tuple[Note, ...]) -> bytes:
        """A note that has not changed keeps its line, and so any field that this release does not know."""
        refuse_to_save(fault_in_notes(notes, self.about))
        stored = {note.id: (note, line) for note, line in zip(self.notes(), self.note_lines(), strict=True)}
        lines = (
            stored[note.id][1] if note.id in stored and stored[note.id][0] == note else as_json(note)
            for note in notes
        )
        return self._with(NOTES, joined(lines))

    def with_name(self, name: str) -> bytes:
        head = json.loads(self._head_text)
        head["about"]["name"] = name
        return self._with(HEAD, json.dumps(head, ensure_ascii=False, separators=(",", ":")).encode())

    def _with(self, name: str, content: bytes) -> bytes:
        rewritten = zipped(self._archive.members() | {name: content})
        GameFile(io.BytesIO(rewritten)).note_lines()  # never replace a good file with one over a limit
        return rewritten


def encode(game: SavedGame) -> bytes:
    refuse_to_save(fault_in(game))
    frames, frame_members = pack_frames(game.frame_table)
    inputs, input_members = pack_inputs(game.input_log)
    story = game.story
    members = {
        HEAD: as_json(_Head(version=VERSION, about=game.about, frames=frames, inputs=inputs)),
        NOTES: joined(map(as_json, game.notes)),
        EVENTS: gzipped(joined(event.model_dump_json(exclude_none=True).encode() for event in story.events)),
        COACH: gzipped(as_json(_Coach(ratings=story.ratings, report=_with_receptions(story.report, ())))),
        RECEPTIONS: gzipped(joined(map(as_json, story.report.receptions if story.report else ()))),
    }
    content = zipped(members | frame_members | input_members)
    written = GameFile(io.BytesIO(content))  # what could not be opened again is refused now
    written.story()
    written.notes()
    return content


def decode(content: bytes) -> SavedGame:
    return GameFile(io.BytesIO(content)).game()


@contextmanager
def opened(path: Path) -> Iterator[GameFile]:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise UserError(FOREIGN)
        with path.open("rb") as file:
            yield GameFile(file)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_game(path: Path) -> SavedGame:
    with opened(path) as file:
        return file.game()


def write_game(path: Path, game: SavedGame) -> None:
    write_atomically(path, encode(game))


def _with_receptions(report: Report | None, receptions: tuple[Reception, ...]) -> Report | None:
    return report.model_copy(update={"receptions": list(receptions)}) if report else None


def _why_headless(names: Collection[str]) -> str:
    if any(name.lower().endswith(SUFFIX) for name in names):
        return "This is a ZIP with a game file inside it. Unpack it, and choose that file."
    if any(name.endswith(f"/{HEAD}") for name in names):
        return "This game's parts were zipped with their folder. Zip what is inside the folder instead."
    return FOREIGN


def _check_label(text: bytes) -> None:
    try:
        label = _Label.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise damaged(f"{HEAD} is not JSON, or is nested too deeply") from None
        raise UserError(FOREIGN) from None
    if "format" not in label.model_fields_set or label.version < 1:
        raise UserError(FOREIGN)
    if label.version > VERSION:
        raise UserError("This game was saved by a newer football-trainer. Upgrade to open it.")
