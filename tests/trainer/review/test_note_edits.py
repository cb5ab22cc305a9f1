import pytest

from trainer.review.note_edits import ChangedMeanwhileError, edit_note
from trainer.review.notes import MAX_MARKS, Circle, Note, NoteSpot


def note(text="", *places):
    return Note(id="a", tick=0, text=text, marks=[Circle(at=NoteSpot(x_m=x_m, y_m=0)) for x_m in places])


@pytest.mark.parametrize(
    ("stored", "was", "now", "left"),
    [
        (None, None, note("Look"), note("Look")),
        (note("Look"), note("Look"), None, None),
        (note("", 1), note("", 1), note(), None),
        (note("", 1, 2), note("", 1), note("", 1, 3), note("", 1, 2, 3)),
        (note("Look", 1, 2), note("", 1), note(), note("Look", 2)),
        (note("Look", 1), note("Look"), note(""), note("", 1)),
        (note("Look"), note("Look", 1), note("Turn", 1), note("Turn")),
        (None, note(), note("", 1), note("", 1)),
        (None, note("", 1), note(), None),
    ],
)
def test_an_edit_keeps_what_others_did_meanwhile_and_can_be_made_twice(stored, was, now, left):
    notes = (stored,) if stored else ()
    for _ in range(2):
        notes = edit_note(notes, "a", was, now)
        assert notes == ((left,) if left else ())


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        (note("Theirs"), note("Mine")),
        (note("Look", 1), None),
        (None, note("Look", 1)),
        (note("Look", *range(MAX_MARKS)), note("Look", -1)),
    ],
)
def test_edits_that_cannot_both_stand_are_refused(stored, now):
    with pytest.raises(ChangedMeanwhileError):
        edit_note((stored,) if stored else (), "a", note("Look"), now)
