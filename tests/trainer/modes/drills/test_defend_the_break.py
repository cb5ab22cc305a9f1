from functools import cache

import pytest

from sim.codes import EventKind
from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate, with_one_thumb
from tests.rigs.mistakes.defend_the_break import BacksOff, ChargesIn
from trainer.bot.pupils.defend_the_break import Delays
from trainer.bot.pupils.shadowing import meet
from trainer.drilling.stage import RESET_TICKS
from trainer.modes.drills import defend_the_break
from trainer.modes.drills.defend_the_break import CARRIER, DefendTheBreak


class StaysToOneSide(Delays):
    def decide(self):
        him = self.player(CARRIER)
        return meet(self.you, him._replace(y=him.y + 3.0), 4.0)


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
        (StaysToOneSide, False, defend_the_break.LOST_HIM),
    ],
)
def test_the_verdict_says_what_you_did(pupil, success, reason):
    assert reasons(played(pupil)).most_common(1)[0][0] == (success, reason)


def test_he_does_not_shoot_once_the_rep_is_won():
    runs = (play_reps(DefendTheBreak, Delays, "recreational", 1, seed) for seed in range(6))
    winding_up = [
        run for run in runs if run.reps[0].verdict.success and run.play[CARRIER].action_until > run.state.tick
    ]
    assert winding_up
    for run in winding_up:
        assert EventKind.SHOT not in [event.kind for event in run.step(ticks=RESET_TICKS - 1)]


def test_an_outrider_needs_the_watts_to_stay_in_front():
    thumb = with_one_thumb(Delays)
    easy, hard = (
        success_rate(play_reps(DefendTheBreak, thumb, "amateur", 6, outrider=True, effort_pct=effort))
        for effort in (50, 130)
    )
    assert hard >= easy + 0.5
