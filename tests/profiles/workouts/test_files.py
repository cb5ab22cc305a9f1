import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutError
from profiles.workouts.files import READERS, read_workout
from tests.rigs.processes import posix_only
from tests.rigs.workouts import outline, steady, zwo_text


def written_as(suffix, steps):
    """The same level steps, of seconds and percent, in any of the formats."""
    if suffix == ".zwo":
        return '<?xml version="1.0"?>\n' + zwo_text(*(steady(seconds, pct / 100) for seconds, pct in steps))
    columns, scale = ("FTP = 250\nMINUTES WATTS", 2.5) if suffix == ".erg" else ("MINUTES PERCENT", 1)
    points, at_s = [], 0
    for seconds, pct in steps:
        points += [f"{end_s / 60:.2f} {pct * scale:.1f}\n" for end_s in (at_s, at_s + seconds)]
        at_s += seconds
    header = f"[COURSE HEADER]\n{columns}\n[END COURSE HEADER]\n"
    return f"{header}[COURSE DATA]\n{''.join(points)}[END COURSE DATA]\n"


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "upper": str.upper,
    "lower": str.lower,
    "tabs": lambda text: text.replace(" ", "\t"),
    "padding": lambda text: text.replace(" ", "   ").replace("\n", " \n  "),
    "commas": lambda text: re.sub(r"(?<=\d)\.(?=\d)", ",", text),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
}
STEPS = [(20, 150), (100, 55), (1500, 88)]


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path, suffix, habit):
    path = tmp_path / f"Tuesday{suffix.upper()}"
    path.write_bytes(HABITS[habit](written_as(suffix, STEPS)).encode())
    workout = read_workout(path)
    assert workout.name == "Tuesday"
    assert outline(workout) == [(20, 300, 300), (100, 110, 110), (1500, 176, 176)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tcx", b"x", "Give a .zwo, .erg, .mrc or .fit"),
        ("a.zwo", b"\n", "empty"),
        ("a.zwo", zwo_text().encode("utf-16"), "not UTF-8"),
        ("a.erg", b" " * (limits.MAX_FILE_BYTES + 1), "over 1 MB"),
    ],
    ids=["kind", "empty", "utf-16", "size"],
)
def test_a_file_that_is_no_workout(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WorkoutError, match=cause):
        read_workout(tmp_path / name)


@posix_only
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "a.zwo")
    with pytest.raises(WorkoutError, match="no such file"):
        read_workout(tmp_path / "a.zwo")


def test_an_accent_from_an_old_editor_spoils_only_itself(tmp_path):
    (tmp_path / "a.zwo").write_bytes(zwo_text(steady(5, 1), head="<name>Café</name>").encode("cp1252"))
    assert read_workout(tmp_path / "a.zwo").name == "Caf\ufffd"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(2, 1200), st.integers(10, 500)), min_size=1, max_size=12))
def test_the_three_formats_agree(steps):
    for suffix, read in READERS.items():
        assert outline(read(written_as(suffix, steps), "")) == [(s, 2 * pct, 2 * pct) for s, pct in steps]


SCRAPS = st.text(max_size=3) | st.sampled_from([*'<>&"/;,.%-[]\n\t 09', "e99", "&#0;", "<!--", "LAP"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(list(READERS)),
    st.lists(st.tuples(st.integers(0, 220), st.integers(0, 4), SCRAPS), min_size=1, max_size=4),
)
def test_a_damaged_file_is_refused_in_a_line_or_is_within_the_limits(suffix, edits):
    text = written_as(suffix, STEPS)
    for at, cut, scrap in edits:
        text = text[:at] + scrap + text[at + cut :]
    try:
        workout = READERS[suffix](text, "")
    except WorkoutError as error:
        refusal = str(error)
    else:
        refusal = ""
        assert 1 <= workout.seconds <= limits.MAX_SECONDS
        for seconds, *watts in outline(workout, ftp_w=200):
            assert seconds > 0
            assert all(0 <= end_w <= limits.MAX_WATTS for end_w in watts)
    assert refusal.isprintable()
