"""The report's moments in the headset, through a whole station."""

from dataclasses import replace

import numpy as np
import pytest

from sim.codes import DT, TICKS_PER_S
from tests.rigs import moments
from tests.rigs.menu import BACK, LEFT, PAUSE, PRESS, REST, STOP, MenuDriver
from tests.rigs.station import HeldHeadset, pedalled
from tests.rigs.tabletop import in_rider_space
from trainer.headset.moments.frames import frame_table, gaze_deg
from trainer.headset.moments.showing import LEAD_IN_S, SPEED
from trainer.headset.tabletop.tabletop import LEFT_ALONE_S
from trainer.modes.football.activity import FootballActivity
from trainer.station.headset_ui import CHOOSING_S

pytestmark = pytest.mark.engine

TO_THE_MISTAKE_S = LEAD_IN_S + moments.AT_S / SPEED
MISTAKE_TICK = moments.AT_S * TICKS_PER_S


@pytest.fixture
def watching(monkeypatch):
    def start(team="home", hand="right"):
        report = moments.report(moments.moment(team, "First"), moments.moment(team, "Second"))
        monkeypatch.setattr(FootballActivity, "report", lambda *_, **__: report)
        headset = HeldHeadset()
        rig, bike = pedalled(headset=headset, mode="outrider")
        menu = MenuDriver(rig, headset, hand)
        menu.tap(PRESS, PAUSE, *STOP)
        menu.press("Replay your worst moments")
        return menu, bike

    return start


@pytest.mark.parametrize(("team", "hand", "upfield_deg"), [("home", "right", 0), ("away", "left", 180)])
def test_each_moment_plays_from_the_riders_place_and_then_from_above(watching, team, hand, upfield_deg):
    menu, bike = watching(team, hand)
    for title in ("First", "Second"):
        views = set()
        for _ in range(10):
            menu.hold(replace(REST, head_yaw_deg=60), TO_THE_MISTAKE_S / 8)
            views.add(menu.scene.replay.before.view_deg)
        scene = menu.scene
        assert views == {moments.MEAN_GAZE_DEG + upfield_deg}
        assert (scene.replay.title, scene.replay.tick) == (title, MISTAKE_TICK)
        assert (scene.marked, scene.panel, scene.vignette) == (moments.MARKER, None, 0)
        assert np.remainder(scene.view_cone.heading_deg - upfield_deg, 360) == 360 - 9
        menu.tap(PRESS)
        menu.rig.play_until(lambda: menu.scene.table, limit_s=2 * moments.LENGTH_S)

        menu.hold(REST, TO_THE_MISTAKE_S + 1)
        table = menu.scene.table
        assert (table.tick, menu.scene.marked) == (MISTAKE_TICK, moments.MARKER)
        assert table.board.notes[0].startswith(f"{title}. Their no. 4")
        you, passer, marker = (in_rider_space(table, each.x_m, each.y_m) for each in table.before.players)
        assert marker[0] < you[0] < passer[0]
        assert marker[1] > you[1]  # still behind the left shoulder
        for each in table.before.players:
            on_top = np.reshape(table.pitch_to_top, (4, 4)) @ (each.x_m, each.y_m, 0, 1)
            assert (abs(on_top[:2]) < table.reach).all()
        assert bike.load is None
        menu.tap(PRESS, PRESS)
    assert menu.panel.title.startswith("Final score")
    assert menu.rig.station.phase == "finished"


def test_a_moment_can_be_skipped_through_seen_again_and_left(watching):
    menu, _ = watching()
    menu.tap(PRESS)
    assert menu.scene.replay.tick == MISTAKE_TICK
    menu.tap(LEFT)
    assert menu.scene.replay.tick == 0
    menu.tap(BACK)
    assert (menu.scene.replay, menu.scene.marked, menu.scene.view_cone) == (None, None, None)
    assert menu.panel.rows[menu.panel.chosen].label.startswith("Replay")


def test_pedalling_starts_nothing_and_a_headset_left_alone_goes_back_to_the_menu(watching):
    menu, bike = watching()
    for bike.power_w in (0, 150):
        menu.hold(REST, CHOOSING_S / 2 + 1)
    assert (menu.rig.station.phase, bike.load, menu.scene.replay.title) == ("finished", None, "First")
    bike.power_w = 0
    menu.hold(None, LEFT_ALONE_S + 1)
    menu.hold(REST, 2 * DT)
    assert (menu.scene.replay, bool(menu.panel)) == (None, True)


@pytest.mark.parametrize("action", ["start", "sign_out"])
def test_the_moments_go_with_their_session(watching, action):
    menu, _ = watching()
    assert menu.rig.command(action).ok
    assert (menu.scene.replay, menu.scene.view_cone) == (None, None)


def test_rounded_places_do_not_judder_the_eyes():
    moment = moments.moment()
    frames = [
        each.model_copy(update={"players": [(round(0.25 * at + 0.01, 1), 0, 0, 0, 0)] * 3})
        for at, each in enumerate(moment.frames)
    ]
    table = frame_table(moment.model_copy(update={"frames": frames}), moments.report().pitch)
    steps_m = np.diff([table.frame(at).players[0].x_m for at in range(1, len(table) - 1)])
    assert steps_m == pytest.approx(0.25, abs=0.01)


def test_the_gaze_takes_the_short_way_between_samples_and_holds_after_the_last():
    moment = moments.moment().model_copy(update={"gaze_deg": [170, -160]})
    assert [gaze_deg(moment, tick) for tick in (0, 2, 3, 99)] == pytest.approx([170, -170, -160, -160])
