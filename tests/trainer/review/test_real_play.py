"""Tracked play as a saved game, the sim staged beside a game, and their commands."""

import gzip
from dataclasses import replace
from math import dist

import numpy as np
import pytest

from tests.rigs import tracking
from tests.rigs.game_files import parts_of, with_part
from tests.rigs.real_play import board_game, pass_to_8, whiteboard, who
from trainer.app.cli import main
from trainer.errors import UserError
from trainer.realism.tracking.raw_tracks import write_recording
from trainer.review.file.game_file import decode, encode, read_game
from trainer.review.frames import FRAME_COLUMNS
from trainer.review.library.library import Library
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.tours import import_clip, staged


def told(game):
    shirts = {None: None} | {i: member.number for i, member in enumerate(game.about.cast.players)}
    return [(e.kind, e.tick / 60, shirts[e.player], shirts[e.other]) for e in game.story.events]


def test_a_pass_is_read_from_the_touches_and_a_man_it_rolls_past_has_no_part():
    game = board_game(*pass_to_8((-7, 1)))
    assert told(game) == [("pass", 4, 6, 8), ("reception", 5, 8, 6)]
    owners = [game.frame_table.frame(index).ball.owner for index in (0, 22, 40)]
    assert owners == [who(game, "home", 6), None, who(game, "home", 8)]


def test_a_pass_cut_out_is_the_other_sides_recovery():
    men, ball = pass_to_8((0, 0))
    assert told(board_game(men | {"us 8": (10, 0)}, ball)) == [("pass", 4, 6, None), ("recovery", 5, 5, 6)]


def test_bodies_move_as_tracked_and_nothing_untracked_is_made_up():
    game = decode(encode(board_game(*pass_to_8({0: (10, -24), 8: (10, 24)}))))
    frame = game.frame_table.frame(15)
    runner, waiting = frame.players[who(game, "away", 5)], frame.players[who(game, "home", 8)]
    assert (runner.move, runner.facing_deg) == ("run_fast", pytest.approx(90, abs=3))
    assert (waiting.move, abs(waiting.facing_deg)) == ("stand", pytest.approx(180, abs=3))
    assert all(p.gaze_deg == p.facing_deg and not p.in_focus for p in frame.players)
    assert (frame.ball.z_m, frame.you, game.about.recipe) == (0, None, None)


@pytest.mark.parametrize(("a_side", "scale", "is_full_size"), [(11, 1, True), (8, 0.6, False)])
def test_an_upload_gets_its_pitch_and_its_own_shirts(tmp_path, a_side, scale, is_full_size):
    names = {"2": "Player14", "3": "Smith", "4": "014"}
    rows = [[t, team, names.get(p, p), *xy] for t, team, p, *xy in tracking.rows(a_side=a_side, scale=scale)]
    game = import_clip("Cup.csv.gz", gzip.compress(tracking.save(tmp_path / "c.csv", rows).read_bytes()))
    shirts = {m.label: m.number for m in game.about.cast.players if m.team == "home"}
    assert (game.about.name, game.about.cast.pitch.length_m == 105) == ("Cup", is_full_size)
    assert (shirts["gk"], shirts["014"], shirts["7"], len(set(shirts.values()))) == (1, 14, 7, a_side)


