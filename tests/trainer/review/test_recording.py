import math
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import profiles
import sim
import trainer
from profiles.match import MatchSetup
from sim.game import Game
from tests.rigs.recorded import RecordedMatch
from trainer.body.frames import Frames
from trainer.bus.messages import Cues, PastSession, Report
from trainer.review.file.game_file import decode, encode
from trainer.review.file.pack_frames import PACKINGS
from trainer.review.frames import FRAME_TICKS, FrameRecorder
from trainer.review.recording import live as live_recording
from trainer.review.recording.fingerprint import fingerprint, fingerprint_of
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.recording.headless import HeadlessRecorder
from trainer.review.snapping import snapped


@pytest.fixture(scope="module")
def made():
    return make_game(GameRequest(seed=7))


def assert_within_packing_error(saved, live):
    assert (saved.tick, saved.play, saved.score, saved.you) == (live.tick, live.play, live.score, live.you)
    assert saved.ball.owner == live.ball.owner
    for name in ("x_m", "y_m", "z_m"):
        assert (
            abs(getattr(saved.ball, name) - getattr(live.ball, name))
            < PACKINGS[f"ball_{name}"].step / 2 + 1e-4
        )
    for was, now in zip(saved.players, live.players, strict=True):
        for name, value in now:
            if not isinstance(value, float):
                assert getattr(was, name) == value
                continue
            gap = getattr(was, name) - value
            assert (
                abs(math.remainder(gap, 360) if name.endswith("_deg") else gap)
                < PACKINGS[name].step / 2 + 1e-4
            )


def test_saved_frames_match_live_frames_across_chunks(monkeypatch):
    monkeypatch.setattr(live_recording, "CHUNK_FRAMES", 7)
    match = RecordedMatch().play(12)
    frame_table = decode(encode(match.saved())).frame_table
    assert len(frame_table) == len(match.live) == 61
    assert len(frame_table.cast.plays) > 1
    for index, live in enumerate(match.live):
        assert_within_packing_error(frame_table.frame(index), live)


@pytest.mark.parametrize("turns", [-3, 0, 2])
def test_both_cameras_make_the_same_film_however_far_headings_are_wound(turns):
    game, frames, wound = Game(MatchSetup(seed=2)), Frames(), turns * math.tau

    def snapshot():
        now = game.snapshot()
        players = (
            p._replace(facing_rad=p.facing_rad + wound, gaze_rad=p.gaze_rad - wound) for p in now.players
        )
        return now._replace(human=6, players=tuple(players))

    slow, quick = FrameRecorder(frames.of(snapshot(), 0.0, Cues())), HeadlessRecorder(snapshot(), 6)
    for _ in range(60):
        events = game.step(ticks=FRAME_TICKS)
        frames.on_events(events)
        slow.take(frames.of(snapshot(), 0.0, Cues()))
        quick.take(snapshot(), events)
    assert quick.table().cast == slow.table().cast
    np.testing.assert_array_equal(quick.table().rows, slow.table().rows)
    for player, live in zip(quick.table().frame(60).players, game.snapshot().players, strict=True):
        assert abs(math.remainder(player.gaze_deg - math.degrees(live.gaze_rad), 360)) < 0.051


