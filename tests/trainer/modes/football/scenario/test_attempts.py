from math import degrees, dist

import pytest

from sim.codes import AWAY, HOME, KICKS, TICKS_PER_S, EventKind, Phase
from sim.game import Game
from sim.inputs import EngineInput, logged_inputs
from sim.rules.restarts import award
from sim.skills.carrying import take_ball
from tests.rigs.scenarios import attempts, scenario, to_the_verdict, to_the_whistle

pytestmark = pytest.mark.engine

THEIRS = {"held_by": "away:4"}
A_STEP = EngineInput(move_x=20)


def places(run):
    snapshot = run.snapshot()
    return [(each.x, each.y) for each in (*snapshot.players, snapshot.ball)]


def first_kick(run):
    _, events = to_the_verdict(run)
    return next(event for event in events if event.kind in KICKS)


def test_until_the_whistle_only_your_head_moves_and_then_everyone_goes_on_as_they_were():
    you = {"number": 8, "at_m": [-10, 0], "velocity_mps": [0, 4], "facing_deg": 135}
    run = attempts(scenario(home=[you], ball={"at_m": [-20, 0], "velocity_mps": [9, 0]}))
    before = places(run)
    assert run.step(EngineInput(move_x=100, gaze_deg=-40), 300) == []
    seen = run.snapshot().players[run.ids["home:8"]]
    assert (places(run), seen.x, seen.vy, seen.number) == (before, -10, 0, 8)
    assert (round(degrees(seen.facing_rad)), round(degrees(seen.gaze_rad))) == (135, -40)
    now = to_the_whistle(run).snapshot()
    assert (places(run), now.players[now.human].vy, now.ball.vx) == (before, 4, 9)


def test_each_attempt_starts_from_the_same_places_with_new_luck_and_the_log_replays_them_all():
    run, starts, ends = attempts(scenario(seconds=5)), [], []
    for number in range(3):
        starts.append(places(to_the_whistle(run)))
        to_the_verdict(run, EngineInput(move_y=30 * number))
        ends.append(tuple(places(run)[0:4]))
    assert (starts[0], len(set(ends))) == (starts[2], 3)
    again = attempts(scenario(seconds=5))
    for inputs in logged_inputs(run.input_log):
        again.step(inputs)
    assert (again.state_hash, again.reps) == (run.state_hash, run.reps)


def test_the_drawn_pass_is_played_to_feet_into_space_or_in_the_air_in_every_attempt():
    run = attempts(scenario(seconds=5))
    for _ in range(2):
        kick = first_kick(to_the_whistle(run))
        assert (kick.player, kick.other) == (run.ids["home:6"], run.ids["home:8"])
    run = attempts(scenario(ball={"held_by": "home:6", "pass_to_m": [-40, 15], "lofted": True}))
    while not (kicks := [event for event in run.step() if event.kind in KICKS]):
        pass
    assert (kicks[0].other, run.state.ball.flight.vz > 2) == (run.ids["home:2"], True)


def test_a_drawn_run_is_made_and_a_holder_carries_the_ball_before_his_pass():
    home = [
        {"number": 2, "at_m": [-40, 25], "run_to_m": [-45, 10]},
        {"number": 6, "at_m": [-22, 0], "run_to_m": [-22, -12]},
    ]
    run = to_the_whistle(attempts(scenario(home=home)))
    runner, nearest_m = run.state.players[run.ids["home:2"]], 99
    while not (kicks := [event for event in run.step() if event.kind in KICKS]):
        pass
    for _ in range(2 * TICKS_PER_S):
        run.step()
        nearest_m = min(nearest_m, dist((runner.x, runner.y), (-45, 10)))
    assert nearest_m < 1.5
    assert dist((kicks[0].x, kicks[0].y), (-22, -12)) < 4


@pytest.mark.parametrize("offside", [True, False])
def test_offside_is_the_scenarios_own(offside):
    assert attempts(scenario(offside=offside)).state.laws.offside is offside


