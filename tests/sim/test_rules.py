import pytest

from profiles.match import HumanSetup, MatchSetup
from sim.codes import AWAY, HOME, TICKS_PER_S, EventKind, Phase
from sim.game import Game
from sim.inputs import EngineInput
from sim.rules.restarts import award, award_indirect, call_foul
from sim.skills.kicking import plan_kick, strike
from sim.skills.saving import may_handle
from sim.state import Kick
from tests.rigs.pitch import Situation, first


@pytest.mark.parametrize(
    ("by", "ball", "kind", "awarded_to"),
    [
        (HOME, (10.0, 33.0, 0.0, 9.0), EventKind.THROW_IN, AWAY),
        (AWAY, (10.0, -33.0, 0.0, -9.0), EventKind.THROW_IN, HOME),
        (HOME, (51.0, 12.0, 12.0, 0.0), EventKind.GOAL_KICK, AWAY),
        (AWAY, (51.0, 12.0, 12.0, 0.0), EventKind.CORNER, HOME),
        (HOME, (52.0, 3.0, 20.0, 0.0), EventKind.GOAL, HOME),
        (AWAY, (52.0, 3.0, 20.0, 0.0), EventKind.GOAL, HOME),
        (AWAY, (-52.0, 3.0, -20.0, 0.0), EventKind.GOAL, AWAY),
        (HOME, (52.0, 3.0, 20.0, 0.0, 2.9), EventKind.GOAL_KICK, AWAY),
    ],
)
def test_the_ball_leaving_the_pitch(by, ball, kind, awarded_to):
    s = Situation()
    s.send_ball(s.put(by, 8, 0.0, 0.0), *ball)
    event = s.play(0.5)[0]
    assert (event.kind, event.team) == (kind, awarded_to)
    assert sum(s.game.snapshot().score) == (kind == EventKind.GOAL)


def test_the_post_keeps_it_out():
    s = Situation()
    s.send_ball(s.put(HOME, 9, 30.0, 0.0), 51.0, 3.66, 20.0, 0.0)
    assert s.play(0.4) == []
    assert s.m.ball.flight.vx < 0


def test_a_ball_at_rest_on_the_line_is_still_played():
    s = Situation()
    s.put(AWAY, 3, 5.0, 28.0)
    s.send_ball(s.put(HOME, 8, -20.0, 0.0), 0.0, 34.08, 0.0, 0.0)
    assert first(s.play(4), EventKind.RECOVERY).team == AWAY


def test_no_goal_comes_straight_from_an_indirect_free_kick():
    s = Situation()
    award_indirect(s.m, HOME, 40.0, 0.0)
    s.send_ball(s.put(HOME, 9, 40.0, 0.0), 52.0, 3.0, 20.0, 0.0)
    s.m.phase, s.m.ball.restart = Phase.PLAY, Phase.FREE_KICK
    assert s.play(0.2)[-1].kind == EventKind.GOAL_KICK


def pass_to_striker(game_format, striker_x, phase=Phase.PLAY, passer_x=2.0):
    s = Situation(game_format)
    for p in s.m.players[s.m.teams[AWAY].keeper + 1 : s.m.player_count]:
        s.put(AWAY, p.number, 10.0, -12.0 - p.number)
    passer, striker = s.put(HOME, 8, passer_x, 15.0), s.put(HOME, 9, striker_x, 20.0)
    s.give_ball(passer)
    plan_kick(passer.plan, Kick.GROUND_PASS, striker.x, striker.y, 0.0, 1.0)
    passer.plan.receiver, s.m.phase = striker.id, phase
    strike(s.m, passer)
    return [event.kind for event in s.play(1.6)][1]


def test_offside():
    assert pass_to_striker("11v11", 10.3) == EventKind.OFFSIDE
    assert pass_to_striker("11v11", 9.9) == EventKind.RECEPTION
    assert pass_to_striker("11v11", 14.0, passer_x=22.0) == EventKind.RECEPTION  # behind the ball
    assert pass_to_striker("11v11", 14.0, Phase.THROW_IN) == EventKind.RECEPTION
    assert pass_to_striker("8v8", 14.0) == EventKind.RECEPTION


