import gzip
import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.tracking import HEADER, rows, save
from trainer.errors import UserError
from trainer.realism.tracking import clip_file
from trainer.realism.tracking.clip_file import read_recording
from trainer.realism.tracking.raw_tracks import write_recording

ROWS = rows(0.4)
CLEAN = "".join(",".join(row) + "\n" for row in [HEADER, *ROWS])


def read(folder, text):
    path = folder / "clip.csv"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return read_recording(path)


def assert_same(clip, other, within=0):
    assert (clip.names, clip.teams.tolist()) == (other.names, other.teams.tolist())
    np.testing.assert_allclose(clip.players, other.players, rtol=0, atol=within)
    np.testing.assert_allclose(clip.ball, other.ball, rtol=0, atol=within)


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


def quote(line):
    return ",".join(f'"{cell}"' for cell in line.split(","))


def moved(change):
    return [[t, team, player, *change(float(x), float(y))] for t, team, player, x, y in ROWS]


def with_cell(line, column, value):
    table = [list(row) for row in ROWS]
    table[line - 2][HEADER.index(column)] = value
    return table


def without_keeper_ids(table):
    return [[t, team, "1" if player == "gk" else player, x, y] for t, team, player, x, y in table]


def test_a_clean_file(tmp_path):
    clip = read(tmp_path, CLEAN).clip()
    assert (clip.players.shape, clip.seconds, clip.outfield.sum()) == ((3, 22, 2), 0.4, 20)
    assert clip.players[0, ~clip.outfield].tolist() == [[-48, -1], [48, 1]]
    assert clip.ball[-1].tolist() == [-17.14, -22]


