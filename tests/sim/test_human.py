from math import cos, pi, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from profiles.names import FormatName, LevelName, PositionName, TeamName
from sim.codes import AWAY, HOME, TICKS_PER_S, EventKind, Foot, Order, Request
from sim.game import Game
from sim.inputs import EngineInput
from sim.state import Kick
from tests.rigs.pitch import Situation, first


def alone_at_the_centre():
    s = Situation(human=True)
    s.put(HOME, 8, 0.0, 0.0)
    return s


def incoming_pass():
    """From his right: the ball rolls along +y to a man attacking +x."""
    s = alone_at_the_centre()
    s.send_ball(s.put(HOME, 2, 0.0, -16.0), 0.0, -14.0, 0.0, 12.0, kick=Kick.GROUND_PASS)
    s.m.ball.receiver = s.human.id
    return s


def test_the_stick_moves_him_and_at_rest_he_stands():
    s = alone_at_the_centre()
    s.give_ball(s.put(AWAY, 5, 40.0, -20.0))
    s.play(1)
    assert (s.human.x, s.human.y) == (0, 0)
    s.play(2, move_y=100)
    assert s.human.y > 6
    assert s.human.x == pytest.approx(0)


@pytest.mark.parametrize(("body_rad", "foot"), [(-0.3, Foot.LEFT), (-pi / 2 + 0.2, Foot.RIGHT)])
def test_opening_his_body_takes_the_ball_on_the_back_foot(body_rad, foot):
    s = incoming_pass()
    events = s.play(2, body_x=round(100 * cos(body_rad)), body_y=round(100 * sin(body_rad)))
    reception = first(events, EventKind.RECEPTION)
    assert (reception.player, reception.foot) == (s.human.id, foot)


def test_he_meets_his_own_pass_while_the_stick_pushes_his_first_touch():
    s = incoming_pass()
    reception = first(s.play(2.8, move_x=100), EventKind.RECEPTION)
    assert abs(reception.x) < 1
    assert s.m.ball.flight.x > 2.5


@pytest.mark.parametrize(
    ("aim", "number"), [({"move_y": 100}, 11), ({"move_y": -100}, 7), ({"gaze_deg": 175}, 6)], ids=str
)
def test_a_pass_goes_where_he_points_or_else_where_he_looks(aim, number):
    s = alone_at_the_centre()
    mates = {11: s.put(HOME, 11, 2.0, 15.0), 7: s.put(HOME, 7, 2.0, -15.0), 6: s.put(HOME, 6, -12.0, 0.0)}
    s.give_ball(s.human)
    assert first(s.play(0.8, request=Request.PASS, **aim), EventKind.PASS).other == mates[number].id


def test_a_press_just_before_the_ball_arrives_plays_it_first_time():
    s = incoming_pass()
    s.put(HOME, 9, 14.0, 0.0)
    while s.m.ball.flight.y < s.human.y - 3:
        s.play(0.05)
    events = s.play(0.05, request=Request.PASS) + s.play(1)
    assert first(events, EventKind.PASS).tick - first(events, EventKind.RECEPTION).tick < 0.4 * TICKS_PER_S


def test_he_can_shoot_and_score():
    goals = 0
    for seed in range(12):
        s = Situation(human=True, seed=seed)
        s.give_ball(s.put(HOME, 8, 43.0, 0.0))
        events = s.play(2, request=Request.SHOOT)
        assert first(events, EventKind.SHOT).player == s.human.id
        goals += first(events, EventKind.GOAL) is not None
    assert 3 <= goals < 12


def test_he_can_tackle():
    won = 0
    for seed in range(12):
        s = Situation(human=True, seed=seed)
        s.put(HOME, 8, -1.3, 0.0)
        s.give_ball(s.put(AWAY, 6, 0.0, 0.0))
        s.m.players[s.m.ball.owner].decide_tick = 60
        won += first(s.play(0.4, request=Request.TACKLE), EventKind.TACKLE) is not None
    assert 3 <= won < 12


axis = st.integers(-100, 100)
any_inputs = st.builds(
    EngineInput,
    axis,
    axis,
    axis,
    axis,
    st.integers(-180, 180),
    st.booleans(),
    st.sampled_from(Request),
    st.integers(-1, 900),
    st.booleans(),
    st.sampled_from(Order),
    st.integers(-128, 127),
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    seed=st.integers(0, 0xFFFF_FFFF),
    game_format=st.sampled_from(FormatName),
    level=st.sampled_from(LevelName),
    human=st.builds(HumanSetup, team=st.sampled_from(TeamName), position=st.sampled_from(PositionName)),
    moves=st.lists(st.tuples(any_inputs, st.integers(1, 400)), min_size=5, max_size=20),
)
def test_no_input_breaks_the_game(seed, game_format, level, human, moves):
    game = Game(MatchSetup(seed=seed, format=game_format, human=human, away=TeamSetup(level=level)))
    for inputs, ticks in moves:
        game.step(inputs, ticks)
        now = game.snapshot()
        for thing in (*now.players, now.ball):
            assert abs(thing.x) < now.length_m / 2 + 4
            assert abs(thing.y) < now.width_m / 2 + 4
        assert 0 <= now.players[now.human].burst <= 100


@pytest.mark.parametrize("game_format", ["8v8", "11v11"])
def test_standing_on_the_ball_at_the_back_does_not_freeze_the_match(game_format):
    game = Game(MatchSetup(seed=1, format=game_format, away=TeamSetup(style="direct"), human=HumanSetup()))
    while not game.finished:
        game.step(ticks=TICKS_PER_S)
        assert game.state.tick - game.state.ball.touch_tick < 45 * TICKS_PER_S


def test_only_the_sprint_button_spends_the_tank():
    s = alone_at_the_centre()
    s.send_ball(s.put(HOME, 2, 0.0, -16.0), 0.0, -14.0, 9.0, 9.0, kick=Kick.GROUND_PASS)
    s.m.ball.receiver = s.human.id
    s.play(2, effort_pct=0)
    assert (s.human.speed_mps > 4, s.human.burst) == (True, 100)


def test_sprinting_on_an_empty_tank_is_no_faster_than_running():
    speeds = []
    for sprint in (True, False):
        s = alone_at_the_centre()
        s.give_ball(s.put(AWAY, 5, 40.0, -20.0))
        s.human.burst = 0.0
        s.play(3, move_y=100, sprint=sprint, effort_pct=0)
        speeds.append(s.human.speed_mps)
    assert speeds[0] == pytest.approx(speeds[1], abs=0.01)


def test_flagged_offside_he_can_leave_the_ball():
    s = incoming_pass()
    s.human.offside = True
    assert first(s.play(2, move_x=-100), EventKind.OFFSIDE) is None


def test_a_ball_into_empty_space_is_still_a_pass():
    s = alone_at_the_centre()
    s.give_ball(s.human)
    played = first(s.play(0.6, move_x=100, request=Request.PASS), EventKind.PASS)
    assert (played.player, played.other) == (s.human.id, None)
