"""As they are laid out, which is the same for OpenGL and for a headset's browser."""

import math

import pytest

from devices.headset import poses
from devices.headset.interface import Pose
from trainer.bus.messages.hud import Hud, QuestionHud, Shout
from trainer.headset.renderer.layout import SceneLayout
from trainer.headset.scene import Panel, Scene

eyes = pytest.importorskip("tests.rigs.eyes", reason="needs the headset extra")

AHEAD = (20, 0, 0)
CALLED = Hud(shout=Shout(text="Man on!", player=1, strength=0.6))
ASKED = CALLED.model_copy(
    update={"question": QuestionHud(number=1, text="Which?", options=["LEFT", "RIGHT"], seconds=3, left=1)}
)


@pytest.fixture(scope="module")
def layout():
    return SceneLayout()


def sheets(layout, ball=AHEAD, mate=(5, 0), yaw_deg=0, pitch_deg=0, view_deg=0, **shown):
    scene = Scene.model_validate_json(eyes.scene(eyes.player(1, "home", *mate), ball=ball, view_deg=view_deg))
    layout.load(Scene().model_dump_json().encode())  # so that nothing is blended with the last frame
    layout.load(scene.model_copy(update=shown).model_dump_json().encode())
    layout.prepare(0, poses.to_matrix(Pose(0, (0, 0, 0), yaw_deg, pitch_deg, 0)))
    return [sheet for sheet in layout.overlay.sheets() if sheet.is_visible]


def added(layout, **scene):
    """The one sheet that a ball in sight, and silence, lack."""
    usual = [sheet.batch for sheet in sheets(layout)]
    (sheet,) = (sheet for sheet in sheets(layout, **scene) if sheet.batch not in usual)
    return sheet


@pytest.mark.parametrize(
    ("scene", "clock_hour"),
    [
        ({"ball": (0, 20, 0)}, 9),
        ({"ball": (0, -20, 0)}, 3),
        ({"ball": (-20, 0.5, 0)}, 9),
        ({"ball": (-20, -0.5, 0)}, 3),
        ({"ball": (0.6, 0, 0)}, 6),
        ({"ball": (5, 0, 15)}, 12),
        ({"yaw_deg": 70}, 3),
        ({"view_deg": -90}, 9),
        ({"yaw_deg": 30, "yaw_gain": 2.5}, 3),
        ({"pitch_deg": -60}, 12),
    ],
)
def test_the_tracker_is_at_the_edge_nearest_the_ball_and_points_to_it(layout, scene, clock_hour):
    sheet = added(layout, **scene)
    assert (sheet.follows, sheet.opacity) == ("head", 1)
    for _, left, up in (sheet.place[:3, 3], sheet.place[:3, 0]):
        assert round(math.degrees(math.atan2(-left, up)) / 30) % 12 == clock_hour % 12
    ahead, left, up = sheet.place[:3, 3]
    assert 25 < math.degrees(math.atan2(math.hypot(left, up), ahead)) < 35


def test_the_tracker_fades_in_only_as_the_ball_leaves_the_view(layout):
    assert len(sheets(layout, yaw_deg=35)) == len(sheets(layout))
    assert 0.2 < added(layout, yaw_deg=44).opacity < 0.8


@pytest.mark.parametrize(
    ("mate", "yaw_deg", "left_deg"), [((10, 2), 0, 11), ((10, 2), 20, 11), ((-5, 5), 0, 24), ((5, 0), 70, 46)]
)
def test_a_call_hangs_over_the_caller_or_on_his_side(layout, mate, yaw_deg, left_deg):
    sheet = added(layout, mate=mate, yaw_deg=yaw_deg, hud=CALLED, ball=(20, 20 * (yaw_deg > 45), 0))
    ahead, left, _ = sheet.place[:3, 3]
    assert (round(math.degrees(math.atan2(left, ahead))), sheet.opacity) == (left_deg, 0.6)


@pytest.mark.parametrize("over", [{"hud": ASKED}, {"hud": CALLED, "panel": Panel(title="Paused")}])
def test_neither_shows_with_a_question_or_the_menu(layout, over):
    hidden = {added(layout, hud=CALLED).batch, added(layout, ball=(0, 20, 0)).batch}
    assert not hidden & {sheet.batch for sheet in sheets(layout, ball=(0, 20, 0), **over)}
