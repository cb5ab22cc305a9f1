from math import hypot

import pytest

from sim.codes import AWAY, HOME, Action, EventKind, Order
from sim.inputs import EngineInput
from sim.rollouts import Futures
from tests.rigs.pitch import Situation, first
from tests.rigs.quiz import situations_game
from tests.rigs.replaying import replayed_hash

AUTOPILOT = EngineInput(autopilot=True)


def on_the_ball(x=0.0):
    pitch = Situation(human=True)
    pitch.put(HOME, pitch.human.number, x, 0)
    pitch.give_ball(pitch.human)
    return pitch


def order(pitch, what, seconds, to=-1):
    return pitch.play(1 / 60, autopilot=True, order=what, order_to=to) + pitch.play(seconds, autopilot=True)


def test_on_autopilot_he_runs_passes_and_looks_about_whatever_the_sticks_say():
    game, pushed = situations_game(1), situations_game(1)
    you, events, glances = game.state.players[game.state.human.player], [], 0
    for _ in range(600):
        events += game.step(AUTOPILOT, 12)
        glances += you.scan_until > game.state.tick
    pushed.step(AUTOPILOT._replace(move_x=100, sprint=True, gaze_deg=90, effort_pct=200), 7200)
    assert sum(e.kind == EventKind.PASS and e.player == you.id for e in events) >= 2
    assert glances > 20
    assert pushed.snapshot() == game.snapshot()


@pytest.mark.parametrize("what", [Order.PASS, Order.LOFT, Order.THROUGH])
def test_a_pass_goes_to_the_man_named(what):
    pitch = on_the_ball()
    pitch.put(HOME, 9, 10, 0)
    mate = pitch.put(HOME, 7, 2, -20)
    assert first(order(pitch, what, 0.8, mate.id), EventKind.PASS).other == mate.id
    assert (pitch.m.ball.flight.z > 1) == (what == Order.LOFT)
    assert (pitch.human.plan.x > 8) == (what == Order.THROUGH)


@pytest.mark.parametrize(
    ("what", "kind"), [(Order.SHOOT, EventKind.SHOT), (Order.CLEAR, EventKind.CLEARANCE)]
)
def test_he_shoots_or_clears_from_where_the_ai_would_not(what, kind):
    pitch = on_the_ball(15)
    assert first(order(pitch, what, 1), kind).player == pitch.human.id


def test_he_drives_at_goal_and_then_the_ai_has_him_again():
    pitch = on_the_ball()
    pitch.put(HOME, 9, 35, 5)
    assert first(order(pitch, Order.DRIVE, 1.9), EventKind.PASS) is None
    assert pitch.human.x > 6
    assert first(pitch.play(2, autopilot=True), EventKind.PASS).player == pitch.human.id


def test_with_a_man_on_him_he_shields_it():
    holding = on_the_ball()
    holding.put(AWAY, 4, 2.5, 0)
    order(holding, Order.HOLD, 0.7)
    assert holding.human.action == Action.SHIELD
    assert hypot(holding.human.x, holding.human.y) < 1.5


@pytest.mark.parametrize("to", [-1, 15, 127, -128])
def test_a_pass_to_no_team_mate_is_left_to_the_ai(to):
    told, left = on_the_ball(), on_the_ball()
    assert order(told, Order.PASS, 2, to) == order(left, Order.NONE, 2)


def test_each_future_is_the_game_that_its_seed_gives_and_the_game_is_untouched():
    game = situations_game(2)
    game.step(AUTOPILOT, 600)
    before, futures, alone = game.state_hash, Futures(game, [5, 6]), game.copy()
    alone.state.random_state = 6
    for _ in range(10):
        futures.step(AUTOPILOT, 30)
    alone.step(AUTOPILOT, 300)
    assert futures.states["ball"]["flight"]["x"][1] == alone.state.ball.flight.x
    assert futures.states["ball"]["flight"]["x"][0] != alone.state.ball.flight.x
    assert game.state_hash == before == replayed_hash(game.setup, game.input_log)
