import pytest

from profiles.match import HumanSetup, MatchSetup
from sim.codes import AWAY, HOME, TICKS_PER_S, Call, EventKind, Foot, Request
from sim.game import Game
from sim.inputs import EngineInput
from sim.skills.kicking import plan_kick, strike
from sim.state import Duty, Kick
from tests.rigs.pitch import Situation, first


def far_from_the_ball():
    s = Situation(human=True, outrider=True)
    s.put(HOME, 8, -45.0, 25.0)
    s.give_ball(s.put(AWAY, 5, 40.0, -20.0))
    return s


@pytest.mark.parametrize(
    ("effort_pct", "speed_mps"), [(0, 0), (25, 1), (50, 2), (75, 4), (100, 5.5), (120, 6)]
)
def test_steering_he_runs_at_the_pace_his_power_gives(effort_pct, speed_mps):
    s = far_from_the_ball()
    s.play(4, move_x=100, effort_pct=effort_pct)
    assert s.human.speed_mps == pytest.approx(speed_mps, abs=0.02)
    assert s.human.burst == 100


def test_above_120_percent_he_sprints_and_the_tank_pays():
    s = far_from_the_ball()
    s.play(3, move_x=100, effort_pct=125)
    assert s.human.speed_mps > 7
    assert s.human.burst == pytest.approx(40, abs=1)


def test_only_watts_he_does_not_need_fill_the_tank():
    gained = {}
    for push in (100, 36):  # at FTP: all of his pace, or the 2 m/s that half of it buys
        s = far_from_the_ball()
        s.play(3, move_x=push, effort_pct=100)
        s.human.burst = 0.0
        s.play(4, move_x=push, effort_pct=100)
        gained[push] = s.human.burst
    assert gained == pytest.approx({100: 0, 36: 10}, abs=0.3)


@pytest.mark.parametrize("game_format", ["8v8", "11v11"])
def test_more_watts_show_on_the_pitch_and_bring_more_of_the_ball(game_format):
    def ride(effort_pct):
        metres = receptions = jobs = 0
        for seed in range(4):
            game = Game(MatchSetup(seed=seed, format=game_format, human=HumanSetup(outrider=True)))
            you = game.state.players[game.state.human.player]
            while not game.finished:
                events = game.step(EngineInput(effort_pct=effort_pct), TICKS_PER_S)
                receptions += sum(e.kind == EventKind.RECEPTION and e.player == you.id for e in events)
                metres += you.speed_mps
                jobs += you.duty in (Duty.PRESS, Duty.CHASE_BACK, Duty.RUN_IN_BEHIND)
        return metres, receptions, jobs

    metres, receptions, jobs = zip(*map(ride, (0, 50, 75, 105)), strict=True)
    assert metres[0] < 0.1 * metres[1] < metres[1] < 0.8 * metres[2] < metres[2] < 0.85 * metres[3]
    assert receptions[0] < receptions[1] < 0.85 * receptions[3]
    assert jobs[1] < 0.1 * jobs[2] < jobs[2] < jobs[3]


def on_the_ball():
    s = Situation(human=True, outrider=True)
    s.give_ball(s.put(HOME, 8, -10.0, 0.0))
    return s, s.put(HOME, 11, -8.0, 16.0), s.put(HOME, 7, -8.0, -16.0)


@pytest.mark.parametrize("gaze_deg", [88, -88])
def test_one_thumb_passes_where_he_looks(gaze_deg):
    s, left, right = on_the_ball()
    played = first(s.play(0.8, request=Request.PASS, gaze_deg=gaze_deg, effort_pct=70), EventKind.PASS)
    assert played.other == (left if gaze_deg > 0 else right).id


def test_the_ai_waits_for_the_riders_choice_and_then_plays_it():
    s, _, _ = on_the_ball()
    assert 2.2 < first(s.play(15, effort_pct=50), EventKind.PASS).tick / TICKS_PER_S < 10


def test_the_play_calls_for_an_effort_even_from_a_rider_who_has_stopped():
    s = Situation(human=True, outrider=True)
    s.put(HOME, 8, -6.0, 0.0)
    s.give_ball(s.put(AWAY, 6, 0.0, 0.0))
    s.play(0.1, effort_pct=0)
    assert s.game.snapshot().call == Call.PRESS


@pytest.mark.parametrize(("foot", "ahead", "other"), [("right", Foot.RIGHT, -1), ("left", Foot.LEFT, 1)])
def test_he_kicks_with_his_better_foot_unless_the_angle_forbids(foot, ahead, other):
    feet = []
    for y in (0.0, 12.0 * other):
        s = Situation(human=True, foot=foot)
        s.give_ball(s.put(HOME, 8, 0.0, 0.0))
        plan_kick(s.human.plan, Kick.GROUND_PASS, 12.0, y, 0.0, 1.2)
        strike(s.m, s.human)
        feet.append(s.m.events[0].foot)
    assert feet[0] == ahead != feet[1]
