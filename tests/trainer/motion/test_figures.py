"""The built-in moves, held to people's figures."""

import numpy as np
import pytest

from trainer.body.gltf import footballer_glb
from trainer.body.moves import MOVES
from trainer.headset.renderer.world.footballer import Footballer
from trainer.motion.gait_figures import PEOPLE, timing
from trainer.motion.match_figures import match_figures


@pytest.mark.parametrize("speed", PEOPLE)
def test_cadence_and_contact_are_a_persons(speed):
    steps, contact_s = PEOPLE[speed]
    assert timing(MOVES, speed)[1:] == (pytest.approx(steps, rel=0.1), pytest.approx(contact_s, abs=0.04))


@pytest.mark.engine
def test_over_a_match_feet_keep_to_the_grass_and_meet_the_ball():
    figures = match_figures(Footballer(footballer_glb()), seed=1, minutes=1.5)
    assert figures.skating_ratio <= 0.03
    assert np.percentile(figures.gait_slips_mps, 80) < 0.07
    assert np.percentile(figures.timed_slips_mps, 80) < 0.4
    for touch, most_m in (("strike", 0.1), ("reception", 0.15), ("dribbling touch", 0.3)):
        assert len(figures.gaps_m[touch]) > 10
        assert np.percentile(figures.gaps_m[touch], 80) < most_m
    assert figures.least_bend_deg > 0
    assert 0 < figures.backpedal_arm_deg < 45
