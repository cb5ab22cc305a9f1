import pytest

from sim.codes import Request
from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate
from tests.rigs.mistakes.track_and_press import GoesEarly, WaitsForTheTouch, WatchesTheBall
from trainer.bot.pupils.pupil import Intent
from trainer.bot.pupils.track_and_press import TracksThenPresses
from trainer.modes.drills.track_and_press import TrackAndPress


class NeverTackles(TracksThenPresses):
    def decide(self):
        return super().decide()._replace(request=Request.NONE)


class JabsTheButton(TracksThenPresses):
    def decide(self):
        return super().decide()._replace(request=Request.TACKLE if self.seen.tick % 12 < 6 else Request.NONE)


class OnlyPressesTheButton(TracksThenPresses):
    def decide(self):
        return Intent(request=super().decide().request)


@pytest.fixture(scope="module")
def taught():
    return success_rate(play_reps(TrackAndPress, TracksThenPresses, "amateur", 16))


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (WatchesTheBall, "Lost your runner"),
        (GoesEarly, "Got tight before the pass"),
        (WaitsForTheTouch, "Pressed too late"),
        (NeverTackles, "Got there, but made no tackle"),
        (JabsTheButton, "Showed your tackle early"),
    ],
)
def test_each_mistake_is_beaten_and_named(taught, mistake, reason):
    run = play_reps(TrackAndPress, mistake, "amateur", 10)
    assert success_rate(run) <= taught - 0.3
    assert next(v for v, _ in reasons(run).most_common() if not v.success).reason.startswith(reason)


def test_standing_still_fails():
    assert success_rate(play_reps(TrackAndPress, StandsStill, "recreational", 8)) == 0


def test_an_outrider_has_to_push():
    easy, hard = (
        success_rate(
            play_reps(TrackAndPress, OnlyPressesTheButton, "amateur", 16, outrider=True, effort_pct=pct)
        )
        for pct in (50, 130)
    )
    assert hard >= easy + 0.3
