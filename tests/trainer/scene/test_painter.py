import math
from typing import get_args

import pytest

from devices.headset import poses
from tests.rigs.programs import require
from trainer.bus.messages import EffortCue

pytest.importorskip("moderngl", reason="needs the headset extra")

from tests.rigs import eyes

SIZE = 400
LENS = poses.projection(-math.pi / 4, math.pi / 4, -math.pi / 4, math.pi / 4)  # picture x is -left / forward


@pytest.fixture(scope="module")
def paint():
    require("monado-service")  # it comes with OpenGL on the CPU
    from devices.headset.egl import open_graphics
    from devices.headset.painter import SRGB8_ALPHA8, Eye
    from trainer.scene.painter import MatchPainter

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EGL_PLATFORM", "surfaceless")
        gl, _ = open_graphics()
    painter = MatchPainter(gl)
    target = gl.framebuffer(gl.texture((SIZE, SIZE), 4, internal_format=SRGB8_ALPHA8))

    def paint(scene, head_yaw_deg=0):
        painter.load(scene)
        painter.draw(Eye(LENS @ poses.inverse(poses.upright(0, 0, 0, head_yaw_deg)), LENS, target))
        assert gl.error == "GL_NO_ERROR"
        return eyes.pixels(target)

    return paint


@pytest.mark.parametrize(("view_deg", "right"), [(0, -0.5), (180, 0.5)])
def test_the_picture_is_from_the_humans_place_and_faces_the_view(paint, view_deg, right):
    ahead = math.cos(math.radians(view_deg))
    opponent = eyes.player(1, "away", 10 + 6 * ahead, -2)
    image = paint(eyes.scene(opponent, at=(10, -5), view_deg=view_deg))
    assert eyes.find(image, "away")[0] == pytest.approx(right, abs=0.03)
    assert eyes.find(image, "home") is None


def test_a_head_turn_to_the_left_shows_who_is_over_the_left_shoulder(paint):
    scene = eyes.scene(eyes.player(1, "away", -4, 4))
    assert eyes.find(paint(scene), "away") is None
    assert eyes.find(paint(scene, head_yaw_deg=135), "away")[0] == pytest.approx(0, abs=0.03)


def test_the_horizon_is_level_at_eye_height(paint):
    sky_rows = eyes.mask(paint(eyes.scene(view_deg=90)), "sky").sum(axis=0)
    assert SIZE / 2 <= sky_rows.min() <= sky_rows.max() <= SIZE / 2 + 2


@pytest.mark.parametrize("view_deg", [0, 180])
@pytest.mark.parametrize(("side", "sign"), [("left", -1), ("right", 1)])
def test_the_arrow_is_low_on_the_side_of_the_cue(paint, view_deg, side, sign):
    right, up = eyes.find(paint(eyes.scene(arrow=side, view_deg=view_deg), head_yaw_deg=50), "arrow")
    assert right * sign > 0.15
    assert -0.5 < up < -0.25
    assert eyes.find(paint(eyes.scene(view_deg=view_deg)), "arrow") is None


def test_each_effort_is_called_by_its_own_word_above_the_play(paint):
    lettering = set()
    for cue in get_args(EffortCue):
        image = paint(eyes.scene(effort=cue), head_yaw_deg=50)
        assert eyes.find(image, "effort") == pytest.approx((0, 0.24), abs=0.02)
        lettering.add(eyes.mask(image[140:165], "white").tobytes())
    assert len(lettering) == 4
    assert eyes.find(paint(eyes.scene()), "effort") is None


def test_torso_and_head_each_show_which_way_they_face(paint):
    def upper_body(facing_deg, gaze_deg):
        image = paint(eyes.scene(eyes.player(1, "away", 3, 0, facing_deg, gaze_deg)))
        face, chest = image[195:210, 190:210], image[220:235, 190:210]
        return eyes.mask(chest, "white").any(), eyes.mask(face, "skin").any()

    assert upper_body(180, 180) == (True, True)
    assert upper_body(0, 0) == (False, False)
    assert upper_body(0, 180) == (False, True)


def test_a_ball_in_the_air_leaves_its_shadow_on_the_grass(paint):
    image = paint(eyes.scene(at=(15, 0), ball=(19, 1, 3.7)))
    assert eyes.find(image[: SIZE // 2 - 20], "white") is not None
    assert eyes.find(image, "black") == pytest.approx((-1 / 4, -1.7 / 4), abs=0.02)


@pytest.mark.parametrize(("pitch", "goal_width_m"), [((105, 68), 7.32), ((70, 50), 6.4)])
@pytest.mark.parametrize("end", [1, -1])
def test_each_pitch_has_a_goal_of_its_size_on_each_goal_line(paint, pitch, goal_width_m, end):
    image = paint(eyes.scene(at=(end * (pitch[0] / 2 - 8), 0), view_deg=90 - 90 * end, pitch=pitch))
    posts = eyes.mask(image, "white")[SIZE // 2 + 3].nonzero()[0]
    assert (posts.max() - posts.min()) / SIZE * 16 == pytest.approx(goal_width_m + 0.24, abs=0.2)


def test_with_no_human_everyone_is_seen_from_the_touchline(paint):
    image = paint(eyes.scene(at=(0, -28), you=None, view_deg=90))
    assert eyes.find(image, "home")[0] == pytest.approx(0, abs=0.03)