@pytest.mark.parametrize(
    ("game_format", "kick", "called"),
    [("8v8", Kick.LOFTED_PASS, True), ("8v8", Kick.THROW, False), ("11v11", Kick.LOFTED_PASS, False)],
)
def test_the_8v8_keeper_may_not_kick_past_halfway(game_format, kick, called):
    s = Situation(game_format)
    s.send_ball(s.m.players[0], -2.0, 5.0, 12.0, 0.0, 3.0, kick)
    events = s.play(0.5)
    assert (first(events, EventKind.LONG_KICK) is not None) == called
    if called:
        assert (events[-1].kind, events[-1].team, events[-1].x) == (EventKind.FREE_KICK, AWAY, 0)


def test_the_keeper_handles_only_in_his_box_and_never_a_back_pass():
    s = Situation()
    keeper, mate, opponent = s.m.players[0], s.put(HOME, 5, -30.0, 0.0), s.put(AWAY, 9, -30.0, 5.0)
    s.send_ball(opponent, -48.0, 0.0, -5.0, 0.0)
    assert may_handle(s.m, keeper)
    s.send_ball(opponent, -34.0, 0.0, -5.0, 0.0)
    assert not may_handle(s.m, keeper)
    s.send_ball(mate, -48.0, 0.0, -5.0, 0.0, kick=Kick.GROUND_PASS)
    s.m.ball.receiver = keeper.id
    assert not may_handle(s.m, keeper)


@pytest.mark.parametrize(
    ("x", "phase", "spot_x"), [(40.0, Phase.PENALTY, 41.5), (30.0, Phase.FREE_KICK, 30.0)]
)
def test_a_foul_in_the_box_is_a_penalty(x, phase, spot_x):
    s = Situation()
    call_foul(s.m, s.put(AWAY, 5, x + 1, 3.0), s.put(HOME, 9, x, 3.0))
    assert (s.m.phase, s.m.restart.team, s.m.restart.x) == (phase, HOME, spot_x)
    kick = next(event for event in s.play(30) if event.kind in (EventKind.SHOT, EventKind.PASS))
    assert (kick.team, kick.x) == (HOME, pytest.approx(spot_x, abs=0.05))
    assert kick.kind == EventKind.SHOT or phase == Phase.FREE_KICK


@pytest.mark.parametrize("phase", [Phase.FREE_KICK, Phase.THROW_IN, Phase.KICK_OFF])
@pytest.mark.parametrize("team", [HOME, AWAY])
def test_a_human_who_stands_over_the_ball_cannot_hold_up_a_restart(phase, team):
    s = Situation(human=True)
    x, y = {Phase.FREE_KICK: (5.0, 5.0), Phase.THROW_IN: (5.0, 34.0), Phase.KICK_OFF: (0.0, 0.0)}[phase]
    s.put(HOME, 8, x + 0.5, y - 0.5)
    award(s.m, phase, team, x, y)
    while s.m.phase != Phase.PLAY:
        assert s.m.tick < 35 * TICKS_PER_S
        push = [max(-100, min(100, round(100 * gap))) for gap in (x - s.human.x, y - s.human.y)]
        s.game.step(EngineInput(*push, sprint=True), 3)
    least_m = 2.0 if phase == Phase.THROW_IN or team == HOME else 9.15
    assert abs(complex(s.human.x - x, s.human.y - y)) > least_m - 0.5


def test_two_halves_with_a_kick_off_each():
    game = Game(MatchSetup(seed=5, minutes=2, human=HumanSetup()))
    events = game.step(ticks=10_000)
    half_time = first(events, EventKind.HALF_TIME)
    second_kick_off = events[events.index(half_time) + 1]
    assert half_time.tick == pytest.approx(60 * TICKS_PER_S, abs=2 * TICKS_PER_S)
    assert (events[0].kind, second_kick_off.kind) == (EventKind.KICK_OFF, EventKind.KICK_OFF)
    assert events[0].team != second_kick_off.team
    assert events[-1].kind == EventKind.FULL_TIME
    assert game.finished
    assert game.step() == []


def test_a_keeper_who_catches_on_the_run_keeps_the_ball_in_his_box():
    s = Situation()
    keeper = s.put(HOME, 1, -36.4, 5.0)
    keeper.vx = 6.0
    s.send_ball(s.put(AWAY, 9, 0.0, 0.0), -36.1, 5.0, -5.0, 0.0, 1.5)
    for _ in range(60):
        s.game.step()
        assert s.m.ball.in_hands
        assert s.m.ball.flight.x <= -36
