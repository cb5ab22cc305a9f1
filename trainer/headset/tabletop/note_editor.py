"""One game's notes. A mark shows at once, and is held here until a background thread has written it."""

import logging
import math
import secrets
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Executor, Future
from typing import NamedTuple

from trainer.errors import UserError
from trainer.review.library.library import NoSuchGameError, Notes, NoteStore, Stamp
from trainer.review.note_edits import ChangedMeanwhileError, edit_note
from trainer.review.notes import MAX_MARKS, Arrow, Circle, Note

LOOK_EVERY_S = 0.5
RETRY_S = 2.0
MAX_UNWRITTEN = 100
MAX_UNDO = 200
DELETED = "That game has been deleted, so marks on it cannot be saved."

log = logging.getLogger(__name__)


class Change(NamedTuple):
    note_id: str
    tick: int
    mark: Arrow | Circle
    is_removal: bool = False


class NoteEditor:
    def __init__(self, library: NoteStore, background: Executor, game_id: str) -> None:
        self._library, self._background, self._game_id = library, background, game_id
        self.notes: Notes = ()  # as they will be once all is written
        self.is_deleted = False
        self._problem: str | None = None
        self._stamp: Stamp | None = None
        self._unwritten: list[Change] = []
        self._made: deque[Change] = deque(maxlen=MAX_UNDO)
        self._job: Future[tuple[Stamp, Notes | None]] | None = None
        self._writing = 0  # how many of the changes the job has
        self._due_s = -math.inf

    @property
    def is_written(self) -> bool:
        return not self._unwritten

    @property
    def can_undo(self) -> bool:
        return bool(self._made)

    @property
    def error(self) -> str | None:
        if self.is_deleted:
            return DELETED
        if self._problem and self._unwritten:
            is_full = len(self._unwritten) >= MAX_UNWRITTEN
            return f"Marks not saved yet{', and no room for more' if is_full else ''}. {self._problem}"
        return self._problem

    def draw(self, tick: int, mark: Arrow | Circle) -> bool:
        """Marks made at one moment share a note. False if it was not taken.

        A second circle on a player takes the first away.
        """
        if self.is_deleted or len(self._unwritten) >= MAX_UNWRITTEN:
            return False
        own = {change.note_id for change in self._made}
        here = [note for note in self.notes if note.id in own and note.tick == tick]
        if twin := next((note for note in here if mark in note.marks), None):
            if not isinstance(mark, Circle) or mark.at.player is None:
                return False
            self._made.append(Change(twin.id, tick, mark, is_removal=True))
        else:
            with_room = (note.id for note in here if len(note.marks) < MAX_MARKS)
            self._made.append(Change(next(with_room, secrets.token_hex(8)), tick, mark))
        self._add(self._made[-1])
        return True

    def undo(self) -> int | None:
        """Takes back the last change made here, and gives its tick."""
        if not self._made:
            return None
        change = self._made.pop()
        self._add(change._replace(is_removal=not change.is_removal))
        return change.tick

    def update(self, now_s: float) -> None:
        if self._job and self._job.done():
            self._take(self._job, now_s)
        is_due = now_s >= self._due_s or (self._unwritten and not self._problem)
        if self._job is None and is_due and not self.is_deleted:
            self._writing = len(self._unwritten)
            self._job = self._background.submit(self._exchange, tuple(self._unwritten), self._stamp)

    def close(self) -> None:
        """The station is stopping, and waits for its background work."""
        if self._unwritten:
            self._background.submit(self._write_at_last, self._job, tuple(self._unwritten))

    def _add(self, change: Change) -> None:
        self._unwritten.append(change)
        self.notes = _changed(self.notes, [change])

    def _take(self, job: Future[tuple[Stamp, Notes | None]], now_s: float) -> None:
        self._job = None
        try:
            self._stamp, notes = job.result()
        except NoSuchGameError:
            self.is_deleted, self._unwritten = True, []
            self._made.clear()
        except (UserError, OSError) as error:
            self._problem, self._due_s = str(error), now_s + RETRY_S
        else:
            self._problem, self._due_s = None, now_s + LOOK_EVERY_S
            del self._unwritten[: self._writing]
            if notes is not None:
                self.notes = _changed(notes, self._unwritten)

    def _exchange(self, changes: tuple[Change, ...], known: Stamp | None) -> tuple[Stamp, Notes | None]:
        """In the background. The notes are None if they are as they were."""
        if changes:
            self._write(changes)
        stamp = self._library.stamp(self._game_id)
        return stamp, self._library.notes(self._game_id) if changes or stamp != known else None

    def _write(self, changes: tuple[Change, ...]) -> None:
        """Onto the notes as they now are, so that a line typed on the phone meanwhile is kept."""
        self._library.change_notes(self._game_id, lambda notes: _changed(notes, changes))

    def _write_at_last(
        self, earlier: Future[tuple[Stamp, Notes | None]] | None, changes: tuple[Change, ...]
    ) -> None:
        if earlier:
            earlier.exception()  # waits for it
        try:
            self._write(changes)
        except (UserError, OSError) as error:
            log.warning("Marks drawn in the headset were not saved. %s", error)


def _changed(notes: Notes, changes: Iterable[Change]) -> Notes:
    for change in changes:
        blank = Note(id=change.note_id, tick=change.tick, source="headset")
        marked = blank.model_copy(update={"marks": (change.mark,)})
        was, now = (marked, blank) if change.is_removal else (blank, marked)
        try:
            notes = edit_note(notes, change.note_id, was, now)
        except ChangedMeanwhileError:  # a phone has filled the note, so the mark goes in another
            notes = _changed(notes, [change._replace(note_id=f"{change.note_id}-")])
    return notes
