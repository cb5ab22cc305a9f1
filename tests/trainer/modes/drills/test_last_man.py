from functools import cache

import pytest

from sim.codes import Request, Tell
from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate
from tests.rigs.mistakes.last_man import DivesIn, NeverCommits, WatchesTheBall
from trainer.bot.pupils.last_man import ReadsTheTells
from trainer.bot.pupils.pupil import Intent
from trainer.modes.drills import last_man
from trainer.modes.drills.last_man import HIM, LastMan


class WaitsForTheBackswing(ReadsTheTells):
    def sees_his_moment(self, him):
        return him.tell >= Tell.PLANT


class RetreatsToTheBox(ReadsTheTells):
    def decide(self):
        return self.go_to(-36, self.player(HIM).y / 2, sprint=True)


class OnlyPresses(ReadsTheTells):
    def decide(self):
        return Intent(request=super().decide().request)


class HammersTheButton(ReadsTheTells):
    def decide(self):
        return super().decide()._replace(request=Request.TACKLE if self.seen.tick % 6 else Request.NONE)


@cache
def played(pupil, level="amateur", reps=12):
    return play_reps(LastMan, pupil, level, reps)


@pytest.mark.parametrize("mistake", [DivesIn, WatchesTheBall, HammersTheButton])
def test_reading_the_tells_beats_going_in_on_anything_else(mistake):
    assert success_rate(played(ReadsTheTells)) >= success_rate(played(mistake)) + 0.3


@pytest.mark.parametrize(
    ("pupil", "success", "reason"),
    [
        (ReadsTheTells, True, last_man.STEPPED_IN),
        (DivesIn, False, last_man.DIVED_IN),
        (WaitsForTheBackswing, False, last_man.LATE),
    ],
)
def test_the_verdict_says_when_you_went_in(pupil, success, reason):
    assert reasons(played(pupil)).most_common(1)[0][0] == (success, reason)


@pytest.mark.parametrize(
    ("pupil", "reason"),
    [
        (StandsStill, last_man.RAN_PAST),
        (NeverCommits, last_man.WATCHED),
        (RetreatsToTheBox, last_man.STOOD_OFF),
    ],
)
def test_never_going_in_fails(pupil, reason):
    assert set(reasons(played(pupil, reps=4))) == {(False, reason)}


def test_a_pros_head_drops_in_time_for_a_person_to_see_it_and_tackle():
    assert success_rate(played(ReadsTheTells, "pro", 20)) >= 0.4


def test_a_pro_sells_fakes():
    assert (False, last_man.SOLD) in reasons(played(ReadsTheTells, "pro", 20))


def test_an_outrider_needs_the_watts_to_stay_with_him():
    easy, hard = (
        success_rate(play_reps(LastMan, OnlyPresses, "recreational", 6, outrider=True, effort_pct=effort))
        for effort in (50, 130)
    )
    assert hard >= easy + 0.5
