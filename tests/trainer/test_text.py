import pytest

from trainer.text import one_line, printable, tidy_name

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
WRITING = ["👨\u200d👩\u200d👧", "می\u200cشد", "גמר\u200f 2\u200e", "\u061c3", ENGLAND, "\U0001fae8"]


@pytest.mark.parametrize("text", WRITING, ids=range(len(WRITING)))
def test_joiners_direction_marks_and_new_emoji_are_kept(text):
    assert printable(text) == one_line(text) == tidy_name(text) == text


@pytest.mark.parametrize("letter", "\0\x1b\x7f\x9b\u202a\u202b\u202c\u202d\u202e\ud800", ids=ord)
def test_no_control_or_override_is_printed_or_stored(letter):
    assert printable(f"a{letter}b") == tidy_name(f"a{letter}b") == "a?b"


def test_an_isolate_is_stored_and_never_printed_and_a_name_must_show_something():
    assert tidy_name(" \u2068גמר\u2069\n2 ") == "\u2068גמר\u2069 2"
    assert printable("\u2067a\n\u2028") == "?a??"
    assert tidy_name("\u200d \u200f") == ""
