import itertools
import math

import numpy as np
import pytest

from devices.headset import poses
from profiles.comfort import Comfort
from tests.rigs import moments
from tests.rigs.frames import frame, player
from trainer.body.kits import KITS, SKINS, KitPart
from trainer.headset.moments.showing import Showing
from trainer.headset.scene import Scene

pytest.importorskip("moderngl", reason="needs the headset extra")

from devices.headset.renderer import Eye
from tests.rigs import eyes
from tests.rigs.draws import match_scenes
from trainer.app.bench.rigs.painting import draw_calls
from trainer.headset.renderer.overlay.palette import MARK
from trainer.headset.renderer.world import billboards
from trainer.headset.renderer.world.ball import RADIUS_M, rolled

SIZE = 240
ME = player(0)
AWAY = KITS["away"]


@pytest.fixture(scope="module")
def paint():
    (renderer, target), clock = eyes.painting(SIZE), itertools.count()

    def paint(shown, yaw_deg=0, down_deg=0, zoom=1, **scene):
        """In linear light. The picture's x is -zoom * left / forward."""
        edge, nod = math.atan(1 / zoom), math.radians(-down_deg) / 2
        lens = poses.projection(-edge, edge, -edge, edge)
        head = poses.upright(0, 0, 0, yaw_deg) @ poses.from_openxr(
            (math.sin(nod), 0, 0, math.cos(nod)), (0, 0, 0)
        )
        renderer.load(Scene(frame=shown, **scene).model_dump_json().encode())
        renderer.prepare(next(clock), head)
        renderer.draw(Eye(lens @ poses.inverse(head), lens, target))
        assert target.ctx.error == "GL_NO_ERROR"
        levels = eyes.pixels(target) / 255
        return np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)

    return paint


def showing(image, colour):
    """The pixels that are this colour in sun or shade."""
    light = image @ colour / np.dot(colour, colour)
    error = np.linalg.norm(image - light[..., None] * colour, axis=-1)
    return (light > 0.4) & (light < 1.2) & (error < 0.03 * np.linalg.norm(colour))


def changed(one, other):
    return abs(one - other).max(axis=-1) > 0.03


def middle(mask):
    """As (right, up), each from -1 to 1."""
    rows, columns = mask.nonzero()
    return 2 * (columns.mean() + 0.5) / SIZE - 1, 1 - 2 * (rows.mean() + 0.5) / SIZE


