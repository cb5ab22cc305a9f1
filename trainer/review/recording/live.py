"""A game kept as it is played, in case someone asks to save it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from profiles.match import MatchSetup
from profiles.settings import SessionSettings
from trainer.bus.messages import Event, Frame, Message, Ratings, Report, Situation
from trainer.review.frames import FrameRecorder, FrameTable, column
from trainer.review.notes import MAX_NOTES, Note
from trainer.review.recording.chunk import FrameChunk
from trainer.review.recording.fingerprint import fingerprint
from trainer.review.recording.situation_notes import situation_note
from trainer.review.saved_game import GameEvents, GameHeader, ReplaySetup, SavedGame

if TYPE_CHECKING:
    from sim.game import Game

ENGINE = fingerprint()  # read once: the files may be upgraded under a running station
CHUNK_FRAMES = 100  # few enough to pack within a tick
# A file is passed around, so it says nothing of the rider's name, fitness or folders.
PRIVATE_SETTINGS = {"rider", "ftp", "load_cap", "workout"}
KEPT_SETTINGS = set(SessionSettings.model_fields) - PRIVATE_SETTINGS


@dataclass(frozen=True)
class RecordedGame:
    """A recording up to one tick. It shares nothing that changes, so any thread or process may save it."""

    setup: MatchSetup
    engine: str
    last_tick: int
    state_hash: str
    input_log: bytes
    chunks: tuple[FrameChunk, ...]
    tables: tuple[FrameTable, ...]  # since the last chunk, as are the events
    events: tuple[Event, ...]
    notes: tuple[Note, ...] = ()

    @classmethod
    def of(
        cls,
        game: "Game",
        tables: Iterable[FrameTable],
        events: Iterable[Event],
        chunks: Iterable[FrameChunk] = (),
    ) -> Self:
        played = game.setup, ENGINE, game.state.tick, game.state_hash, game.input_log
        return cls(*played, (*chunks,), (*tables,), (*events,))

    def saved(
        self,
        name: str,
        origin: Literal["played", "generated"],
        settings: SessionSettings | None = None,
        ratings: Ratings | None = None,
        report: Report | None = None,
    ) -> SavedGame:
        frame_table = _spliced([*(chunk.table() for chunk in self.chunks), *self.tables])
        events = (*(event for chunk in self.chunks for event in chunk.events()), *self.events)
        kept = KEPT_SETTINGS if settings and settings.scenario else KEPT_SETTINGS - {"scenario"}
        recipe = ReplaySetup(
            seed=self.setup.seed,
            engine=self.engine,
            setup=self.setup.model_dump(mode="json"),
            settings=settings.model_dump(mode="json", include=kept) if settings else None,
            state_hash=self.state_hash,
        )
        about = GameHeader(
            name=name,
            made_at=datetime.now(UTC).replace(microsecond=0),
            origin=origin,
            last_tick=self.last_tick,
            score=frame_table.frame(len(frame_table) - 1).score,
            cast=frame_table.cast,
            recipe=recipe,
        )
        if report is not None:
            report = report.model_copy(update={"past": []})  # the rider's other sessions are private too
        story = GameEvents(events=events, ratings=ratings, report=report)
        # A choice is made before the ball comes, and the game may have been stopped in between.
        notes = (note.model_copy(update={"tick": min(note.tick, self.last_tick)}) for note in self.notes)
        return SavedGame(about, frame_table, story, self.input_log, (*notes,)[:MAX_NOTES])


class GameRecorder:
    def __init__(self, game: "Game", first_frame: Frame) -> None:
        self._game = game
        self._chunks: list[FrameChunk] = []
        self._recorder, self._frames, self._tick = FrameRecorder(first_frame), 1, first_frame.tick
        self._events: list[Event] = []
        self._notes: list[Note] = []
        self._you = first_frame.you

    def on_news(self, news: Iterable[Message]) -> None:
        """Of all that a session publishes, it keeps the events and each situation that has been settled."""
        for told in news:
            if isinstance(told, Event):
                self._events.append(told)
            elif isinstance(told, Situation) and told.answer:
                self._notes.append(situation_note(told, told.answer, self._you))

    def take(self, frame: Frame) -> None:
        """Every FRAME_TICKS, and on the last tick. A tick that is shown twice is kept once."""
        if frame.tick <= self._tick:
            return
        if self._frames % CHUNK_FRAMES:
            self._recorder.take(frame)
        else:
            self._chunks.append(FrameChunk.of(self._recorder.table(), self._events))
            self._recorder, self._events = FrameRecorder(frame), []
        self._frames, self._tick = self._frames + 1, frame.tick

    def copy(self, now: Frame | None = None) -> RecordedGame:
        """Quick enough for the tick. `now` ends the copy of a game that is between two frames."""
        tables = [self._recorder.table()]
        if now is not None and now.tick > self._tick:
            tables.append(FrameRecorder(now).table())
        return replace(RecordedGame.of(self._game, tables, self._events, self._chunks), notes=(*self._notes,))


def _spliced(chunks: Sequence[FrameTable]) -> FrameTable:
    """Each chunk numbered its moves and plays as it met them."""
    moves = tuple(dict.fromkeys(move for chunk in chunks for move in chunk.cast.moves))
    plays = tuple(dict.fromkeys(play for chunk in chunks for play in chunk.cast.plays))
    rows, start = np.concatenate([chunk.rows for chunk in chunks]), 0
    for chunk in chunks:
        part, start = rows[start : start + len(chunk)], start + len(chunk)
        for name, own, shared in (("move", chunk.cast.moves, moves), ("play", chunk.cast.plays, plays)):
            places, values = np.array([shared.index(each) for each in own]), column(part, name)
            values[:] = places[values.astype(int)]
    return FrameTable(chunks[0].cast.model_copy(update={"moves": moves, "plays": plays}), rows)
