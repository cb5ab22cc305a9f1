from math import atan2, degrees
from statistics import median

import pytest

from profiles.settings import SessionSettings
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
from trainer.modes.registry import DRILLS


def played(pupil, reps=6):
    return play_reps(ThreeVTwo, pupil, "amateur", reps)


@pytest.fixture(scope="module")
def taught():
    return played(CommitsAndReleases, 16)


def test_both_phases_are_played_and_won(taught):
    assert (True, "Drew the defender and made the chance") in reasons(taught)
    assert (True, "Made the chance, and got goal-side of the break") in reasons(taught)


@pytest.mark.parametrize(
    ("pupil", "reason"),
    [
        (PassesEarly, "Passed before the defender came to you"),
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


def test_the_ball_is_lost_in_front_of_you_and_you_can_see_their_runner_go():
    bearings_deg = {}

    def watch(run, _):
        play, you = run.play, run.play.you
        if play.they_have_it:
            seen = (abs(degrees(atan2(it.y - you.y, it.x - you.x))) for it in (play.ball, play["runner"]))
            bearings_deg.setdefault(len(run.reps), max(seen))

    play_reps(ThreeVTwo, CommitsAndReleases, "amateur", 8, watch=watch)
    assert median(bearings_deg.values()) < 70


def test_you_are_called_back_once_the_ball_is_lost():
    practice, calls = DRILLS["3v2"](SessionSettings(mode="3v2")), []

    def watch(run, snapshot):
        practice.run = run
        calls.append(practice.resistance_target(snapshot).cue)

    play_reps(ThreeVTwo, HoldsIt, "pro", 1, watch=watch)
    assert list(dict.fromkeys(calls)) == ["run", "recover"]
