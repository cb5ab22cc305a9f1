import pytest

from sim.codes import AWAY, HOME
from tests.rigs.scenes import YOU, Scene, at
from trainer.bus.messages import Habit, Measure, Reading
from trainer.coach import reading_tip as tips
from trainer.coach.picture import FACTS


def asked(kind, team, ball_deg, opponents, mates=()):
    """Places are (degrees left of the ball, metres)."""
    scene = Scene(team, at(ball_deg, 12), [at(ball_deg + deg, metres) for deg, metres in opponents])
    scene.other_mates = [at(ball_deg + deg, metres) for deg, metres in mates]
    snapshot = scene.snapshot()
    fact = FACTS[kind](snapshot, snapshot.players[YOU])
    return fact.correct if fact.is_clear else None


@pytest.mark.parametrize("team", [HOME, AWAY])
@pytest.mark.parametrize("ball_deg", [0, 100, 180])
@pytest.mark.parametrize(
    ("kind", "opponents", "mates", "expected"),
    [
        ("pressure", [(130, 2)], [], "MAN ON"),
        ("pressure", [(130, 4)], [], None),
        ("pressure", [(130, 7)], [], "TIME"),
        ("shoulder", [(130, 2), (-130, 7)], [], "LEFT"),
        ("shoulder", [(-130, 2)], [], "RIGHT"),
        ("shoulder", [(178, 2)], [], None),
        ("shoulder", [(130, 2), (-130, 3)], [], None),
        ("free_man", [(90, 13)], [(90, 15), (-90, 15)], "RIGHT"),
        ("free_man", [(-90, 13)], [(90, 15), (-90, 15)], "LEFT"),
        ("free_man", [(180, 9)], [(90, 15), (-90, 15)], None),
        ("free_man", [(-90, 13)], [(90, 15)], None),
    ],
)
def test_only_what_is_plain_is_asked_and_sides_are_as_he_faces_the_ball(
    team, ball_deg, kind, opponents, mates, expected
):
    assert asked(kind, team, ball_deg, opponents, mates) == expected


@pytest.mark.parametrize(
    ("picture", "choice", "scans", "tip"),
    [
        (5, 5, 100, tips.LOOKS_WITHOUT_SEEING),
        (5, 5, 10, tips.DOES_NOT_LOOK),
        (90, 10, 100, tips.SEES_WITHOUT_USING),
        (90, 80, 100, tips.BOTH_STRONG),
        (None, 10, 100, tips.ACTS_BLIND),
        (None, None, 100, tips.TOO_FEW),
    ],
)
def test_the_report_says_when_he_looks_without_seeing(picture, choice, scans, tip):
    habit = Habit(
        id="scan_rate", value=0.4, unit="per_s", reference=0.44, basis="published", score=scans, samples=9
    )
    assert (
        tips.reading_tip(
            Reading(picture=Measure(score=picture, low=picture, samples=2), choice=Measure(score=choice)),
            [habit],
        )
        == tip
    )