@pytest.mark.parametrize("seconds", [0, 0.2, 0.4])
def test_the_shortest_clips_import(tmp_path, seconds):
    content = tracking.save(tmp_path / "c.csv", tracking.rows(seconds)).read_bytes()
    assert decode(encode(import_clip("c.csv", content))).about.last_tick == round(seconds * 60)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.csv", b"", "no header"), ("a.png", b"\x89PNG", "not UTF-8"), ("a.gz", b"t,x", "not a whole gzip")],
)
def test_an_upload_that_is_no_clip_is_refused_by_name(name, content, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        import_clip(name, content)


@pytest.mark.engine
@pytest.mark.parametrize("origin", ["tracked", "8v8", "11v11"])
def test_the_sim_starts_on_the_games_own_players_and_clock(origin):
    if origin == "tracked":
        game = board_game(*pass_to_8((4, 3)), "away")
    else:
        game = make_game(GameRequest(seed=3, format=origin, minutes=0.5))
    real = next(
        f for f in map(game.frame_table.frame, range(15, 99)) if f.play == "play" and f.ball.owner is not None
    )
    frames = staged(game, real.tick + 5, 1, 4)
    assert [frame.tick for frame in frames] == list(range(real.tick, real.tick + 241, 12))
    assert (frames[0].ball.owner, frames[0].pitch) == (real.ball.owner, real.pitch)
    for ours, theirs in zip(frames[0].players, real.players, strict=True):
        assert ours.model_dump(include={"id", "team", "number", "keeper"}).items() <= dict(theirs).items()
        assert dist((ours.x_m, ours.y_m), (theirs.x_m, theirs.y_m)) < 0.01
    assert frames == staged(game, real.tick, 1, 4) != staged(game, real.tick, 2, 4)
    assert staged(game, real.tick, 1, 30)[-1].tick <= game.about.last_tick


@pytest.mark.parametrize(
    ("tick", "seed", "seconds", "cause"),
    [
        (481, 0, 4, "outside the game"),
        (470, 0, 4, "ends here"),
        (0, -1, 4, "Seed -1"),
        (0, 0, 31, "1 to 30 seconds"),
        (0, 0, np.nan, "1 to 30 seconds"),
        (264, 0, 4, "in the air"),
        (12, 0, 4, r"stopped here \(throw in\)"),
    ],
)
def test_a_moment_that_cannot_be_staged_is_refused(tick, seed, seconds, cause):
    game = board_game(*pass_to_8((4, 3)))
    game.frame_table.rows[22, FRAME_COLUMNS.index("ball_z_m")] = 3
    game.frame_table.rows[1, FRAME_COLUMNS.index("play")] = 1
    frame_table = replace(
        game.frame_table, cast=game.frame_table.cast.model_copy(update={"plays": ("play", "throw_in")})
    )
    with pytest.raises(UserError, match=cause):
        staged(replace(game, frame_table=frame_table), tick, seed, seconds)


def test_the_commands_import_and_tour_and_write_over_nothing(tmp_path, capsys):
    def review(*words):
        with pytest.raises(SystemExit) as ended:
            main(["review", *map(str, words), "--data-dir", str(tmp_path)])
        return ended.value.code or 0, "".join(capsys.readouterr())

    clip, out, library = tmp_path / "move.csv", tmp_path / "move.ftgame", Library(tmp_path)
    write_recording(whiteboard(*pass_to_8((2.5, 1))), clip)
    assert review("import", clip, tmp_path / "missing.csv")[0] == 2
    assert library.list() == []
    assert review("import", clip)[0] == review("import", clip, "--out", out)[0] == 0
    [entry] = library.list()
    for file in (entry.id, out, out):
        assert "your right shoulder" in review("tour", file, "--player", "Home 8")[1]
    assert library.notes(entry.id) == read_game(out).notes != ()
    out.write_bytes(with_part(out.read_bytes(), "sound.ogg", b"roar"))  # as a later release might add
    (link := tmp_path / "link.ftgame").symlink_to(out)
    assert review("tour", link, "--player", "home:6")[0] == 0
    assert len({note.stop.player for note in read_game(out).notes}) == 2
    assert parts_of(out.read_bytes())["sound.ogg"] == b"roar"
    library.path(entry.id).write_bytes(out.read_bytes()[:500])
    assert "cut short" in review("notes", entry.id)[1]
    assert "neither a file here nor a game in" in review("tour", "abc123")[1]
    assert "a game file already" in review("import", out)[1]
    assert review("import", clip, "--out", f"{tmp_path}/new/")[0] == 0
    assert (tmp_path / "new" / "move.ftgame").is_file()
    assert "is there already" in review("import", clip, "--out", out)[1]
    assert "Its shirts are 1, 2, 3, 6, 8" in review("tour", out, "--player", "home:9")[1]
    assert "Choose a player" in review("tour", out)[1]
    assert "two files" in review("import", clip, "--provider", "tracab")[1]
