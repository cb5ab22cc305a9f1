import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sim.codes import Request
from sim.inputs import LOG_ENTRY, EngineInput, logged_inputs
from tests.rigs.game_files import file_of, note, parts_of, random_game, with_head
from trainer.app.script.bot_match import play
from trainer.bus.messages import Ratings
from trainer.coach.report import full_report
from trainer.errors import UserError
from trainer.review.file.game_file import decode, encode, read_game, write_game
from trainer.review.frames import FRAME_COLUMNS, PLAYER_COLUMNS, column
from trainer.review.recording.generate import GameRequest, make_game

VERSION_1 = Path(__file__).with_name("version_1.ftgame")  # frozen: never write it again
STATED_ERRORS = {
    **dict.fromkeys(["x_m", "y_m", "ball_x_m", "ball_y_m", "ball_z_m"], 0.005),
    **dict.fromkeys(["facing_deg", "gaze_deg", "hips_deg"], 0.5),
    "view_deg": 0.25,
    "move_phase": 1 / 128,
}
FLOAT32_SLACK = 1e-5


def assert_within_the_stated_errors(live, saved):
    assert saved.cast == live.cast
    for name in FRAME_COLUMNS + PLAYER_COLUMNS:
        values = column(saved.rows, name).astype(float)
        error = values - column(live.rows, name)
        if name.endswith("_deg"):
            assert np.abs(values).max() <= 180
            error = (error + 180) % 360 - 180
        assert np.abs(error).max() <= STATED_ERRORS.get(name, 0) + FLOAT32_SLACK, name


def log_of(inputs):
    return b"".join(LOG_ENTRY.pack(*each) for each in inputs)


@pytest.mark.parametrize("seed", range(20))
def test_any_film_comes_back_within_the_stated_errors_however_far_its_headings_are_wound(seed):
    game = random_game(seed, frames=1 + seed * 7, players=1 + seed * 3, notes=(note(player=0, text="é\n⚽"),))
    content = encode(game)
    saved = decode(content)
    assert_within_the_stated_errors(game.frame_table, saved.frame_table)
    assert (saved.about, saved.story, saved.notes) == (game.about, game.story, game.notes)
    assert encode(saved) == content  # so saving again loses no more


