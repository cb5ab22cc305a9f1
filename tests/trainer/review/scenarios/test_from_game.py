import json
from itertools import pairwise
from math import dist

import pytest

from sim.codes import EventKind
from tests.rigs.commands import trainer  # noqa: F401
from tests.rigs.real_play import board_game, pass_to_8, whiteboard, who
from tests.rigs.scenarios import attempts, fields, to_the_verdict, to_the_whistle
from tests.rigs.tracking import rows, save
from trainer.bus.messages import Command, Pitch
from trainer.bus.topics import MAX_BYTES_TO_STATION
from trainer.errors import UserError
from trainer.review.file.game_file import write_game
from trainer.review.recording.generate import GameRequest, make_game
from trainer.review.scenarios.file import scenario_text
from trainer.review.scenarios.from_game import scenario_at
from trainer.review.tours.importing import import_play, tracked_game

pytestmark = pytest.mark.engine


@pytest.fixture(scope="module")
def made():
    return make_game(GameRequest(seed=1, minutes=3, formation="4-4-2", offside=False))


def at_first(game, test):
    frames = map(game.frame_table.frame, range(2, len(game.frame_table)))
    frame = next(filter(test, frames))
    return frame, scenario_at(game, frame.tick, game.about.cast.you)


@pytest.mark.parametrize("us", ["home", "away"])
def test_a_tracked_pass_is_held_then_on_its_way_and_reaches_you(us):
    game = board_game(*pass_to_8((10, 15)), us)
    held, played = (scenario_at(game, tick, who(game, us, 8)) for tick in (120, 264))
    assert (held.you, held.ball.held_by) == (f"{us}:8", f"{us}:6")
    assert (played.ball.played_by, played.ball.meant_for) == (f"{us}:6", f"{us}:8")
    run = attempts(played)
    _, events = to_the_verdict(run)
    you, passer = run.ids[f"{us}:8"], run.ids[f"{us}:6"]
    assert (events[0].kind, events[0].player, events[0].other) == (EventKind.PASS, passer, you)
    assert events[1].player == you


def test_a_games_moment_starts_as_its_frame_shows_it_with_its_laws(made):
    frame, found = at_first(
        made, lambda frame: frame.tick > 1200 and frame.ball.owner and frame.play == "play"
    )
    assert (found.offside, found.home.formation) == (False, "4-4-2")
    run = to_the_whistle(attempts(found))
    for real in frame.players:
        staged = run.state.players[run.ids[f"{real.team}:{real.number}"]]
        assert dist((staged.x, staged.y), (real.x_m, real.y_m)) < 0.1
        assert (staged.number, run.state.ball.owner == staged.id) == (
            real.number,
            frame.ball.owner == real.id,
        )
    assert not run.state.laws.offside


def test_a_dead_ball_gives_way_to_the_restart_and_a_high_one_stays_up(made):
    restart, _ = at_first(made, lambda frame: frame.play == "play")
    assert scenario_at(made, 0, made.about.cast.you) == scenario_at(made, restart.tick, made.about.cast.you)
    frames = map(made.frame_table.frame, range(len(made.frame_table)))
    frame = next(
        now
        for before, now in pairwise(frames)
        if before.play == now.play == "play" and now.ball.owner is None and now.ball.z_m > 2
    )
    high = scenario_at(made, frame.tick, made.about.cast.you)
    ball = to_the_whistle(attempts(high)).snapshot().ball
    assert (ball.owner, ball.z) == (None, pytest.approx(frame.ball.z_m, abs=0.06))


def test_every_moment_of_a_game_can_be_played_and_its_file_fits_in_a_command(made):
    last = max(f.tick for f in map(made.frame_table.frame, range(len(made.frame_table))) if f.play == "play")
    for tick in range(0, last, 240):
        found = scenario_at(made, tick, made.about.cast.you)
        command = f'{{"id": 1, "action": "start", "scenario": {scenario_text(found)}}}'
        assert len(command) < MAX_BYTES_TO_STATION - 800  # with room for the other choices
        assert Command.model_validate_json(command).scenario == found


def test_a_broadcast_clip_plays_with_those_in_view_and_names_nobody(tmp_path):
    in_view = [row for row in rows(seconds=2) if row[2] not in ("gk", "2", "3", "11")]
    named = [
        [t, team, f"Kim{player}x" if team != "ball" else player, float(x) / 2 + 15, float(y) * 1.5]
        for t, team, player, x, y in in_view
    ]
    (game,) = import_play([save(tmp_path / "Kim's match.csv", named)])
    found = scenario_at(game, 60, 3)
    assert "Kim" not in scenario_text(found)
    assert [len(team.players) for team in found.teams.values()] == [7, 7]
    run = attempts(found)
    assert run.state.player_count == 16
    assert len({(p.team, p.number) for p in run.snapshot().players}) == 16
    assert to_the_verdict(run)[0].reason


def test_a_man_on_the_line_of_a_wider_pitch_stays_on_the_line():
    game = tracked_game("Wide", whiteboard(*pass_to_8((0, 37.5))), Pitch(length_m=105, width_m=75))
    assert scenario_at(game, 60, who(game, "home", 8)).players["away:5"].at_m == (0, 34)


@pytest.mark.parametrize(
    ("tick", "player", "said"),
    [(60, "gk", "a keeper"), (60, 99, "no player 99"), (9999, 1, "outside the game")],
)
def test_a_keeper_a_stranger_and_a_time_past_the_end_are_refused(tick, player, said):
    game = board_game(*pass_to_8((10, 15)))
    with pytest.raises(UserError, match=said):
        scenario_at(game, tick, who(game, "home", 1) if player == "gk" else player)


def test_the_command_line_takes_a_clip_a_game_or_a_scenario(trainer, tmp_path, made):  # noqa: F811
    clip, game, file = save(tmp_path / "a.CSV", rows(seconds=2)), tmp_path / "a.ftgame", tmp_path / "a.json"
    write_game(game, made)
    file.write_text(json.dumps(fields()))

    def printed(*words):
        return json.loads(trainer("review", "scenario", *words))

    assert printed(clip, "--at", "1.2", "--player", "away:7")["title"] == "Away 7 at 0:01.2"
    assert printed(game, "--at", "1:05") == printed(game, "--at", "65")
    assert printed(file, "--player", "Away 4")["you"] == "away:4"
    for words, said in [
        ((clip, "--at", "9", "--player", "home:8"), "lasts 2.0 s"),
        ((clip, "--at", "soon"), "is not a time"),
        ((clip,), "Choose a player"),
        ((file, "--at", "1"), "one moment already"),
        ((file, "--player", "home:77"), "no such player"),
        ((file, "--mode", "outrider"), "--legs pedals"),
        ((tmp_path / "none.json",), "No such file"),
    ]:
        assert said in trainer("script", "--scenario", *words, code=2)
    assert "goes with --scenario" in trainer("script", "--at", "3", code=2)
