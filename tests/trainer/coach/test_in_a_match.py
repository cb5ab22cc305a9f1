"""Scripted heads on a rider in the real engine, where the ball goes everywhere and often to his feet."""

import pytest

from sim.codes import EventKind
from tests.rigs import heads
from trainer.app.script.bot_match import play

SECONDS = 120


@pytest.fixture(scope="module")
def played():
    return play(1, 3, SECONDS, team="away")


@pytest.fixture(scope="module")
def ball(played):
    return played.ball_bearings()


def count_scans(ball, yaws):
    return len(heads.detected(ball, heads.delivered(yaws, 30)))


@pytest.mark.parametrize("follower", heads.FOLLOWERS)
def test_following_the_ball_scores_no_scans(ball, follower):
    assert count_scans(ball, heads.FOLLOWERS[follower](ball)) == 0


@pytest.mark.parametrize("per_s", heads.RATES_PER_S)
@pytest.mark.parametrize("scanner", [heads.quick_flick, heads.long_look, heads.glance_button])
def test_scans_are_counted_within_a_tenth(ball, scanner, per_s):
    assert count_scans(ball, scanner(ball, per_s)) / SECONDS == pytest.approx(per_s, rel=0.1)


def test_each_pass_received_is_rated_once(played):
    arrivals = [
        snapshot.tick
        for snapshot, events in played.ticks
        for event in events
        if event.kind == EventKind.RECEPTION and event.player == snapshot.human
    ]
    rated = [reception.contact.tick for reception in played.coach.receptions]
    assert rated
    assert rated in (arrivals, arrivals[:-1])  # he may still have the last one
