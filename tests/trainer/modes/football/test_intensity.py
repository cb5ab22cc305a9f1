from itertools import groupby
from statistics import fmean

import pytest

from profiles.outrider import OUTRIDER
from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S, Call, Phase
from tests.rigs.effort_riders import as_asked, hands_off, intensity_factor, mean_effort, on_the_engine, steady
from trainer.bus.messages import ControlsMessage
from trainer.modes.football.outrider import OutriderMode

pytestmark = pytest.mark.engine

FACTORS = {"recovery": 0.55, "endurance": 0.68, "tempo": 0.8, "intervals": 0.9}


def outrider(**choices):
    mode = OutriderMode(SessionSettings(mode="outrider", **choices))
    return mode, mode.set_up(1).snapshot()._replace(phase=Phase.PLAY)


def at(start, second, call):
    return start._replace(tick=second * TICKS_PER_S, clock_s=second, call=call)


@pytest.mark.parametrize("intensity", FACTORS)
@pytest.mark.parametrize("call", [Call.NONE, Call.RUN])
def test_an_hour_has_its_factor_whether_the_play_never_calls_or_never_stops(intensity, call):
    mode, start = outrider(intensity=intensity)
    asked = [mode.resistance_target(at(start, second, call)) for second in range(3600)]
    assert intensity_factor(each.share for each in asked) == pytest.approx(FACTORS[intensity], abs=0.01)
    assert max(each.share for each in asked) <= OUTRIDER.resistance.heaviest
    efforts = [list(run) for cue, run in groupby(asked, lambda each: each.cue) if cue]
    assert all(run[0].share == run[1].share < run[2].share for run in efforts[:-1])  # each is warned of


@pytest.mark.parametrize("intensity", FACTORS)
@pytest.mark.parametrize("legs", [steady(0.2), as_asked], ids=["idling", "as_asked"])
def test_a_game_has_its_factor_whatever_the_rider_gives(intensity, legs):
    game = on_the_engine(hands_off, legs, 1, mode="outrider", intensity=intensity)
    assert intensity_factor(game.loads) == pytest.approx(FACTORS[intensity], abs=0.03)


def test_an_effort_ridden_while_the_game_stands_still_is_paid_for_with_rest():
    def next_effort_s(frozen_s):
        mode, start = outrider()
        for second in range(25):
            mode.resistance_target(at(start, second, Call.RUN))
        for _ in range(frozen_s * TICKS_PER_S):
            assert mode.resistance_target(at(start, 24, Call.RUN)) == (1.3, "run")
        return next(
            s for s in range(25, 600) if mode.resistance_target(at(start, s, Call.RUN)) == (0.6, "run")
        )

    assert next_effort_s(10) > next_effort_s(0) + 20


@pytest.mark.parametrize(
    ("choices", "legs_pct"),
    [
        ({"intensity": "recovery"}, 115),
        ({"intensity": "endurance"}, 95),
        ({"intensity": "tempo"}, 80),
        ({"intensity": "intervals"}, 80),
        ({"intensity": "recovery", "workout": "30-15"}, 80),
    ],
)
def test_an_easier_ride_gives_the_same_legs_for_fewer_watts(choices, legs_pct):
    mode, start = outrider(**choices)
    assert mode.inputs(ControlsMessage(), start, 80).effort_pct == legs_pct


@pytest.mark.slow
def test_watts_win_games_and_most_when_the_play_asks_for_them():
    def ride(legs):
        return [on_the_engine(hands_off, legs, seed, mode="outrider") for seed in range(60)]

    def goal_difference(games):
        return fmean(game.goal_difference for game in games)

    asked = ride(as_asked)
    assert goal_difference(asked) > goal_difference(ride(steady(mean_effort(asked))))
    assert goal_difference(ride(steady(1.25))) > goal_difference(ride(steady(0.5))) + 0.8
