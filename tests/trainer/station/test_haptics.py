import pytest

from devices.headset.interface import Hand
from profiles.comfort import Layout
from sim.codes import DT, HOME, EventKind, Foot
from sim.view import Event
from trainer.headset.haptics import Haptics
from trainer.modes.football.haptics import check, of_events

YOU, OTHER = 3, 12


def happen(haptics, kind, player=YOU, other=None, foot=Foot.NONE, now_s=0):
    for pattern, hands, _ in of_events([Event(kind, 0, HOME, player, other, 0, 0, foot)], YOU, Hand.LEFT):
        haptics.play(pattern, hands, now_s)


def call_a_check(haptics, side, strength):
    haptic = check(side, strength, haptics.layout)
    haptics.play(haptic.pattern, haptic.hands, 0, haptic.strength)


def felt(haptics):
    return [(tick, buzz) for tick in range(60) for buzz in haptics.take_due(tick * DT)]


@pytest.mark.parametrize(
    ("event", "hands"),
    [
        ({"kind": EventKind.RECEPTION, "foot": Foot.LEFT}, {"left"}),
        ({"kind": EventKind.PASS, "foot": Foot.RIGHT}, {"right"}),
        ({"kind": EventKind.SHOT}, {"left", "right"}),
        ({"kind": EventKind.TOUCH}, {"left"}),
        ({"kind": EventKind.TACKLE, "other": OTHER}, {"left", "right"}),
        ({"kind": EventKind.TACKLE, "player": OTHER, "other": YOU}, {"left", "right"}),
        ({"kind": EventKind.PASS, "player": OTHER, "other": YOU}, set()),
    ],
)
def test_you_feel_your_own_ball_on_the_side_of_the_foot(event, hands):
    haptics = Haptics()
    happen(haptics, **event)
    assert {buzz.hand for _, buzz in felt(haptics)} == hands


def test_one_controller_tells_everything_apart_by_pattern():
    patterns = []
    for cause in ("left", "right", EventKind.TACKLE, EventKind.PASS, EventKind.RECEPTION, EventKind.TOUCH):
        haptics = Haptics()
        haptics.layout = Layout.RIGHT_ONLY
        call_a_check(haptics, cause, 1) if isinstance(cause, str) else happen(haptics, cause)
        patterns.append(tuple(felt(haptics)))
    assert len(set(patterns)) == len(patterns)
    assert {(pattern[0][0], buzz.hand) for pattern in patterns for _, buzz in pattern} == {(0, "right")}


def test_a_check_fades_with_the_cues_and_nothing_cuts_it_short():
    haptics = Haptics()
    happen(haptics, EventKind.TACKLE)
    call_a_check(haptics, "left", 0.5)
    happen(haptics, EventKind.TOUCH, now_s=0.1)
    assert [(buzz.hand, buzz.amplitude) for _, buzz in felt(haptics)] == [("left", 0.5)]
    happen(haptics, EventKind.TOUCH, now_s=0.2)
    assert felt(haptics)
