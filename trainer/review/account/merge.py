"""Joins two stations' changes to one game, so that nothing that either wrote is lost."""

import hashlib

from trainer.review.library.accounts import Edits
from trainer.review.note_edits import ChangedMeanwhileError, edit_note
from trainer.review.notes import Note


def merge(base: Edits | None, ours: Edits, theirs: Edits) -> Edits:
    """`base` is what both began from. Without one, every note of either is kept."""
    was, own, other = (
        {note.id: note for note in each.notes} if each else {} for each in (base, ours, theirs)
    )
    merged: dict[str, Note] = {}
    for note_id in own | other:
        for note in _merge_note(was.get(note_id), own.get(note_id), other.get(note_id)):
            merged.setdefault(note.id, note)
    is_renamed_here = base is not None and ours.name != base.name
    return Edits(name=ours.name if is_renamed_here else theirs.name, notes=tuple(merged.values()))


def _merge_note(was: Note | None, ours: Note | None, theirs: Note | None) -> tuple[Note, ...]:
    """A change outlasts a deletion. Of two texts, ours becomes a note of its own."""
    if ours in (was, theirs) or theirs == was:
        kept = theirs if ours == was else ours
        return (kept,) if kept else ()
    if ours is None or theirs is None:
        return tuple(filter(None, (ours, theirs)))
    try:
        return edit_note((theirs,), theirs.id, was, ours)
    except ChangedMeanwhileError:
        own_id = hashlib.sha256(ours.model_dump_json().encode()).hexdigest()[:32]  # the same on a second try
        return theirs, ours.model_copy(update={"id": own_id, "stop": None})
