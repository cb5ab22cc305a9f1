import random

import pytest

from profiles.match import MatchSetup
from sim.codes import AWAY, HOME, EventKind, Phase
from sim.game import Game
from sim.staging import Moment, Motion, TrackedPlayer, stage


def line_up(game_format="11v11"):
    """A kick-off's players, as a tracker would list them: in no order, with no roles."""
    setup = MatchSetup(seed=2, format=game_format)
    players = list(Game(setup).snapshot().players)
    random.Random(1).shuffle(players)
    tracked = [TrackedPlayer(p.team, p.number == 1, Motion(p.x, p.y, 1.5, -0.5), p.x, p.y) for p in players]
    return setup, players, tracked


@pytest.mark.parametrize("game_format", ["8v8", "11v11"])
def test_places_and_velocities_are_kept_and_roles_inferred(game_format):
    setup, truth, tracked = line_up(game_format)
    game, ids = stage(setup, Moment(tracked, Motion(3.0, 4.0), None))
    now = game.snapshot()
    assert now.phase == Phase.PLAY
    for real, staged in zip(truth, (now.players[i] for i in ids), strict=True):
        assert (staged.x, staged.y, staged.vx, staged.vy) == (real.x, real.y, 1.5, -0.5)
        assert (staged.team, staged.number) == (real.team, real.number)


def test_a_man_moving_with_the_ball_has_it():
    setup, truth, tracked = line_up()
    index = next(i for i, p in enumerate(truth) if (p.team, p.number) == (AWAY, 6))
    game, ids = stage(setup, Moment(tracked, Motion(truth[index].x - 0.6, truth[index].y, 1.5, 0.0), None))
    assert (game.snapshot().ball.owner, game.snapshot().possession) == (ids[index], AWAY)


def test_a_travelling_ball_is_a_pass_that_arrives():
    setup, truth, tracked = line_up()
    passer, receiver = (
        next(i for i, p in enumerate(truth) if (p.team, p.number) == (HOME, n)) for n in (4, 5)
    )
    game, ids = stage(setup, Moment(tracked, Motion(truth[passer].x, truth[passer].y + 3, 0.0, 10.0), passer))
    event = game.step(ticks=120)[0]
    assert (event.kind, event.player) == (EventKind.RECEPTION, ids[receiver])


def test_ten_men_play_on_and_tracking_jumps_are_tamed():
    setup, _, tracked = line_up()
    tracked.remove(next(p for p in tracked if not p.keeper))
    tracked[0] = tracked[0]._replace(now=tracked[0].now._replace(vx=40.0))
    game, ids = stage(setup, Moment(tracked, Motion(0.0, 5.0, 90.0, 0.0), None))
    assert sorted(ids) == list(range(21))
    assert game.snapshot().players[ids[0]].vx < 9
    assert len(game.step(ticks=3600)) > 10


def test_a_team_with_no_keeper_is_refused():
    setup, _, tracked = line_up()
    with pytest.raises(ValueError, match="one keeper"):
        stage(setup, Moment([p for p in tracked if not p.keeper], Motion(0.0, 0.0), None))
