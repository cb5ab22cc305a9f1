"""The measures of shape, places and incidents, on play whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest

from sim.codes import AWAY, HOME, EventKind, Foot, Phase
from sim.view import Event
from tests.rigs.pitch import Situation
from trainer.realism.harness.incidents import measure_incidents
from trainer.realism.harness.measures import MEASURES
from trainer.realism.harness.positions import measure_positions
from trainer.realism.harness.shape import window_figures
from trainer.realism.harness.tally import Measurements
from trainer.realism.tracking.clip import FRAME_S, Clip
from trainer.realism.tracking.from_sim import Stretch
from trainer.realism.tracking.touches import touches

ATTACK = [(-30, 0), (0, 10), (0, -10), (18, 10), (18, -10)]
DEFENCE = [(45, 0), (20, 9), (20, -3), (24, 9), (24, -3)]


def jogging_across():
    """Fifteen seconds in which everyone drifts sideways, and the first outfield attacker keeps the ball."""
    drift = np.arange(75)[:, None, None] * FRAME_S * np.array([0.0, 1.0])
    players = np.array(ATTACK + DEFENCE, dtype=float) + drift
    return Clip(("gk", "1", "2", "3", "4") * 2, np.repeat([0, 1], 5), players, players[:, 1] + (0.5, 0))


def figures_of(clip):
    return window_figures(clip, touches(clip), 105.0)


def test_two_boxes_of_players_drifting_across_the_pitch():
    expected = {"front_man_short": 6, "line_spread": 2, "centres_apart": np.hypot(13, 3), "moves_with_man": 1}
    expected |= {"ahead_of_ball": 2, "goal_side": 4, "keeper_off_line": 7.5, "keeper_behind_attack": 30}
    expected |= {"attack_hull": 360, "defence_width": 12, "defence_spacing": 4, "mean_speed": 1}
    figures = figures_of(jogging_across())
    assert len(figures["mean_speed"]) == 2
    assert {name: figures[name].mean() for name in expected} == pytest.approx(expected, rel=0.01)


def test_shape_is_the_same_whichever_side_attacks():
    clip = jogging_across()
    swapped = replace(clip, teams=1 - clip.teams, players=-clip.players, ball=-clip.ball)
    for name, values in figures_of(clip).items():
        assert figures_of(swapped)[name] == pytest.approx(values), name


def held_still(s, events=()):
    return Stretch(s.game.states_from([s.game.state_bytes] * 5), list(events))


@pytest.mark.parametrize(
    ("ball_x", "defender_x", "forwards_x", "behind_keeper", "goal_hanging"),
    [(0, -30, 20, 0, 0), (0, -45, 20, 100, 0), (-30, -45, -10, 0, 0), (0, -30, 26, 0, 100)],
)
def test_a_man_behind_his_keeper_and_goal_hangers(
    ball_x, defender_x, forwards_x, behind_keeper, goal_hanging
):
    s = Situation()
    for p in s.m.players[: s.m.player_count]:
        s.put(p.team, p.number, ball_x - 2.0 * p.direction, p.number)
    for team, number, x in ((HOME, 1, -40), (AWAY, 1, 50), (HOME, 5, defender_x), (HOME, 9, forwards_x)):
        s.put(team, number, x, 0.0)
    s.put(HOME, 11, forwards_x, 5.0)
    s.give_ball(s.put(HOME, 8, ball_x, 0.0))
    tally = Measurements()
    measure_positions(held_still(s), tally)
    assert [MEASURES[name].of(tally) for name in ("behind_keeper", "goal_hanging")] == [
        behind_keeper,
        goal_hanging,
    ]


def test_a_carry_a_cross_and_a_header_are_each_counted():
    s = Situation()
    winger, striker = s.put(HOME, 11, 45.0, 28.0), s.put(HOME, 9, 44.5, 6.0)
    winger.plan.x, winger.plan.y = striker.x, striker.y
    blank = Event._make([None] * len(Event._fields))._replace(tick=0, team=HOME, foot=Foot.LEFT)
    events = [
        blank._replace(kind=EventKind.RECEPTION, player=winger.id, x=30.0, y=28.0),
        blank._replace(kind=EventKind.PASS, player=winger.id, x=winger.x, y=winger.y),
        blank._replace(kind=EventKind.SHOT, player=striker.id, x=striker.x, y=striker.y, foot=Foot.NONE),
        blank._replace(kind=EventKind.GOAL, x=52.5, y=0.0),
    ]
    tally = Measurements()
    measure_incidents(held_still(s, events), Phase.PLAY, tally)
    assert [tally.totals[name] for name in ("long carry", "cross", "open shot")] == [1, 1, 1]
    expected = {"shot_distance": 10, "shots_in_box": 100, "shots_headed": 100, "shots_blocked": 0}
    assert {name: MEASURES[name].of(tally) for name in expected} == pytest.approx(expected, abs=0.1)
