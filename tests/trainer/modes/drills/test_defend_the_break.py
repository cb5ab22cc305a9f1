from functools import cache

import pytest

from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate
from tests.rigs.mistakes.defend_the_break import BacksOff, ChargesIn
from trainer.bot.pupils.defend_the_break import Delays
from trainer.modes.drills import defend_the_break
from trainer.modes.drills.defend_the_break import DefendTheBreak


@cache
def played(pupil):
    return play_reps(DefendTheBreak, pupil, "amateur", 10)


@pytest.mark.parametrize("mistake", [ChargesIn, BacksOff])
def test_delaying_beats_charging_in_and_backing_off(mistake):
    assert success_rate(played(Delays)) >= success_rate(played(mistake)) + 0.3


def test_standing_still_fails():
    assert set(reasons(played(StandsStill))) == {(False, defend_the_break.RAN_PAST)}


@pytest.mark.parametrize(
    ("pupil", "success", "reason"),
    [
        (Delays, True, defend_the_break.DELAYED),
        (ChargesIn, False, defend_the_break.CHARGED),
        (BacksOff, False, defend_the_break.BACKED_OFF),
    ],
)
def test_the_verdict_says_what_you_did(pupil, success, reason):
    assert reasons(played(pupil)).most_common(1)[0][0] == (success, reason)


def test_an_outrider_needs_the_watts_to_stay_in_front():
    easy, hard = (
        success_rate(play_reps(DefendTheBreak, StandsStill, "amateur", 6, outrider=True, effort_pct=effort))
        for effort in (50, 130)
    )
    assert hard >= easy + 0.5
