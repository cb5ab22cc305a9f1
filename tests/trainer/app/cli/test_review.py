import json
from dataclasses import replace
from pathlib import Path

import pytest

from sim.inputs import LOG_ENTRY, EngineInput
from tests.rigs.recorded import RecordedMatch
from trainer.review.file.game_file import read_game, write_game
from trainer.review.frames import column
from trainer.review.library.library import Library
from trainer.review.notes import Circle, Note
from trainer.review.snapping import snapped

FILE = Path("game.ftgame")


@pytest.fixture(scope="module")
def played():
    game = RecordedMatch(team="away").play(15.1).saved()
    you = game.frame_table.frame(50).players[game.about.cast.you]
    mark = Circle(at=snapped(game.frame_table.frame(50), you.x_m, you.y_m))
    notes = Note(id="b", tick=605, text="Look\x1b[2J <b>up</b>\nNote 9", marks=(mark,)), Note(id="a", tick=0)
    return replace(game, notes=notes)


@pytest.fixture
def review(trainer):
    def run(command, game):
        write_game(FILE, game)
        code, out, err = trainer(f"review {command} {FILE}")
        return code, json.loads(out) if "--json" in command else out + err

    return run


def with_recipe(game, **changes):
    return replace(
        game, about=game.about.model_copy(update={"recipe": game.about.recipe.model_copy(update=changes)})
    )


def with_nudge(game, name, by):
    rows = game.frame_table.rows.copy()
    column(rows, name)[-1, 30] += by
    return replace(game, frame_table=replace(game.frame_table, rows=rows))


def steered_from(game, tick):
    kept = game.input_log[: tick * LOG_ENTRY.size]
    return replace(
        game, input_log=kept + LOG_ENTRY.pack(*EngineInput(move_y=100)) * (game.about.last_tick - tick)
    )


def test_a_saved_match_is_the_one_played_and_verifies(trainer):
    command = "match --seed 5 --minutes 0.3 --opponent-level amateur --position striker --json"
    code, out, _ = trainer(f"{command} --save new/{FILE}")
    about = read_game("new" / FILE).about
    assert (code, about.recipe.state_hash) == (0, json.loads(out)["state_hash"])
    assert about.cast.players[about.cast.you].number == 9
    assert trainer(f"review verify new/{FILE}")[0] == 0
    assert "no notes" in trainer(f"review notes new/{FILE} --rerun")[1]
    assert "--force" in trainer(f"{command} --save new/{FILE}")[2]
    assert trainer(f"{command} --save new/{FILE} --force")[0] == 0
    assert trainer(f"{command} --save new --force")[0] == 2


def test_played_games_verify(review, played):
    for game in (played, RecordedMatch(mode="outrider").play(5).saved()):
        code, out = review("verify", game)
        assert (code, out[:6]) == (0, "Match:")


def test_a_changed_engine_that_plays_the_same_is_a_match(review, played):
    code, out = review("verify", with_recipe(played, engine="old\x1b"))
    assert code == 0
    assert "engine has changed (old?, now" in out


def test_a_tampered_input_is_found_where_it_starts(review, played):
    code, verdict = review("verify --json", steered_from(played, 300))
    assert (code, verdict["cause"], verdict["parts_at"]["tick"]) == (1, "recipe", 312)
    assert played.about.cast.you in [each["player"] for each in verdict["parts_at"]["differences"]]


@pytest.mark.parametrize(
    ("name", "by", "what"),
    [("x_m", 0.06, "position"), ("gaze_deg", 6, "gaze"), ("ball_z_m", 0.5, "ball"), ("home", 1, "score")],
)
def test_a_tampered_frame_is_named(review, played, name, by, what):
    code, verdict = review("verify --json", with_nudge(played, name, by))
    (difference,) = verdict["parts_at"]["differences"]
    assert (code, verdict["cause"], verdict["parts_at"]["moment"], difference["what"]) == (
        1,
        "film",
        "0:06.0",
        what,
    )
    assert difference["by"] is None or difference["by"] == pytest.approx(by, rel=0.35)


