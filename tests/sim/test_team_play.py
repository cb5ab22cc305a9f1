"""Shape, crosses, restarts and the day's traits, each in a situation set up for it."""

import numpy as np
import pytest

from profiles.match import MatchSetup
from profiles.names import FormatName
from sim.codes import AWAY, HOME, TICKS_PER_S, EventKind, Phase, Role
from sim.game import Game
from sim.rules.restarts import award
from sim.state import Kick
from sim.tactics.crossing import consider_cross
from sim.tactics.passing import NO_OPTION
from sim.tactics.shape import formation_spot, settle_shapes
from tests.rigs.pitch import Situation, first

pytestmark = pytest.mark.engine

every_format = pytest.mark.parametrize("game_format", list(FormatName))


def men(m, team):
    return m.players[m.teams[team].keeper + 1 : m.teams[team].end]


def in_shape(game_format, x, y):
    """Home has the ball there, and both teams stand where their shapes have them."""
    s = Situation(game_format)
    s.m.possession, s.m.next_x, s.m.next_y = HOME, x, y
    for _ in range(12):
        settle_shapes(s.m)
        for p in (*men(s.m, HOME), *men(s.m, AWAY)):
            up, left = formation_spot(s.m, p)
            s.put(p.team, p.number, up * p.direction, left * p.direction)
    return s


@every_format
def test_the_block_shifts_to_the_ball_and_drops_with_it(game_format):
    def centre(x, y):
        return np.mean([(p.x, p.y) for p in men(in_shape(game_format, x, y).m, AWAY)], axis=0)

    assert centre(0, 15)[1] > 3.5
    assert centre(0, -15)[1] < -3.5
    assert centre(15, 0)[0] > centre(0, 0)[0] + 4


@every_format
def test_the_teams_interlock_and_the_back_line_is_flat(game_format):
    m = in_shape(game_format, 0, 0).m
    attack, defence = (np.array([p.x for p in men(m, team)]) for team in (HOME, AWAY))
    assert 0 < defence.mean() - attack.mean() < 8
    assert attack.max() > defence.max() - 2
    assert np.ptp([p.x for p in men(m, AWAY) if p.is_in_line]) < 4


@pytest.mark.parametrize(
    ("winger", "striker", "crosses"),
    [
        ((44, 28), (41, 2), True),
        ((44, 5), (41, 2), False),
        ((0, 28), (41, 2), False),
        ((44, 28), (5, 2), False),
    ],
)
def test_a_cross_needs_a_man_out_wide_and_another_arriving(winger, striker, crosses):
    s = Situation()
    s.put(AWAY, 5, 47.0, -8.0)
    p, target = s.put(HOME, 11, *winger), s.put(HOME, 9, *striker)
    s.give_ball(p)
    settle_shapes(s.m)
    p.plan.value = NO_OPTION
    consider_cross(s.m, p)
    assert (p.plan.kick == Kick.LOFTED_PASS) == crosses
    if crosses:
        assert p.plan.receiver == target.id
        assert target.x < p.plan.x < 52.5 - 5


def corners(count):
    for seed in range(count):
        game = Game(MatchSetup(seed=seed))
        game.step(ticks=8 * TICKS_PER_S)
        award(game.state, Phase.CORNER, HOME, 52.0, 33.5)
        while game.state.phase == Phase.CORNER:
            game.step(ticks=6)
        yield game.state


def test_some_corners_are_short_and_the_centre_backs_are_up_for_the_rest():
    taken = [
        (m.ball.kick, [p.x > 36 for p in men(m, HOME) if p.role == Role.CENTRE_BACK]) for m in corners(40)
    ]
    assert 2 <= sum(kick == Kick.GROUND_PASS for kick, _ in taken) <= 12
    assert np.mean([up for kick, up in taken if kick == Kick.LOFTED_PASS]) > 0.9


@every_format
def test_kick_offs_differ(game_format):
    received = (
        first(Game(MatchSetup(seed=seed, format=game_format)).step(ticks=600), EventKind.RECEPTION)
        for seed in range(20)
    )
    assert np.ptp([np.hypot(event.x, event.y) for event in received]) > 3


def test_each_game_draws_its_own_teams_and_players():
    def drawn(seed):
        m = Game(MatchSetup(seed=seed)).state
        return [team.traits.line_m for team in m.teams] + [p.work_rate for p in men(m, HOME)]

    assert drawn(1) == drawn(1)
    assert len({*drawn(1), *drawn(2)}) == 24


def test_at_a_corner_someone_stays_goal_side_of_the_man_left_up():
    for m in corners(10):
        assert min(p.x for p in men(m, HOME)) < min(p.x for p in men(m, AWAY))