def test_two_minutes_of_eleven_a_side_fit_in_110_kb_with_the_shakiest_hands_and_a_report():
    game = make_game(GameRequest(seed=3))
    assert (len(game.frame_table), len(game.frame_table.cast.players)) == (601, 22)
    coach = play(0.7, 3, 40, "11v11", keep_ticks=False).coach
    written = full_report("s", coach, game.frame_table.cast.pitch)
    assert written.receptions
    story = game.story.model_copy(
        update={
            "report": written.model_copy(update={"receptions": (written.receptions * 20)[:20]}),
            "ratings": Ratings(session="s", final=True, look_source="head", habits=coach.habits()),
        }
    )
    shakes = np.random.default_rng(0).normal(0, 6, (7200, 5))  # of both sticks and the head, on every tick
    swings = np.rint(np.sin(shakes.cumsum(axis=0) / 100) * [100, 100, 100, 100, 180]).astype(int).tolist()
    log = log_of(
        EngineInput(*swing, tick % 90 < 30, Request(tick // 40 % 2), tick // 15 * 37 % 200)
        for tick, swing in enumerate(swings)
    )
    content = encode(replace(game, story=story, input_log=log))
    assert len(content) <= 110_000
    saved = decode(content)
    assert (saved.input_log, saved.story) == (log, story)
    assert_within_the_stated_errors(game.frame_table, saved.frame_table)


def test_any_input_log_comes_back_exactly():
    draw = np.random.default_rng(1)

    def anything(at_rest):
        if isinstance(at_rest, bool):
            return bool(draw.integers(2))
        return type(at_rest)(draw.integers(101) if type(at_rest) is int else draw.choice(list(type(at_rest))))

    inputs = [EngineInput(*map(anything, EngineInput())) for _ in range(200)]
    inputs += [EngineInput(move_x=-100, gaze_deg=-180, effort_pct=32767), EngineInput()]
    assert list(logged_inputs(decode(encode(random_game(input_log=log_of(inputs)))).input_log)) == inputs


def test_inputs_are_read_by_name_and_what_this_engine_lacks_is_at_rest():
    content = encode(random_game(input_log=log_of([EngineInput(move_x=5, move_y=7), EngineInput(move_x=6)])))
    plain = {"differences": 0, "planes": 1}
    columns = {"juggle": plain, "request": plain, "move_x": {"planes": 1}}
    parts = parts_of(with_head(content, "inputs.columns", columns))
    parts |= {"inputs/juggle.gz": b"\2\2", "inputs/request.gz": bytes([2, 200])}
    logged = logged_inputs(decode(file_of(parts)).input_log)
    assert list(logged) == [EngineInput(move_x=5, request=Request(1)), EngineInput(move_x=6)]


def test_unknown_fields_columns_and_parts_are_passed_over():
    game = random_game(notes=(note(),))
    content = encode(game)
    for path in ("later", "about.later", "about.cast.later", "frames.player_columns.later"):
        content = with_head(content, path, {"later": [1]})
    later_note = json.dumps(note().model_dump() | {"colour": "red"}).encode()
    saved = decode(file_of(parts_of(content) | {"notes.jsonl": later_note + b"\r\n\r\n", "sound.ogg": b"?"}))
    assert (saved.about, saved.notes) == (game.about, game.notes)


def test_version_1_opens_whole():
    game = read_game(VERSION_1)
    about, frame = game.about, game.frame_table.frame(50)
    assert (about.name, about.origin, about.last_tick, about.recipe.seed) == ("Version 1", "played", 1200, 1)
    assert (len(game.frame_table), len(game.story.events), len(game.story.report.receptions)) == (101, 23, 1)
    assert len(game.story.ratings.habits) == 7
    you = frame.players[about.cast.you]
    assert (frame.tick, you.id, you.number, you.move) == (600, 4, 8, "step_back")
    assert (you.x_m, you.y_m, you.facing_deg, frame.ball.x_m) == pytest.approx((-1.74, -4.49, -41, 6.77))
    inputs = list(logged_inputs(game.input_log))
    assert (len(inputs), inputs[600]) == (
        1200,
        EngineInput(move_x=-6, move_y=38, gaze_deg=-33, effort_pct=107),
    )
    arrow, circle, stop = game.notes
    assert (arrow.text, arrow.marks[0].start.player) == ("Drop in behind, <b>now</b> ⚽", 4)
    assert (circle.source, circle.marks[0].at.player, stop.stop.kind) == ("headset", 12, "check")


def test_the_reader_in_the_manual_reads_what_ours_does():
    manual = Path(__file__).parents[3].joinpath("docs/game-file.md").read_text(encoding="utf-8")
    exec(manual.split("```python")[1].split("```")[0], reader := {})
    rows = read_game(VERSION_1).frame_table.rows
    for name in FRAME_COLUMNS + PLAYER_COLUMNS:
        assert np.allclose(reader["read_column"](VERSION_1, name), column(rows, name)), name


def test_opening_a_game_does_not_load_the_engine():
    program = (
        "import sys, pathlib, trainer.review.file.game_file as file\n"
        "assert file.read_game(pathlib.Path(sys.argv[1])).input_log\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, VERSION_1], check=True)


@pytest.mark.parametrize(
    ("name", "value"), [("x_m", np.nan), ("gaze_deg", np.inf), ("move", 3), ("owner", 0.5)]
)
def test_a_game_that_could_not_be_opened_again_is_not_written(tmp_path, name, value):
    game, path = random_game(), tmp_path / "a.ftgame"
    write_game(path, game)
    before = path.read_bytes()
    column(game.frame_table.rows, name)[0, 7] = value
    with pytest.raises(UserError, match=f"cannot be saved: {name} in frame 7"):
        write_game(path, game)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_game_that_was_zipped_again_is_refused_with_the_fix():
    content = VERSION_1.read_bytes()
    with pytest.raises(UserError, match=r"a game file inside it\. Unpack it"):
        decode(file_of({"Tuesday.ftgame": content}))
    with pytest.raises(UserError, match="zipped with their folder"):
        decode(file_of({f"Tuesday/{name}": part for name, part in parts_of(content).items()}))
