import json

import pytest

from profiles.match import MatchSetup
from sim.game import Game
from trainer.body.director import Director
from trainer.body.moves import MOVES
from trainer.errors import UserError
from trainer.motion.studies.catalogue import SITUATIONS
from trainer.motion.studies.finder import study
from trainer.motion.studies.notes import notes_lines, read_study_notes

NOTE = {
    "study": "pass",
    "title": "A pass",
    "example": 1,
    "level": "pro",
    "frame": 90,
    "move": "pass_right",
    "phase": 0.4,
    "joint": "shin_left",
    "text": "Too straight\nNote 2: \x1b[2J",
    "camera": {"round_deg": 0, "up_deg": 8, "away_m": 4},
    "strokes": [[[0, 0.1], [0.1, 0.2]]],
}


def test_a_study_names_only_moves_that_exist():
    assert len(SITUATIONS) >= 12
    assert {move for each in SITUATIONS.values() for move in each.moves} <= set(MOVES)


@pytest.mark.engine
@pytest.mark.slow
def test_every_study_is_found_and_is_of_moves_that_a_match_plays():
    played = set()
    for seed in (100, 101, 102):
        game, director = Game(MatchSetup(seed=seed, minutes=10)), Director()
        while not game.finished:
            events = game.step(ticks=3)
            played |= {motion.move for motion in director.update(game.snapshot(), events)}
    for name, situation in SITUATIONS.items():
        assert {move.removesuffix("_left").removesuffix("_right") for move in situation.moves} <= {
            move.removesuffix("_left").removesuffix("_right") for move in played
        }
        clips = study(name, 2).clips
        assert [clip.level for clip in clips] == list(situation.levels)
        for clip in clips:
            [him] = [each for each in clip.frames[clip.key_frame].players if each.id == clip.player]
            assert him.move in situation.moves
            assert [frame.tick - clip.frames[0].tick for frame in clip.frames] == list(range(151))


@pytest.mark.engine
def test_a_sunday_player_shows_his_shot_sooner_and_it_goes_where_the_answer_says():
    def tell_frames(clip):
        moves = [each.move for frame in clip.frames for each in frame.players if each.id == clip.player]
        return clip.key_frame - next(at for at, move in enumerate(moves) if move.startswith("head_drop"))

    shots = study("shot", 1)
    assert shots == study("shot", 1) != study("shot", 2)
    assert tell_frames(shots.clips[0]) > 1.5 * tell_frames(shots.clips[1])
    for clip in shots.clips:
        a, b = (clip.frames[clip.key_frame + after].ball for after in (0, 2))
        goal_x = clip.frames[0].pitch.length_m / 2 * (1 if b.x_m > a.x_m else -1)
        y = a.y_m + (b.y_m - a.y_m) * (goal_x - a.x_m) / (b.x_m - a.x_m)
        # A keeper at -x faces +x, so +y is his left.
        assert clip.goes == ("left" if (y > 0) == (goal_x < 0) else "right")


def test_notes_name_the_study_move_phase_and_joint_and_text_stays_text(tmp_path):
    (path := tmp_path / "a.ftstudy").write_text(json.dumps({"format": 1, "notes": [NOTE]}), "utf-8-sig")
    *_, heading, frame, first, second = notes_lines(read_study_notes(path))
    assert heading == "Note 1: A pass (study pass, example 1, pro)"
    assert frame == "  Frame 90: move pass_right, phase 0.40, joint shin_left"
    assert (first, second[:11], "\x1b" in second) == ("  > Too straight", "  > Note 2:", False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"\xff", "not UTF-8"),
        (b'{"format": 2, "notes": []}', "format"),
        (b"[" * 9999, "JSON"),
    ],
    ids=range(4),
)
def test_a_bad_file_of_notes_is_refused(tmp_path, content, cause):
    (path := tmp_path / "a.ftstudy").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_study_notes(path)
