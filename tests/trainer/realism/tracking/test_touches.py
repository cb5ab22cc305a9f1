from dataclasses import replace

import numpy as np
import pytest

from sim.codes import NOBODY
from trainer.realism.tracking.clip import Clip
from trainer.realism.tracking.moment import moment_at
from trainer.realism.tracking.touches import possession, touches


def ball_along(xs):
    """Home men stand at x = 0 and 20, and an away man at 10, a metre off the line of the ball."""
    men = np.tile([[0.0, 0.0], [20.0, 0.0], [10.0, 1.0]], (len(xs), 1, 1))
    return Clip(("gk", "2", "9"), np.array([0, 0, 1]), men, np.array([(x, 0.0) for x in xs]))


PASS = ball_along([0, 0, 0, 2.5, 5, 7.5, 10, 12.5, 15, 17.5, 20, 20, 20])


def test_a_pass_is_touched_at_both_ends_but_not_by_the_man_it_rolls_past():
    assert touches(PASS) == [(1, 0), (2, 0), (10, 1), (11, 1)]


@pytest.mark.parametrize(("won_back_at", "holder"), [(8, 0), (9, 1)])
def test_it_takes_a_second_to_win_the_ball(won_back_at, holder):
    clip = ball_along([0] * 20)
    teams = possession(clip, [(2, 0), (4 + 5, 2), (won_back_at + 5, 1)])
    assert teams[[1, 2, 10, 19]].tolist() == [NOBODY, 0, holder, 0]


def test_a_ball_that_nobody_plays_is_nobodys():
    clip = ball_along([5] * 8)
    assert possession(clip, touches(clip)).tolist() == [NOBODY] * 8


def test_a_moment_has_the_last_step_as_velocity_and_the_last_touch_so_far():
    moment = moment_at(PASS, 6)
    assert (moment.ball[:4], moment.last_touch) == ((10, 0, 12.5, 0), 0)
    assert [player.keeper for player in moment.players] == [True, False, False]


@pytest.mark.parametrize("frame", range(len(PASS.ball)))
def test_a_moment_knows_nothing_of_what_follows(frame):
    cut = replace(PASS, players=PASS.players[: frame + 1], ball=PASS.ball[: frame + 1])
    assert moment_at(PASS, frame) == moment_at(cut, frame)


def test_a_mans_usual_place_forgets_the_distant_past():
    clip = ball_along([5] * 200)
    clip.players[:50, 1] = 40
    assert (moment_at(clip, 99).players[1].usual_x, moment_at(clip, 199).players[1].usual_x) == (30, 20)
