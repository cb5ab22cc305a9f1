from functools import cache
from itertools import groupby

import pytest

from profiles.settings import SessionSettings
from sim.codes import Call, Phase
from trainer.app.script.bot_match import play
from trainer.bus.messages import ControlsMessage
from trainer.coach.coach import Coach
from trainer.modes.football.controls import hands_on, view_rad
from trainer.modes.football.outrider import OutriderMode

pytestmark = pytest.mark.engine


def outrider(**choices):
    mode = OutriderMode(SessionSettings(mode="outrider", **choices))
    return mode, mode.set_up(1)


@cache
def ridden(ftp):
    return play(0.7, 2, 150, keep_ticks=False, mode="outrider", ftp=ftp)


def test_a_small_and_a_big_rider_get_the_same_game():
    small, big = ridden(120), ridden(350)
    assert small.state_hash == big.state_hash
    assert [watts / 120 for watts, _, _ in small.ride] == pytest.approx(
        [w / 350 for w, _, _ in big.ride], abs=0.01
    )
    assert small.coach.receptions_rated >= 3


def test_every_effort_is_warned_of_and_followed_by_a_rest():
    push_backs = [push_back for _, push_back, _ in ridden(120).ride]
    starts = [i for i in range(1, len(push_backs)) if push_backs[i - 1].share < 0.9 <= push_backs[i].share]
    assert len(starts) >= 3
    assert all(push_backs[i - 1].cue and push_backs[i - 2].cue for i in starts)
    assert max(len(list(run)) for heavy, run in groupby(p.share >= 0.9 for p in push_backs) if heavy) <= 20


def test_the_load_follows_the_play():
    mode, game = outrider()
    start = game.snapshot()

    def at(clock_s, phase=Phase.PLAY, call=Call.NONE):
        return mode.resistance_target(start._replace(clock_s=clock_s, phase=phase, call=call))

    assert at(30) == (0.6, None)
    assert at(31, call=Call.PRESS) == (0.6, "press")
    assert at(33) == (1.2, "press")
    assert at(41) == (0.6, None)
    assert at(45, call=Call.RUN) == (0.6, None)
    assert at(60, call=Call.RUN) == (0.6, "run")
    assert at(63, Phase.THROW_IN) == (0.3, None)


def test_only_what_the_rider_decided_is_rated():
    def measured(controls_at):
        (mode, game), coach = outrider(), Coach()
        snapshot = game.snapshot()
        while coach.receptions_rated < 8:
            inputs = mode.inputs(controls_at(snapshot), snapshot, 100)
            events = game.step(inputs, 3)
            snapshot = game.snapshot()
            coach.observe(snapshot, events, None, view_rad(snapshot), hands_on(inputs))
        return {habit.id for habit in coach.habits() if habit.samples} & {
            "body_shape",
            "first_touch",
            "release",
        }

    touch = {"body_shape", "first_touch"}
    assert measured(lambda now: ControlsMessage()) == set()
    assert measured(lambda now: ControlsMessage(pass_=now.ball.owner == now.human)) == touch | {"release"}
    assert measured(lambda now: ControlsMessage(open_body=True)) == touch