def away_shirts(image):
    return showing(image, AWAY[KitPart.SHIRT])[SIZE // 2 :]  # the scoreboard is in the sky


@pytest.mark.parametrize(("view_deg", "right"), [(0, -0.5), (180, 0.5)])
def test_the_picture_is_from_the_humans_place_and_faces_the_view(paint, view_deg, right):
    opponent = player(1, 10 + 6 * math.cos(math.radians(view_deg)), -2)
    image = paint(frame(player(0, 10, -5), opponent, view_deg=view_deg))
    assert middle(away_shirts(image))[0] == pytest.approx(right, abs=0.03)


@pytest.mark.parametrize(("yaw_deg", "yaw_gain"), [(135, 1), (67.5, 2)])
def test_a_head_turn_to_the_left_shows_who_is_over_the_left_shoulder(paint, yaw_deg, yaw_gain):
    shown = frame(ME, player(1, -4, 4))
    assert not away_shirts(paint(shown, yaw_gain=yaw_gain)).any()
    assert middle(away_shirts(paint(shown, yaw_deg, yaw_gain=yaw_gain)))[0] == pytest.approx(0, abs=0.03)


def test_the_ground_is_level_and_as_far_down_as_the_eyes_are_high(paint):
    for eye_height_m in (1.2, 2):
        shown = frame(player(0, -4, 20, heading_deg=180, move="sprint"))
        halfway_line = paint(shown, eye_height_m=eye_height_m)[SIZE // 2 + 8 :, :, 2].argmax(axis=0) + 8.5
        assert halfway_line == pytest.approx(eye_height_m / 4 * SIZE / 2, abs=1)


def test_a_far_line_keeps_its_brightness_as_the_rider_moves(paint):
    def brightness(x_m):
        column = paint(frame(player(0, x_m, 20)))[SIZE // 2 + 6 : SIZE // 2 + 16, SIZE // 2, 2]
        return (column - column.min()).sum()

    seen = [brightness(x_m) for x_m in np.linspace(-20, -19, 6)]
    assert 0.7 * max(seen) < min(seen)
    assert min(seen) > 0.03


def test_the_rider_sees_their_own_legs_and_never_their_own_head(paint):
    me = player(0, 20, 20, move="run", move_phase=0.1)
    assert showing(paint(frame(me), down_deg=80), SKINS[0][0]).sum() > 30
    low = {"eye_height_m": 1.6, "zoom": 3}
    elsewhere = player(0, 20, 20, heading_deg=180)
    assert not changed(paint(frame(me), **low), paint(frame(elsewhere), **low))[SIZE // 3 :].any()


@pytest.mark.parametrize("eye_height_m", [1.1, 1.7])
def test_the_riders_own_body_never_fills_the_view(paint, eye_height_m):
    image = paint(frame(player(0, 20, 20)), down_deg=70, eye_height_m=eye_height_m)
    assert 0.01 < showing(image, KITS["home"][KitPart.SHIRT]).mean() < 0.1


def test_at_twenty_metres_a_head_shows_which_way_it_points(paint):
    def face_and_hair(gaze_deg):
        image = paint(frame(ME, player(len(SKINS), 20, 0, 90, gaze_deg=gaze_deg)), zoom=40)[95:155, 90:150]
        return [showing(image, colour) for colour in SKINS[0]]

    face, hair = face_and_hair(90)
    assert middle(face)[0] < middle(hair)[0]
    assert face_and_hair(180)[0].sum() > 3 * face_and_hair(0)[0].sum()


def test_each_shirt_number_looks_different_and_is_larger_on_the_back(paint):
    def print_on(number, heading_deg):
        shown = frame(ME, player(1, 4, 0, heading_deg, team="home", number=number))
        return (paint(shown, zoom=16, eye_height_m=1.31)[55:185, 60:180, 0] > 0.3).astype(int)

    backs = [print_on(number, 0) for number in (1, 7, 11, 17, 71)]
    assert all(abs(a - b).sum() > 300 for a, b in itertools.combinations(backs, 2))
    assert 0 < print_on(17, 180).sum() < backs[3].sum() / 3


def test_a_ball_in_the_air_leaves_a_wider_shadow_straight_below(paint):
    me, grass = player(0, 15, 0), slice(SIZE // 2 + 10, None)
    bare = paint(frame(me))
    low, high = (paint(frame(me, ball=(19, 1, z_m))) - bare for z_m in (1.6, 3))
    for difference in (low, high):
        difference[: grass.start] = 0
        assert middle(difference[..., 1] < -0.05) == pytest.approx((-1 / 4, -1.7 / 4), abs=0.02)
    assert high[..., 1].sum() < 1.3 * low[..., 1].sum() < 0


def test_a_far_ball_is_ringed_even_behind_a_player(paint):
    players = player(0, -20, 20), player(1, -15, 20)
    ring = changed(paint(frame(*players, ball=(20, 20, 0)), zoom=4), paint(frame(*players), zoom=4))
    assert ring.sum() > 30
    assert middle(ring) == pytest.approx((0, -4 * 1.59 / 40), abs=0.02)


def test_a_rolling_ball_does_not_skid():
    quarter_turn = rolled(np.array([0, RADIUS_M * math.pi / 2, 0]), airborne=False)
    assert quarter_turn @ (0, 0, 1) == pytest.approx((0, 1, 0))


def test_only_a_player_in_focus_has_a_bar_and_it_shows_three_shares(paint):
    def shares(in_focus):
        shown = frame(ME, player(1, 4, 0, burst=50, energy=80, in_focus=in_focus))
        row = paint(shown, zoom=16, eye_height_m=billboards.BAR_HEIGHT_M)[SIZE // 2]
        return [
            showing(row, colour).nonzero()[0]
            for colour in (billboards.BURST, billboards.RECOVERABLE, billboards.GONE)
        ]

    burst, recoverable, gone = shares(True)
    assert burst.max() < recoverable.min() < gone.min()
    widths = np.array([len(burst), len(recoverable), len(gone)])
    assert widths / widths.sum() == pytest.approx((0.5, 0.3, 0.2), abs=0.02)
    assert sum(map(len, shares(False))) == 0


@pytest.mark.parametrize(("pitch", "goal_width_m"), [((105, 68), 7.32), ((70, 50), 6.4)])
@pytest.mark.parametrize("end", [1, -1])
def test_each_pitch_has_a_goal_of_its_size_on_each_goal_line(paint, pitch, goal_width_m, end):
    image = paint(frame(player(0, end * (pitch[0] / 2 - 5), 0), view_deg=90 - 90 * end, pitch=pitch))
    posts = (image[SIZE // 2 + 28].min(axis=-1) > 0.45).nonzero()[0]
    assert (posts.max() - posts.min()) / SIZE * 10 == pytest.approx(goal_width_m + 0.24, abs=0.15)


def test_with_no_human_everyone_is_seen_from_the_touchline(paint):
    image = paint(frame(player(1, 0, -28), you=None, view_deg=90))
    assert middle(away_shirts(image))[0] == pytest.approx(0, abs=0.03)


def test_with_no_frame_the_pitch_is_empty(paint):
    assert away_shirts(paint(frame(player(0, -14, 0), player(1, -9, 0)))).any()
    image = paint(None)
    assert not away_shirts(image).any()
    assert image[SIZE // 2 + 10 :].mean(axis=(0, 1)).argmax() == 1


@pytest.mark.parametrize("you", [0, 1])
def test_hidden_players_leave_no_shadow_or_bar_and_the_rider_and_ball_stay(paint, you):
    me, other = player(you, team="home"), player(1 - you, 3, 1, in_focus=True)
    shown = frame(*sorted((me, other), key=lambda each: each.id), you=you, ball=(2, 0, 0))
    hidden = paint(shown.model_copy(update={"others_hidden": True}), down_deg=30)
    assert changed(hidden, paint(shown, down_deg=30)).any()
    assert (hidden == paint(frame(me, you=you, ball=(2, 0, 0)), down_deg=30)).all()


@pytest.mark.parametrize(("bearing_deg", "right"), [(130, -1), (-130, 1)])
def test_an_arrow_leads_to_the_marked_player_until_he_is_in_view(paint, bearing_deg, right):
    towards = math.radians(90 + bearing_deg)
    shown = frame(ME, player(1, 5 * math.cos(towards), 5 * math.sin(towards)), view_deg=90)
    away, found = (
        showing(paint(shown, yaw_deg, marked=1, yaw_gain=2), MARK[:3]) for yaw_deg in (0, bearing_deg / 2)
    )
    assert middle(away)[0] == pytest.approx(0.35 * right, abs=0.05)
    assert middle(found)[0] == pytest.approx(0, abs=0.02)
    assert found[: SIZE // 2].any()
    assert found[SIZE // 2 :].any()
    assert not showing(paint(shown, bearing_deg), MARK[:3]).any()


@pytest.mark.parametrize("team", ["home", "away"])
def test_a_replay_shades_what_was_not_looked_at_and_leaves_the_head_free(paint, team):
    replay = Showing(moments.moment(team), moments.report().pitch, "1 of 1", is_from_above=False)
    scene = dict(replay.scene(Comfort()))
    del scene["frame"]

    def shaded(from_upfield_deg):
        yaw_deg = from_upfield_deg - moments.MEAN_GAZE_DEG
        lit = paint(None, yaw_deg, **scene | {"view_cone": None})
        return changed(paint(None, yaw_deg, **scene), lit)[-SIZE // 4]

    assert not shaded(-30).any()  # where he was looking
    assert shaded(0)[:60].all()
    assert not shaded(0)[90:].any()
    assert shaded(135).mean() > 0.6
    at_marker = paint(None, 135 - moments.MEAN_GAZE_DEG, **scene)
    marker = showing(at_marker, KITS["away" if team == "home" else "home"][KitPart.SHIRT])
    assert middle(marker)[0] == pytest.approx(0, abs=0.05)


def test_a_full_match_with_every_cue_takes_at_most_thirty_draw_calls_an_eye(paint):
    playing = Scene.model_validate_json(match_scenes(0.1)[-1]).frame
    shown = frame(*playing.players, you=playing.you, arrow="left", check="left", effort="press")
    with draw_calls() as calls:
        paint(shown, vignette=1, hud={"headline": "Kick-off"})
    assert len(shown.players) == 22
    assert 9 < len(calls) <= 30
