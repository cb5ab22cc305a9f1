from math import atan2, degrees, hypot

import pytest

from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate, with_one_thumb
from tests.rigs.mistakes.high_ball import ChasesTheShadow, ComesToMeetIt
from trainer.bot.pupils.high_ball import ReadsTheFlight
from trainer.modes.drills.high_ball import BACK, HighBall

SIGNED_IN_REACH_DEG = 70


@pytest.mark.parametrize("mistake", [ChasesTheShadow, ComesToMeetIt])
def test_reading_the_flight_beats_getting_caught_under_it(mistake):
    taught, mistaken = (play_reps(HighBall, pupil, "amateur", 20) for pupil in (ReadsTheFlight, mistake))
    assert success_rate(taught) >= success_rate(mistaken) + 0.3
    assert reasons(mistaken).most_common(1)[0][0].reason.startswith("Caught under it")


def test_it_cannot_be_won_without_running():
    assert success_rate(play_reps(HighBall, StandsStill, "recreational", 8)) == 0
    for effort_pct, wins in (0, False), (130, True):
        run = play_reps(
            HighBall, with_one_thumb(ReadsTheFlight), "recreational", 8, outrider=True, effort_pct=effort_pct
        )
        assert (success_rate(run) > 0.5) == wins


def test_a_better_centre_back_gets_nearer_the_drop():
    def mean_miss_m(level):
        misses = {}

        def watch(run, snapshot):
            ball, back = snapshot.ball, run.play[BACK]
            if ball.vz < 0 and ball.z > 2.0:
                misses[len(run.reps)] = hypot(ball.x - back.x, ball.y - back.y)

        play_reps(HighBall, StandsStill, level, 15, watch=watch)
        return sum(misses.values()) / len(misses)

    assert mean_miss_m("pro") < mean_miss_m("recreational") - 1.0


def test_the_ball_rises_where_a_seated_rider_can_see_it():
    bearings = []

    def watch(_, snapshot):
        ball, you = snapshot.ball, snapshot.players[snapshot.human]
        if ball.vz >= 0:
            bearings.append(abs(degrees(atan2(ball.y - you.y, ball.x - you.x))))

    play_reps(HighBall, ReadsTheFlight, "amateur", 10, watch=watch)
    assert max(bearings) < SIGNED_IN_REACH_DEG
