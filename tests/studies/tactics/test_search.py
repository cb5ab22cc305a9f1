import numpy as np
import pytest

from profiles.tactics import tactics_for
from tests.studies.tactics.__main__ import KEYS, LEAST, MOST, STEP, best_step, slopes_from, tactics_of


@pytest.mark.parametrize("game_format", ["8v8", "11v11"])
def test_the_search_has_a_range_for_every_number_and_each_is_inside_it(game_format):
    table = tactics_for(game_format).model_dump()
    values = np.array([table[group][name] for group, name in KEYS])
    assert tactics_of(values) == tactics_for(game_format)
    assert [key for key, ok in zip(KEYS, (values >= LEAST) & (values <= MOST), strict=True) if not ok] == []


def test_a_round_finds_the_number_that_matters_among_noise():
    random = np.random.default_rng(1)
    nudges = random.choice([-1.0, 1.0], (1000, len(KEYS)))
    changes = 2 * nudges[:, 7:8] + random.normal(size=(1000, 1))
    aim_at_one = np.array([[1.0], [1.0], [0.1]])
    middle = (LEAST + MOST) / 2
    step = best_step(middle, np.zeros(1), *slopes_from(nudges, changes, np.ones(1000)), aim_at_one, 1.0)
    assert 0.3 < step[7] <= 0.5
    assert np.abs(np.delete(step, 7)).max() < 0.05
    assert (middle + STEP * step <= MOST).all()
