from functools import cache

import pytest

from tests.rigs.drills import blind, by_glance_buttons, play_reps, reasons, success_rate
from tests.rigs.mistakes.find_the_man import LooksTooSoon, ScansOneSide, TakesHisTime, WatchesTheBall
from trainer.bot.pupils.find_the_man import KnowsThePicture
from trainer.bot.pupils.pupil import Intent
from trainer.modes.drills import find_the_man
from trainer.modes.drills.find_the_man import PASSER, FindTheMan

pytestmark = pytest.mark.engine


class GivesItBack(KnowsThePicture):
    def free_man(self):
        return PASSER


class PlaysItUpThePitch(KnowsThePicture):
    def decide(self):
        return Intent(1.0, 0.0, request=request) if (request := super().decide().request) else Intent()


@cache
def played(pupil):
    return play_reps(FindTheMan, pupil, "amateur", 24)


@pytest.mark.parametrize(
    "scanner", [KnowsThePicture, by_glance_buttons(KnowsThePicture)], ids=["head", "buttons"]
)
def test_a_scanner_beats_a_rider_who_swings_his_head_and_sees_nothing(scanner):
    assert success_rate(played(scanner)) >= success_rate(played(blind(scanner))) + 0.4


@pytest.mark.parametrize(
    ("pupil", "reason"),
    [
        (WatchesTheBall, find_the_man.TOO_FEW),
        (LooksTooSoon, find_the_man.TOO_SOON),
        (ScansOneSide, find_the_man.MARKED),
        (TakesHisTime, find_the_man.SLOW),
        (GivesItBack, find_the_man.GAVE_IT_BACK),
        (PlaysItUpThePitch, find_the_man.NOBODY),
    ],
)
def test_each_bad_habit_loses_and_is_named(pupil, reason):
    assert (
        next(verdict for verdict, _ in reasons(played(pupil)).most_common() if not verdict.success).reason
        == reason
    )
