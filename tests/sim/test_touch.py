from math import cos, radians, sin

import pytest

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from sim.codes import AWAY, HOME, Behaviour, EventKind, Request
from sim.game import Game
from sim.inputs import EngineInput
from sim.pitch import room_around
from sim.state import Kick
from tests.rigs.pitch import Situation, first

OPEN = {"body_y": 100}


def waiting(s, team, number, x, y):
    p = s.put(team, number, x, y)
    p.part.behaviour = Behaviour.WAIT
    return p


def pass_coming(seed=1, marker=None, level="amateur", **choices):
    """From straight behind, to a man on the centre spot."""
    s = Situation(human=True, level=level, seed=seed, **choices)
    s.put(HOME, s.human.number, 0, 0)
    s.passer = waiting(s, HOME, 6, -12, 0)
    if marker:
        waiting(s, AWAY, 4, *marker)
    s.send_ball(s.passer, -4, 0, 8, 0, kick=Kick.GROUND_PASS)
    s.m.ball.receiver, s.human.part.behaviour = s.human.id, Behaviour.ATTACK_BALL
    return s


def lost(marker, level="amateur", **inputs):
    plays = (pass_coming(seed, marker, level).play(1.0, **inputs) for seed in range(40))
    return sum(first(events, EventKind.TACKLE) is not None for events in plays) / 40


@pytest.mark.parametrize("outrider", [False, True])
def test_opening_the_body_as_the_ball_comes_turns_him_up_the_pitch(outrider):
    s = pass_coming(outrider=outrider)
    events = s.play(0.1, effort_pct=100, **OPEN) + s.play(1.2, effort_pct=100)
    assert first(events, EventKind.TURN)
    assert s.human.x > 1


@pytest.mark.parametrize("outrider", [False, True])
def test_a_grip_held_all_along_turns_nobody_and_nor_does_the_ai(outrider):
    s = pass_coming(outrider=outrider)
    s.m.human.is_side_on = True
    events = s.play(1.0, effort_pct=100, **OPEN)
    assert first(events, EventKind.RECEPTION)
    assert not first(events, EventKind.TURN)


def test_standing_side_on_costs_pace():
    def run_m(**body):
        s = Situation(human=True)
        s.put(HOME, s.human.number, 0, 0)
        s.give_ball(waiting(s, HOME, 6, -12, 0))
        s.play(3, move_x=100, **body)
        return s.human.x

    assert run_m(**OPEN) < 0.75 * run_m()


def test_turning_into_a_tight_marker_mostly_loses_it_and_less_often_for_a_beginner():
    assert lost((1.5, 1), **OPEN) > 0.65
    assert 0.35 < lost((1.5, 1), "recreational", **OPEN) < lost((1.5, 1), "pro", **OPEN)
    assert lost((7, 1), **OPEN) == lost((1.5, 1)) == 0


def test_a_touch_to_the_other_shoulder_gets_away():
    def kept(move_y):
        games = [pass_coming(seed, (0.8, 1.5)) for seed in range(30)]
        for s in games:
            s.play(0.4)
            s.play(0.6, move_x=40, move_y=move_y)
        return sum(s.m.ball.owner == s.human.id for s in games)

    assert kept(90) < 10 < 20 < kept(-90)


def test_pass_pressed_with_the_eyes_on_the_ball_sets_it_back_wherever_they_go_next():
    s = pass_coming(seed=2, marker=(1.5, 1))
    events = s.play(0.1, request=Request.PASS, gaze_deg=180) + s.play(1.0, gaze_deg=60)
    assert first(events, EventKind.PASS).other == s.passer.id
    assert not first(events, EventKind.TURN)


@pytest.mark.parametrize(("level", "help_deg"), [("recreational", 25), ("pro", 10)])
def test_help_finds_the_man_nearest_the_line_however_marked_and_only_within_its_angle(level, help_deg):
    def receiver(aim_deg):
        s = Situation(human=True, level=level)
        s.put(HOME, s.human.number, 0, 0)
        numbers = {waiting(s, HOME, 9, 15, 0).id: 9, waiting(s, HOME, 11, 15, 4).id: 11}
        waiting(s, AWAY, 4, 8, 0)
        s.give_ball(s.human)
        aim = {"move_x": round(100 * cos(radians(aim_deg))), "move_y": round(100 * sin(radians(aim_deg)))}
        return numbers.get(first(s.play(0.6, request=Request.PASS, **aim), EventKind.PASS).other)

    assert [receiver(aim_deg) for aim_deg in (14, 5, 2 - help_deg, -2 - help_deg)] == [11, 9, 9, None]


def test_in_a_match_his_marker_is_about_as_often_tight_as_far_off():
    team, rooms_m = TeamSetup(level="amateur"), []
    game = Game(
        MatchSetup(seed=3, format="8v8", minutes=40, home=team, away=team, human=HumanSetup(outrider=True))
    )
    you = game.state.players[game.state.human.player]
    while not game.finished:
        events = game.step(EngineInput(effort_pct=90), 6)
        if any(event.kind == EventKind.RECEPTION and event.player == you.id for event in events):
            rooms_m.append(room_around(game.state, you))
    assert 0.3 < sum(room_m < 3 for room_m in rooms_m) / len(rooms_m) < 0.65
    assert 0.25 < sum(room_m > 5 for room_m in rooms_m) / len(rooms_m) < 0.65