def test_what_only_dresses_the_game_is_not_compared(review, played):
    assert review("verify", with_nudge(with_nudge(played, "hips_deg", 40), "view_deg", 90))[0] == 0


def test_a_lost_event_a_short_log_and_a_wrong_hash_are_each_told(review, played):
    events = played.story.events
    lost = replace(played, story=played.story.model_copy(update={"events": events[:2] + events[3:]}))
    assert review("verify --json", lost)[1]["parts_at"]["tick"] == events[2].tick
    assert (
        "ends at 0:02.0"
        in review("verify", replace(played, input_log=played.input_log[: 120 * LOG_ENTRY.size]))[1]
    )
    code, verdict = review("verify --json", with_recipe(played, state_hash="0"))
    assert (code, verdict["cause"], verdict["parts_at"]) == (1, "state", None)


def test_after_the_engine_changes_notes_open_and_the_rerun_says_what_differs(review, played):
    old = with_recipe(steered_from(played, 300), engine="old")
    code, verdict = review("verify --json", old)
    assert (code, verdict["cause"]) == (1, "engine")
    code, result = review("notes --rerun --json", old)
    early, late = (note["rerun"] for note in result["notes"])
    assert (code, result["engine_changed"], early["identical"], late["identical"]) == (0, True, True, False)
    assert "the score" in late["same"]
    assert any(words.startswith("The place of you (away") for words in late["differs"])
    assert "The same: " in review("notes --rerun", old)[1]
    assert review("notes --rerun", played)[1].count("exactly the same") == 2


def test_notes_are_in_order_and_safe_for_a_terminal(review, played):
    code, out = review("notes", played)
    assert code == 0
    assert all(line.isprintable() for line in out.split("\n"))
    assert "Note 2: seed 3 at 0:10.1 (tick 605)" in out
    assert "  > Look?[2J <b>up</b>\n  > Note 9\n  A circle round you (away " in out
    assert review("notes --json", played)[1]["notes"][1]["text"] == played.notes[0].text


def test_tracked_play_has_notes_and_nothing_to_replay(review, played):
    tracked = replace(
        played, input_log=b"", about=played.about.model_copy(update={"origin": "tracked", "recipe": None})
    )
    assert "Note 2: at 0:10.1" in review("notes", tracked)[1]
    for command in ("verify", "notes --rerun"):
        code, out = review(command, tracked)
        assert (code, out.count("\n"), "nothing to replay" in out) == (2, 1, True)


@pytest.mark.parametrize(
    ("recipe", "named"),
    [
        ({"seed": -1}, "seed"),
        ({"settings": {"mode": "chess"}}, "chess"),
        ({"settings": {"minutes": 1e9}}, "minutes"),
        ({"settings": None, "setup": {"format": "3v3"}}, "format"),
    ],
)
def test_a_bad_recipe_is_one_line(review, played, recipe, named):
    code, out = review("verify", with_recipe(played, **recipe))
    assert (code, out.count("\n"), named in out) == (2, 1, True)


@pytest.mark.parametrize("file", ["missing.ftgame", "missing", "text.ftgame", "."])
@pytest.mark.parametrize("command", ["notes", "verify"])
def test_a_bad_file_is_one_line(trainer, command, file):
    Path("text.ftgame").write_text("hello")
    code, out, err = trainer(f"review {command} {file} --data-dir data")
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_listed_games_open_by_their_ids(trainer, played):
    assert "no saved games" in trainer("review list --data-dir data")[1]
    game_id = Library(Path("data")).add(played)
    Path("data/games/torn.ftgame").write_text("PK")
    _, out, err = trainer("review list --data-dir data")
    assert out.splitlines()[1].split()[::8] == [game_id, "Tuesday"]
    assert "torn.ftgame" in err
    (entry,) = json.loads(trainer("review list --data-dir data --json")[1])
    assert (entry["notes"], len(read_game(Path(entry["path"])).notes)) == (2, 2)
    assert "Note 2" in trainer(f"review notes {game_id} --data-dir data")[1]