SAVED_AS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": each_line(quote).replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "capitals": CLEAN.upper(),
    "capitals in one row": CLEAN.replace("home,gk", "Home,GK", 1),
    "columns reversed": each_line(lambda line: ",".join(line.split(",")[::-1])),
    "extra columns": each_line(lambda line: f'z,{line},"a, b",,'),
    "spaces": each_line(lambda line: f" {line.replace(',', ' , ')} "),
    "spaces before quotes": each_line(quote).replace(",", ", "),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR alone": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,,\n  \n"),
    "titles": 'sep=,\nCup final; "first half\nteam,player\n' + CLEAN,
    "minus signs": CLEAN.replace("-", "\N{MINUS SIGN}"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(way, tmp_path):
    assert_same(read(tmp_path, SAVED_AS[way]).clip(), read(tmp_path, CLEAN).clip())


def test_rows_in_any_order(tmp_path):
    shuffled = save(tmp_path / "shuffled.csv", random.Random(1).sample(ROWS, len(ROWS)))
    assert_same(read_recording(shuffled).clip(), read(tmp_path, CLEAN).clip())


@pytest.mark.parametrize("hz", [1, 2, 10, 12, 25, 30])
def test_other_frame_rates_are_resampled(hz, tmp_path):
    other, usual = (read_recording(save(tmp_path / "clip.csv", rows(2, rate))).clip() for rate in (hz, 5))
    assert_same(other, usual, within=0.002)


def test_resampling_keeps_the_last_frame(tmp_path):
    recording = read_recording(save(tmp_path / "clip.csv", rows(0.52, hz=25)))
    assert recording.resampled().times == pytest.approx([0.12, 0.32, 0.52])
    assert (recording.resampled().positions[-1] == recording.positions[-1]).all()


def test_with_no_gk_the_deepest_man_keeps_goal_and_keeps_his_id(tmp_path):
    recording = read_recording(save(tmp_path / "clip.csv", without_keeper_ids(ROWS)))
    clip = recording.clip()
    assert clip.players[0, ~clip.outfield].tolist() == [[-48, -1], [48, 1]]
    assert recording.labels[0] == ("home", "1")


@pytest.mark.parametrize("name", ["out.csv", "out.csv.GZ"])
def test_what_is_written_reads_back(name, tmp_path):
    recording = read(tmp_path, CLEAN.replace("home,7", 'home,"Ødegård, ""M"""'))
    write_recording(recording, tmp_path / name)
    again = read_recording(tmp_path / name)
    assert again.labels == recording.labels
    assert (again.positions == recording.positions).all()


REFUSED = [
    (with_cell(5, "x", "n/a"), "line 5: x is 'n/a', not a number"),
    (with_cell(5, "y", "nan"), "line 5: y is 'nan', not a number"),
    (with_cell(6, "t", ""), "line 6: t is '', not a number"),
    (with_cell(6, "t", "1e308"), "line 6: t is '1e308', too large"),
    (with_cell(7, "team", "reds"), "line 7: the team is 'reds'"),
    (with_cell(7, "player", " "), "line 7: the player has no id"),
    (with_cell(7, "player", "=1+1"), "line 7: '=1+1' cannot be an id"),
    (with_cell(7, "player", "\x1b[2J"), r"line 7: '\x1b[2J' cannot be an id"),
    ([ROWS[0][:4], *ROWS[1:]], "line 2: y is ''"),
    ([*ROWS, ROWS[1]], "line 71: home 2 already has a row for t = 0, on line 3"),
    (ROWS[:25] + ROWS[26:], "line 25: the frame at t = 0.2 has no row for home 3 (found in 2 of 3 frames"),
    (ROWS[:-1], "has no row for the ball"),
    ([row for row in ROWS if row[1] != "ball"], "there is no ball"),
    (with_cell(47, "player", "spare"), "line 47: 'spare' is a second ball"),
    (rows(0, a_side=12), "line 13: home 12 is one player too many"),
    (rows(0, a_side=3), "home has 3 players"),
    ([row for row in ROWS if row[1] != "away"], "away has 0 players"),
    (moved(lambda x, y: (x * 100, y * 100)), "line 2: x is '-4800.0', far off the pitch"),
    (moved(lambda x, y: (x / 105 + 0.5, y / 68 + 0.5)), "like shares of the pitch"),
    (moved(lambda x, y: (x * 0.6 + 35, y * 0.6 + 25)), "as if measured from a corner"),
    (moved(lambda x, y: (y, x)), "face each other along y"),
    (moved(lambda x, y: (-x, -y)), "home defends the goal at +x"),
    (without_keeper_ids(moved(lambda x, y: (-x, -y))), "home defends the goal at +x"),
    ([[float(t) * 1000, *rest] for t, *rest in ROWS], "t jumps from 0 to 200"),
    ([[t, *row[1:]] for row in rows(0, a_side=4) for t in range(7202)], "limit of 120 minutes"),
    ([], "no rows under the header"),
]


@pytest.mark.parametrize(("table", "said"), REFUSED, ids=[said for _, said in REFUSED])
def test_a_bad_table_is_refused_with_its_place_and_cause(table, said, tmp_path):
    with pytest.raises(UserError, match=r"clip\.csv.*" + re.escape(said)):
        read_recording(save(tmp_path / "clip.csv", table))


UNREADABLE = {
    "no header is in the first 20 lines": "",
    "line 2: the header 't,team,id,x,y' has no column player": "Final\n" + CLEAN.replace("player", "id"),
    "line 1: two columns are named x": CLEAN.replace("x,y", "x,y,X"),
    "line 2: there are 8 cells under 5 columns": CLEAN.replace(".", ","),
    "line 2: a cell runs on and on": CLEAN.replace("gk", '"gk', 1) + CLEAN * 100,
    "line 8: this is not UTF-8": CLEAN.replace("home,7", "home,Müller").encode("cp1252"),
}


@pytest.mark.parametrize("said", UNREADABLE)
def test_bad_text_is_refused_with_its_place_and_cause(said, tmp_path):
    with pytest.raises(UserError, match=re.escape(said)):
        read(tmp_path, UNREADABLE[said])


@pytest.mark.parametrize(
    "content", [CLEAN.encode(), gzip.compress(CLEAN.encode())[:-20]], ids=["plain", "cut"]
)
def test_a_broken_gzip_file(content, tmp_path):
    (tmp_path / "clip.csv.gz").write_bytes(content)
    with pytest.raises(UserError, match="not a whole gzip file"):
        read_recording(tmp_path / "clip.csv.gz")


def test_the_size_limit_holds_once_unpacked(tmp_path):
    (tmp_path / "clip.csv.gz").write_bytes(gzip.compress(b"\n" * 1_000_000) * (clip_file.MOST_MB + 1))
    with pytest.raises(UserError, match="limit of 32 MB"):
        read_recording(tmp_path / "clip.csv.gz")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.text(',;"\n\r\0 .-e19agké', max_size=6))
def test_a_damaged_file_reads_or_is_refused_in_one_line(tmp_path_factory, place, cut, junk):
    try:
        clip = read(tmp_path_factory.getbasetemp(), CLEAN[:place] + junk + CLEAN[place + cut :]).clip()
    except UserError as error:
        fine = str(error).isprintable()
    else:
        fine = np.isfinite(clip.players).all() and np.count_nonzero(~clip.outfield) == 2
    assert fine
