"""The one way in which the page and the tabletop change a note, beside others who may be changing it."""

from trainer.errors import UserError
from trainer.review.notes import MAX_MARKS, Note


class ChangedMeanwhileError(UserError):
    def __init__(self) -> None:
        super().__init__("Someone else has just changed this note.")


def edit_note(notes: tuple[Note, ...], note_id: str, was: Note | None, now: Note | None) -> tuple[Note, ...]:
    """Makes the change from `was` to `now`, where None stands for no such note. One left empty goes.

    Made twice, it is as if made once, so a write whose answer was lost can be tried again.
    """
    by_id = {note.id: note for note in notes}
    stored = by_id.get(note_id)
    edited = now if stored in (was, now) else _merged(stored, was, now)
    if edited and _has_content(edited):
        by_id[note_id] = edited
    else:
        by_id.pop(note_id, None)
    return tuple(by_id.values())


def _merged(stored: Note | None, was: Note | None, now: Note | None) -> Note:
    """Both people's marks are kept. Two texts cannot be, nor a deletion and a change."""
    if now is None or (stored is None and was and _has_content(was) and _has_content(now)):
        raise ChangedMeanwhileError
    blank = now.model_copy(update={"text": "", "marks": ()})
    stored, was = stored or blank, was or blank
    texts = {stored.text, now.text} - {was.text}
    kept = [mark for mark in stored.marks if mark in now.marks or mark not in was.marks]
    added = [mark for mark in now.marks if mark not in was.marks and mark not in kept]
    if len(texts) > 1 or len(kept) + len(added) > MAX_MARKS:
        raise ChangedMeanwhileError
    return stored.model_copy(update={"text": next(iter(texts), was.text), "marks": (*kept, *added)})


def _has_content(note: Note) -> bool:
    return bool(note.text or note.marks or note.stop)
