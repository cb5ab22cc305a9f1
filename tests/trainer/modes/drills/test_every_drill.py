"""What every drill that ships must ask of the person."""

from statistics import mean

import pytest

from tests.rigs.drills import as_a_beginner, play_reps, success_rate, with_one_thumb
from tests.rigs.fixed_scripts import recorded_wins, share_won, touches_nothing
from trainer.bot.practising import pupil_of
from trainer.modes.registry import DRILLS

pytestmark = [
    pytest.mark.engine,
    pytest.mark.parametrize("drill", [mode.drill for mode in DRILLS.values()], ids=lambda drill: drill.name),
]


def test_hard_pedalling_alone_does_not_win_it(drill):
    assert share_won(drill, touches_nothing(drill, 125), "recreational", 10, 1, outrider=True) <= 0.2


def test_one_thumb_wins_it_on_the_pedals_and_more_watts_do_not_spoil_that(drill):
    thumb = with_one_thumb(pupil_of(drill))
    for effort_pct in (100, 200):
        run = play_reps(drill, thumb, "recreational", 6, outrider=True, effort_pct=effort_pct)
        assert success_rate(run) >= 0.5


@pytest.mark.slow
def test_a_beginner_can_win_it(drill):
    assert success_rate(play_reps(drill, as_a_beginner(pupil_of(drill)), "recreational", 40)) >= 0.15


@pytest.mark.slow
def test_the_pupils_inputs_in_one_rep_seldom_win_another(drill):
    scripts = recorded_wins(drill, pupil_of(drill), "recreational", 6, 1, outrider=True)
    shares = [share_won(drill, script, "recreational", 20, 2, outrider=True) for script in scripts]
    assert mean(shares) <= 0.2
