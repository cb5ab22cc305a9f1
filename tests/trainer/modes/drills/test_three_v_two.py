import pytest

from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate
from tests.rigs.mistakes.three_v_two import (
    GoesAlone,
    HoldsIt,
    PassesEarly,
    PicksTheMarkedMan,
    StandsAndWatches,
)
from trainer.bot.pupils.three_v_two import CommitsAndReleases
from trainer.modes.drills.three_v_two import ThreeVTwo


def played(pupil, reps=6):
    return play_reps(ThreeVTwo, pupil, "amateur", reps)


@pytest.fixture(scope="module")
def taught():
    return played(CommitsAndReleases, 16)


def test_both_phases_are_played_and_won(taught):
    assert (True, "Drew him and made the chance") in reasons(taught)
    assert (True, "Made the chance, and got goal-side of the break") in reasons(taught)


@pytest.mark.parametrize(
    ("pupil", "reason"),
    [
        (PassesEarly, "Passed before he was committed"),
        (HoldsIt, "Held it too long"),
        (PicksTheMarkedMan, "Passed to the marked man"),
        (GoesAlone, "Went alone with a man free"),
        (StandsAndWatches, "Made the chance, but stood and watched the break"),
    ],
)
def test_each_mistake_costs_and_is_named(taught, pupil, reason):
    run = played(pupil, 8)
    assert success_rate(taught) - success_rate(run) >= 0.3
    assert any(verdict.reason.startswith(reason) for verdict in reasons(run))


def test_standing_still_fails():
    assert success_rate(played(StandsStill)) == 0
