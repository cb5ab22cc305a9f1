"""The bot in the real engine. Bounds are wide and pooled, so that retuning the tactics leaves them true."""

import math
from statistics import fmean, median

import pytest

from trainer.app.script.bot_match import play
from trainer.coach.habits import FORMULAS, rate


@pytest.fixture(scope="module")
def receptions():
    return {
        skill: [each for seed in (1, 2) for each in play(skill, seed, 240, keep_ticks=False).coach.receptions]
        for skill in (0, 1)
    }


def test_all_seven_habits_are_measured_and_the_skilled_bot_rates_higher(receptions):
    novice, skilled = (
        {habit: rate(habit, receptions[skill]).value for habit in FORMULAS} for skill in (0, 1)
    )
    assert None not in [*novice.values(), *skilled.values()]
    # A novice makes too few scans, and sees too much by chance, for the other two to differ in every match.
    for habit in FORMULAS.keys() - {"scan_timing", "shoulder_check"}:
        assert skilled[habit] > novice[habit], habit
    assert fmean(skilled.values()) > fmean(novice.values()) + 0.25


def test_he_can_be_found_and_plays_the_ball_on(receptions):
    assert sum(each.ending == "played" for each in receptions[1]) >= 10


@pytest.mark.parametrize(
    ("match_format", "team", "position", "ahead", "left"),
    [
        ("11v11", "home", "left-back", -1, 1),
        ("11v11", "away", "right-wing", 1, -1),
        ("8v8", "away", "centre-back", -1, 0),
        ("8v8", "home", "striker", 1, 0),
    ],
)
def test_he_keeps_to_his_position_at_a_footballers_pace(match_format, team, position, ahead, left):
    sign, offsets, speeds = (1 if team == "home" else -1), [], []
    for snapshot, _ in play(1, 1, 40, match_format, team=team, position=position).ticks[::20]:
        you = snapshot.players[snapshot.human]
        mates = [player for player in snapshot.players if player.team == you.team and player.role]
        offsets.append([sign * (getattr(you, k) - fmean(getattr(m, k) for m in mates)) for k in "xy"])
        speeds.append(math.hypot(you.vx, you.vy))
    forward_m, left_m = map(fmean, zip(*offsets, strict=True))
    assert ahead * forward_m > 2
    assert left * left_m > 5 if left else abs(left_m) < 8
    assert 0.5 < median(speeds) < 4
