"""The harness's own instruments, on play whose answers are known."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from profiles.match import MatchSetup
from sim.codes import AWAY, HOME, EventKind, Phase
from sim.game import Game
from tests.rigs.pitch import Situation
from trainer.realism.harness.defending import measure_defending
from trainer.realism.harness.geometry import hull_areas
from trainer.realism.harness.invariants import check_soundness
from trainer.realism.harness.measures import MEASURES
from trainer.realism.harness.movement import measure_movement
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S, Clip
from trainer.realism.tracking.from_sim import Stretch, tracked_stretches
from trainer.realism.tracking.touches import touches


def test_hull_area_ignores_men_inside_and_along_an_edge():
    square = [(0, 0), (10, 0), (10, 10), (0, 10), (5, 0), (4, 6)]
    assert hull_areas(np.array([square, square[::-1]], dtype=float)).tolist() == [100, 100]


def test_two_boxes_of_players_jogging_side_by_side():
    box = np.array([(-40, 0), (0, 0), (30, 0), (30, 20), (0, 20)], dtype=float)
    drift = np.arange(100)[:, None, None] * FRAME_S * np.array([3.0, 0.0])
    players = np.concatenate([box, box + (0, 4)]) + drift  # noqa: RUF005
    clip = Clip(("gk", "1", "2", "3", "4") * 2, np.repeat([0, 1], 5), players, players[:, 1] + (0.5, 0))
    tally = Measurements()
    measure_movement(clip, touches(clip), 0, tally)
    expected = {"speed_median": 3, "jog": 100, "walk": 0, "depth": 30, "width": 20, "hull_with_ball": 600}
    expected |= {"nearest_opponent": 4, "clumping": 0, "ball_speed": 3, "completed_passes": 0}
    assert {name: MEASURES[name].of(tally) for name in expected} == pytest.approx(expected, abs=0.011)


@pytest.mark.parametrize(("defender_x", "beaten", "breakaways"), [(3.0, 0, 0), (-3.0, 100, 1)])
def test_beaten_pressing_and_breakaways(defender_x, beaten, breakaways):
    s = Situation()
    for p in s.m.players[12:22]:
        s.put(AWAY, p.number, -40.0, 2.0 * p.number)
    s.put(AWAY, 5, defender_x, 0.0)
    s.give_ball(s.put(HOME, 9, 0.0, 0.0))
    tally = Measurements()
    measure_defending(Stretch(s.game.states_from([s.game.state_bytes] * 12), []), tally)
    assert (MEASURES["beaten_pressing"].of(tally), tally.totals["breakaway"]) == (beaten, breakaways)


@cache
def filmed():
    return list(tracked_stretches(Game(MatchSetup(seed=3, minutes=20))))


def faults(before, stretch):
    tally = Measurements()
    check_soundness(before, stretch, tally)
    return set(tally.totals)


def tampered(stretch, change):
    states = np.frombuffer(bytearray(stretch.states.tobytes()), dtype=stretch.states.dtype)
    change(states)
    return Stretch(states, stretch.events)


@pytest.mark.parametrize(
    ("fault", "change"),
    [
        ("not a number", lambda states: states["players"]["x"][20:21].fill(np.nan)),
        ("teleport", lambda states: states["players"]["y"][20:, 4].fill(30)),
        ("stuck", lambda states: states["ball"]["touch_tick"].fill(-2000)),
        ("law broken", lambda states: states["ball"]["in_hands"].fill(True)),
    ],
)
def test_the_second_referee_sees_faults(fault, change):
    dead, play = filmed()[:2]
    assert faults(dead, play) == set()
    assert fault in faults(dead, tampered(play, change))


def test_the_second_referee_sees_encroachment():
    dead, play = filmed()[:2]
    assert dead.states["phase"][-1] == Phase.KICK_OFF
    assert "law broken" in faults(tampered(dead, lambda states: states["players"]["x"][-1:, 3].fill(1)), play)


def test_the_second_referee_sees_a_wrong_offside_either_way():
    def relabelled(stretch, old, new):
        index = max(i for i, event in enumerate(stretch.events) if event.kind == old)
        return replace(stretch, events=[*stretch.events[:index], stretch.events[index]._replace(kind=new)])

    s = Situation()
    for p in s.m.players[12:22]:
        s.put(AWAY, p.number, 10.0, -12.0 - p.number)
    passer, striker = s.put(HOME, 8, 0.0, 0.0), s.put(HOME, 9, 14.0, 5.0)
    played = next(event for event in filmed()[1].events if event.kind == EventKind.PASS)
    events = [played._replace(tick=0, team=HOME, player=passer.id, x=0.0)]
    events.append(events[0]._replace(kind=EventKind.OFFSIDE, player=striker.id))
    offside = Stretch(s.game.states_from([s.game.state_bytes]), events)
    assert faults(None, offside) == set()
    assert faults(None, relabelled(offside, EventKind.OFFSIDE, EventKind.RECEPTION)) == {"law broken"}
    striker.x = 6.0
    assert faults(None, Stretch(s.game.states_from([s.game.state_bytes]), events)) == {"law broken"}