def test_a_copy_is_left_alone_by_the_rest_of_the_game_and_leaves_it_alone():
    match = RecordedMatch().play(2.1)
    recorded, state_hash = match.recording.copy(match.frame()), match.game.state_hash
    match.play(2.9).recording.take(match.frame())
    early = pickle.loads(pickle.dumps(recorded)).saved("Early", "played", match.settings)
    assert (early.about.last_tick, early.about.recipe.state_hash) == (126, state_hash)
    assert early.frame_table.rows[-2:, 0].tolist() == [120, 126]
    assert early.input_log == match.game.input_log[: len(match.game.input_log) * 126 // 300]
    assert match.saved().frame_table.rows[:, 0].tolist() == list(range(0, 301, FRAME_TICKS))


def test_a_saved_game_says_nothing_private_of_its_rider():
    match = RecordedMatch(rider="Rider One", ftp=321, workout="/home/rider/plan.zwo")
    past = [PastSession(started_at="2026-01-01T00:00:00Z", look_source="head", habits={})]
    game = match.recording.copy().saved(
        "x", "played", match.settings, None, Report(session="s", tip="Look", past=past)
    )
    assert not {"rider", "ftp", "workout"} & set(game.about.recipe.settings)
    assert (game.story.report.tip, game.story.report.past) == ("Look", [])


def test_a_made_game_is_small_and_shows_your_scans(made):
    you, frame_table = made.about.cast.you, made.frame_table
    assert (len(frame_table), made.about.last_tick) == (601, 7200)
    assert len(encode(made)) <= 110_000
    looks_away = 0
    for index in range(0, len(frame_table), 2):
        frame = frame_table.frame(index)
        player, ball = frame.players[you], frame.ball
        to_ball_deg = math.degrees(math.atan2(ball.y_m - player.y_m, ball.x_m - player.x_m))
        looks_away += ball.owner != you and abs(math.remainder(player.gaze_deg - to_ball_deg, 360)) > 60
    assert 10 < looks_away < 150


def test_a_drawn_seed_is_one_in_which_you_are_passed_to(monkeypatch):
    def is_passed_to(game):
        return any(e.kind == "reception" and e.player == game.about.cast.you for e in game.story.events)

    seeds = {is_passed_to(make_game(GameRequest(seed=seed, minutes=1))): seed for seed in range(8)}
    draws = iter([seeds[False], seeds[False], seeds[True]])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(draws))
    assert make_game(GameRequest(minutes=1)).about.recipe.seed == seeds[True]


def test_the_position_chooses_whom_to_follow_and_not_the_game():
    back, striker = (
        make_game(GameRequest(seed=1, minutes=0.1, position=each)) for each in ("left-back", "striker")
    )
    assert [game.about.cast.players[game.about.cast.you].number for game in (back, striker)] == [3, 9]
    assert back.about.recipe == striker.about.recipe
    assert len({make_game(GameRequest(minutes=0.01)).about.recipe.seed for _ in range(4)}) > 1


def test_a_mark_snaps_to_a_player_within_two_metres(made):
    frame = made.frame_table.frame(0)
    keeper = frame.players[0]
    assert snapped(frame, keeper.x_m, keeper.y_m + 1.9) == snapped(frame, keeper.x_m, keeper.y_m)
    assert snapped(frame, keeper.x_m, keeper.y_m + 1.9).player == 0
    assert snapped(frame, keeper.x_m, keeper.y_m + 2.1).player is None
    assert dict(snapped(frame, 1e6, -1e6)) == {"x_m": 100, "y_m": -100, "player": None, "sim": None}


def test_the_fingerprint_follows_code_tables_and_drills_but_not_line_endings_or_folders(tmp_path):
    engine, tables, daemon = (
        shutil.copytree(
            Path(package.__file__).parent,
            tmp_path / package.__name__,
            ignore=shutil.ignore_patterns("web", "__pycache__"),
        )
        for package in (sim, profiles, trainer)
    )
    for path in (*tmp_path.rglob("*.py"), *tables.glob("*.toml")):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode())
    (tables / "habits.toml").write_text("")
    seen = [fingerprint_of(engine, tables, daemon)]
    assert seen == [fingerprint()]
    drills = daemon / "drilling/steps.py", max(daemon.glob("modes/drills/*.py"))
    for path in (engine / "tactics/marking.py", tables / "levels.toml", tables / "formats.py", *drills):
        path.write_bytes(path.read_bytes() + b"tuned = 1\r\n")
        seen.append(fingerprint_of(engine, tables, daemon))
    assert len(set(seen)) == 6


def test_reading_a_game_does_not_load_the_compiler():
    modules = "trainer.app.cli.review_text, trainer.review.recording.generate, trainer.review.library.library"
    script = f"import sys, {modules}; print(*sys.modules)"
    assert "numba" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_packing_a_game_as_it_goes_changes_nothing_that_is_saved(monkeypatch):
    unpacked = decode(encode(RecordedMatch().play(12).saved()))
    monkeypatch.setattr(live_recording, "CHUNK_FRAMES", 7)
    match = RecordedMatch().play(12)
    packed = decode(encode(match.saved()))
    assert len(match.recording.copy().chunks) == 8
    assert packed.story.events == unpacked.story.events != ()
    assert [packed.frame_table.frame(i) for i in range(61)] == [
        unpacked.frame_table.frame(i) for i in range(61)
    ]