def test_one_against_one_is_played_between_added_keepers():
    alone = {
        "home": {"players": [{"number": 1, "at_m": [20, 0]}]},
        "you": "home:1",
        "ball": {"held_by": "home:1"},
    }
    played = type(scenario()).model_validate(
        scenario(away=[{"number": 4, "at_m": [30, 0]}]).model_dump() | alone
    )
    run = attempts(played)
    assert [player.number for player in run.snapshot().players] == [2, 1, 1, 4]
    assert to_the_verdict(run, EngineInput(autopilot=True))[0].reason


def test_a_copy_for_play_outs_is_a_plain_game():
    assert type(to_the_whistle(attempts(scenario())).copy()) is Game


def roll_in(run, end):
    m = run.state
    m.ball.owner, m.ball.last_touch = -1, run.ids["home:8"]
    m.ball.flight.x, m.ball.flight.y, m.ball.flight.vx = end * 52.4, 3.0, end * 20.0


def give_to(who):
    def give(run):
        player = run.state.players[run.ids[who]]
        run.state.ball.flight.x, run.state.ball.flight.y = player.x, player.y
        take_ball(run.state, player)

    return give


def stop_for(phase, team):
    return lambda run: award(run.state, phase, team, 0.0, 34.0)


@pytest.mark.parametrize(
    ("ball", "happens", "success", "reason"),
    [
        ({"held_by": "home:8"}, lambda run: roll_in(run, 1), True, "you scored"),
        (THEIRS, lambda run: roll_in(run, -1), False, "they scored"),
        ({"held_by": "home:8"}, stop_for(Phase.CORNER, HOME), True, "your team won a corner"),
        (
            {"held_by": "home:8"},
            stop_for(Phase.THROW_IN, AWAY),
            False,
            "the ball went out for their throw-in",
        ),
        (THEIRS, stop_for(Phase.THROW_IN, AWAY), True, "your team stopped them, for a throw-in"),
        (THEIRS, stop_for(Phase.PENALTY, AWAY), False, "a penalty to them"),
    ],
)
def test_a_goal_or_a_dead_ball_ends_an_attempt(ball, happens, success, reason):
    run = to_the_whistle(attempts(scenario(ball=ball)))
    happens(run)
    assert to_the_verdict(run, A_STEP)[0] == (success, reason)
    assert run.reps[0].end_tick - run.reps[0].start_tick < 10


@pytest.mark.parametrize(
    ("first", "then", "seconds", "success", "reason"),
    [
        ("home:8", "home:8", 10, True, "your team kept the ball"),
        ("home:8", "away:4", 4, False, "you lost the ball"),
        ("home:6", "away:4", 4, False, "a team-mate lost the ball"),
        ("away:4", "away:4", 10, True, "your team kept them from a shot"),
        ("away:4", "home:6", 10, True, "a team-mate won the ball; then your team kept the ball"),
    ],
)
def test_a_ball_lost_for_good_or_the_time_limit_ends_it_and_a_ball_won_does_not(
    first, then, seconds, success, reason
):
    run = to_the_whistle(attempts(scenario(ball={"held_by": first}, seconds=10)))
    still = run.copy().state
    while not run.reps:  # the ball stays where it is put, whatever the AI would do
        still.tick = run.state.tick
        run.restage(still)
        give_to(first if run.play.elapsed_s < 1 else then)(run)
        assert not [event for event in run.step(A_STEP, 3) if event.kind == EventKind.SHOT]
    (rep,) = run.reps
    assert (rep.verdict, round((rep.end_tick - rep.start_tick) / TICKS_PER_S)) == ((success, reason), seconds)


@pytest.mark.parametrize("legs", ["stick", "pedals"])
def test_touching_nothing_wins_nothing(legs):
    run = attempts(None, legs=legs)
    verdicts = [to_the_verdict(run, EngineInput(effort_pct=120))[0] for _ in range(20)]
    assert not any(verdict.success for verdict in verdicts)


def test_a_foul_drawn_by_standing_on_the_ball_is_no_win():
    run = to_the_whistle(attempts(scenario(ball={"held_by": "home:8"})))
    run.step(A_STEP, 3)
    run.step(ticks=3 * TICKS_PER_S)
    stop_for(Phase.FREE_KICK, HOME)(run)
    assert to_the_verdict(run)[0] == (False, "you stood on the ball until you were fouled")
