"""A tick late in a long ride does no more work than an early one."""

import sys

from tests.rigs.station import pedalled
from trainer.coach.coach import Coach
from trainer.coach.habits import FORMULAS, rate
from trainer.modes.football import coaching


def calls_in(rig, seconds):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        rig.play(seconds)
    finally:
        sys.setprofile(None)
    return calls


def test_a_stored_ride_is_not_rated_again_from_its_start_each_second(tmp_path, monkeypatch):
    coaches = []
    monkeypatch.setattr(coaching, "Coach", lambda *given: coaches.append(Coach(*given)) or coaches[-1])
    rig, _ = pedalled(190, data_dir=tmp_path, mode="outrider", rider="Sam", ftp=200)
    try:
        rig.command("start")
        (coach,) = coaches
        rig.play_until(lambda: coach.receptions, 120)
        early = calls_in(rig, 3)
        coach.receptions.extend(coach.receptions[:1] * 2000)
        rig.play(1)
        assert calls_in(rig, 3) < 1.25 * early
        assert rig.newest("session").recorded
        assert rig.newest("ratings").habits == [rate(habit, coach.receptions) for habit in FORMULAS]
    finally:
        rig.close()
