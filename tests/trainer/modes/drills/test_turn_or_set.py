from functools import cache

import pytest

from tests.rigs.drills import blind, by_glance_buttons, play_reps, reasons, success_rate, with_one_thumb
from tests.rigs.mistakes.turn_or_set import AlwaysSets, AlwaysTurns, DwellsOnIt, StaysSquare, WatchesTheBall
from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.turn_or_set import ChecksThenTurns
from trainer.modes.drills import turn_or_set
from trainer.modes.drills.turn_or_set import TurnOrSet

pytestmark = pytest.mark.engine


class OpensAtTheLastMoment(ChecksThenTurns):
    reaction_s = 0.0

    def turn(self):
        return Intent(open_body=self.arrives_in_s < 0.17)


@cache
def played(pupil, level="amateur", reps=8, **how):
    return play_reps(TurnOrSet, pupil, level, reps, **how)


@pytest.mark.parametrize(
    "scanner", [ChecksThenTurns, by_glance_buttons(ChecksThenTurns)], ids=["head", "buttons"]
)
def test_a_scanner_beats_a_rider_who_swings_his_head_and_sees_nothing(scanner):
    assert success_rate(played(scanner)) >= success_rate(played(blind(scanner))) + 0.4


@pytest.mark.parametrize(
    ("pupil", "reason"),
    [
        (WatchesTheBall, turn_or_set.NO_CHECK),
        (AlwaysTurns, turn_or_set.INTO_HIM),
        (AlwaysSets, turn_or_set.WASTED),
        (DwellsOnIt, turn_or_set.SLOW_SET),
    ],
)
def test_each_bad_habit_loses_and_is_named(pupil, reason):
    assert reasons(played(pupil)).most_common(1)[0][0] == (False, reason)


@pytest.mark.parametrize(
    ("pupil", "reason"), [(StaysSquare, turn_or_set.CLOSED), (OpensAtTheLastMoment, turn_or_set.FRONT_FOOT)]
)
def test_a_good_marker_gets_to_a_turn_that_is_not_on_the_back_foot(pupil, reason):
    assert (False, reason) in reasons(played(pupil, "pro", 12))


def test_a_beginner_mostly_gets_away_with_turning_square():
    assert reasons(played(StaysSquare, "recreational")).most_common(1)[0][0] == (
        True,
        turn_or_set.TURNED_SQUARE,
    )


def test_the_turn_needs_some_watts():
    thumb = with_one_thumb(ChecksThenTurns)
    still, riding = (played(thumb, reps=4, outrider=True, effort_pct=pct) for pct in (0, 100))
    assert success_rate(still) == 0
    assert success_rate(riding) >= 0.75
