"""Clips from a camera that misses people, in everything that takes a clip."""

import numpy as np
import pytest

from tests.rigs.tracking import HEADER, rows, save
from trainer.errors import UserError
from trainer.realism.tracking.clip_file import read_recording
from trainer.realism.tracking.path_gap import run_trial, start_frames, summary
from trainer.realism.tracking.play_on import continuation, format_of
from trainer.realism.tracking.raw_tracks import write_recording
from trainer.review.tours import import_play
from trainer.review.tours.play_on import staged
from trainer.review.tours.viewpoint import Viewpoint


def marked(folder, table, mark=lambda row: 0):
    return save(folder / "clip.csv", [[*row, mark(row)] for row in table], [*HEADER, "Bridged"])


def no_keepers(seconds=1.0, **teams):
    return [row for row in rows(seconds, **teams) if row[2] != "gk"]


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("TRUE", "FALSE"), ("1.0", "")])
def test_marks_are_read_and_written(yes, no, tmp_path):
    recording = read_recording(marked(tmp_path, rows(0.2), lambda row: yes if row[2] == "3" else no))
    write_recording(recording, tmp_path / "again.csv")
    again = read_recording(tmp_path / "again.csv")
    assert np.argwhere(again.bridged).tolist() == [[0, 2], [0, 13], [1, 2], [1, 13]]


def test_part_of_a_team_may_be_anywhere(tmp_path):
    in_a_corner = [[*row[:3], 25 - float(row[3]) / 2, 15 + float(row[4]) / 2] for row in no_keepers()]
    assert read_recording(marked(tmp_path, in_a_corner)).clip().outfield.all()


@pytest.mark.parametrize(
    ("table", "mark", "said"),
    [
        (rows(), "maybe", "line 2: bridged is 'maybe'"),
        (
            [[t, team, player.replace("gk", "1"), *xy] for t, team, player, *xy in rows()],
            0,
            "11 players and no",
        ),
        (
            [[*r[:3], -float(r[3]), r[4]] for r in rows() if r[1:3] != ["away", "gk"]],
            0,
            "home defends the goal",
        ),
    ],
)
def test_refusals(table, mark, said, tmp_path):
    with pytest.raises(UserError, match=said):
        read_recording(marked(tmp_path, table, lambda _: mark))


def test_with_no_keepers_play_goes_on_at_full_size_and_no_defender_runs_into_goal(tmp_path):
    recording = read_recording(marked(tmp_path, no_keepers(a_side=5, scale=0.6)))
    write_recording(continuation(recording, seed=0, frames=20), tmp_path / "played.csv")
    played = read_recording(tmp_path / "played.csv")
    assert (format_of(recording.clip()), played.labels) == ("11v11", recording.labels)
    assert played.clip().outfield.all()
    assert np.abs(played.clip().players[..., 0]).max() < 42


def test_the_engine_is_judged_only_against_men_who_were_seen(tmp_path):
    clip = read_recording(marked(tmp_path, no_keepers(4.2), lambda row: int(row[2] != "2"))).clip()
    still_m = summary([run_trial("clip", clip, 1, 0)])["gap_m"]["stand_still"]
    assert still_m == pytest.approx(4 * np.hypot(0.5, 0.25), abs=0.001)
    assert start_frames(read_recording(marked(tmp_path, no_keepers(4.2), lambda _: 1)).clip()) == []


def test_an_import_dresses_no_outfielder_as_a_keeper(tmp_path):
    [game] = import_play([marked(tmp_path, no_keepers(a_side=5))])
    assert [(m.number, m.keeper) for m in game.about.cast.players] == [(n, False) for n in range(2, 6)] * 2


def test_an_import_with_no_keepers_plays_on_and_its_last_defender_sets_the_offside_line(tmp_path):
    [game] = import_play([marked(tmp_path, no_keepers(4, a_side=5))])
    frames = staged(game, tick=12, seed=0, seconds=3)
    assert [[player.keeper for player in frame.players] for frame in frames] == [[False] * 8] * 16
    view = Viewpoint(game, 0)
    view.players[0, 4:, 0] = 10, 20, 25, 30
    assert view.offside_line(0) == 30
