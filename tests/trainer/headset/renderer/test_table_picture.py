import math

import numpy as np
import pytest

from devices.headset import poses
from tests.rigs.frames import frame, player
from tests.rigs.tabletop import TableDriver, at_pitch, in_rider_space
from trainer.bus.messages import Pitch
from trainer.headset.scene import Scene

pytest.importorskip("moderngl", reason="needs the headset extra")

from devices.headset.renderer import Eye
from tests.rigs import eyes
from trainer.app.bench.rigs.painting import draw_calls

pytestmark = pytest.mark.engine

SIZE = 400
LENS = poses.projection(*[-math.pi / 4, math.pi / 4] * 2)


@pytest.fixture(scope="module")
def paint():
    renderer, target = eyes.painting(SIZE)

    def paint(scene):
        renderer.load(scene.model_dump_json().encode())
        renderer.prepare(0, np.eye(4))
        renderer.draw(Eye(LENS, LENS, target))
        assert target.ctx.error == "GL_NO_ERROR"
        return eyes.pixels(target).astype(int)

    return paint


@pytest.fixture
def at(tmp_path):
    return TableDriver(tmp_path)


def pixel_of(table, *place):
    """As (row, column)."""
    ahead, left, up, _ = in_rider_space(table, *place)
    return (1 - up / ahead) * SIZE / 2, (1 - left / ahead) * SIZE / 2


def middle(mask):
    return tuple(np.argwhere(mask).mean(axis=0) + 0.5)


def differing(one, other):
    return abs(one - other).max(axis=2) > 40


def is_grass(image):
    return image[..., 1] > image[..., [0, 2]].max(axis=2) + 25


def with_table(scene, **changes):
    return Scene(table=scene.table.model_copy(update=changes))


@pytest.mark.parametrize("buttons", [(), ("Turn", "Zoom")])
def test_a_circle_is_painted_where_it_was_pointed_at(paint, at, buttons):
    at.press(*buttons)
    at.draw((-22, 14))
    at.hold()
    scene, spot = at.menu.scene, at.marks[0].at
    circle = differing(paint(scene), paint(with_table(scene, marks=())))
    assert middle(circle) == pytest.approx(pixel_of(at.table, spot.x_m, spot.y_m), abs=1.5)


def test_a_player_stands_tall_enough_to_read_and_glides_between_frames(paint, at):
    before, after = (
        frame(player(0, x_m, -20), you=None).model_copy(update={"tick": tick})
        for x_m, tick in ((20, 0), (24, 12))
    )
    empty = paint(with_table(at.menu.scene, before=before.model_copy(update={"players": []})))
    columns = []
    for tick in (0, 6, 12):
        rows, found = differing(
            paint(with_table(at.menu.scene, before=before, after=after, tick=tick)), empty
        ).nonzero()
        assert np.ptp(rows) > 12  # over three degrees
        columns.append(found.mean())
    assert columns == pytest.approx([pixel_of(at.table, x_m, -20)[1] for x_m in (20, 22, 24)], abs=3)
    assert columns[1] == pytest.approx((columns[0] + columns[2]) / 2, abs=1)


def test_a_zoomed_pitch_stops_at_the_rim_and_the_match_afterwards_is_whole(paint, at):
    match = Scene(frame=frame(player(0), player(1, 5, 1)))
    first, whole = paint(match), is_grass(paint(at.menu.scene))
    at.press("Zoom", "Zoom")
    zoomed = is_grass(paint(at.menu.scene))
    assert np.argwhere(zoomed).min(axis=0) == pytest.approx(np.argwhere(whole).min(axis=0), abs=2)
    assert np.argwhere(zoomed).max(axis=0) == pytest.approx(np.argwhere(whole).max(axis=0), abs=2)
    assert not differing(paint(match), first).any()


def test_a_tracked_pitch_of_any_size_is_marked_out(paint, at):
    odd = at.table.before.model_copy(update={"pitch": Pitch(length_m=90.5, width_m=60)})
    row, column = map(int, pixel_of(at.table, 45.25, -25))
    image = paint(with_table(at.menu.scene, before=odd))
    assert image[row, column - 1 : column + 2, 2].max() > 140


def test_the_beam_runs_from_the_hand_and_the_busiest_table_keeps_to_the_draw_calls(paint, at):
    at.draw((-48, 30), (-40, 31))
    at.hold(aim=at_pitch(at.table, -30, -20), trigger=1)
    scene = at.menu.scene
    rows, columns = differing(paint(scene), paint(with_table(scene, beam=None))).nonzero()
    assert (rows.max(), columns.max()) == pytest.approx((375, 300), abs=3)
    assert columns.min() == pytest.approx(pixel_of(at.table, -30, -20)[1], abs=3)
    with draw_calls() as calls:
        paint(scene)
    assert len(calls) <= 30
